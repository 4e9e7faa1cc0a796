#include "server/access/player_names.hpp"

#include "text/unicode/user_text.hpp"

namespace mastaba {

PlayerNames::PlayerNames() { try_claim("server"); }

bool PlayerNames::try_claim(const std::string& name) {
  const auto looks = looks_of(name);
  if (looks_[0].contains(looks[0]) || looks_[1].contains(looks[1])) return false;
  looks_[0].insert(looks[0]);
  looks_[1].insert(looks[1]);
  return true;
}

PlayerName PlayerNames::claim(std::string_view typed) {
  const std::string name = clean_text(typed, sizeof(PlayerName));
  int number = 1;
  while (true) {
    const std::string suffix = number == 1 ? "" : " (" + std::to_string(number) + ")";
    const std::string stem = number == 1 ? name : clean_text(name, sizeof(PlayerName) - suffix.size());
    const std::string candidate = (stem.empty() ? "Player" : stem) + suffix;
    if (try_claim(candidate)) return PlayerName::of(candidate);
    // Past nine, numbers are not tried again, so a crowd of one name costs no more than a crowd of many.
    if (number >= 9) ++last_large_number_;
    number = number < 9 ? number + 1 : last_large_number_;
  }
}

void PlayerNames::release(const PlayerName& name) {
  const auto looks = looks_of(name.view());
  looks_[0].erase(looks[0]);
  looks_[1].erase(looks[1]);
}

}  // namespace mastaba
