#include "server/admin/player_lookup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "net/secure/keys.hpp"
#include "server/settings/json_input.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

template <class Test>
std::vector<KnownPlayer> filtered(const std::vector<KnownPlayer>& players, Test test) {
  std::vector<KnownPlayer> found;
  std::ranges::copy_if(players, std::back_inserter(found), test);
  return found;
}

void require_one_account(const std::vector<KnownPlayer>& found, std::string_view typed) {
  constexpr std::size_t max_listed = 5;
  std::set<PlayerId> accounts;
  std::vector<std::string> choices;
  for (const KnownPlayer& one : found) {
    const Person& person = one.person;
    const bool is_new = accounts.insert(person.account_or_id()).second;
    if (is_new && choices.size() < max_listed) {
      choices.push_back(fmt::format("{} ({} room {:?})", player_id_text(person.id),
                                    one.is_present ? "in" : "was in", one.room));
    }
  }
  if (accounts.size() > 1) {
    throw Conflict(fmt::format("{} people are named {}: give the room, or an id: {}", accounts.size(),
                               quoted_text(typed), fmt::join(choices, ", ")));
  }
}

}  // namespace

std::vector<KnownPlayer> known_players(const std::vector<RoomReport>& rooms,
                                       const std::vector<PastVisitor>& recent, std::int64_t now_unix_s) {
  std::map<PlayerId, const Person*> remembered;
  for (const PastVisitor& player : recent) remembered.emplace(player.person.id, &player.person);
  std::vector<KnownPlayer> players;
  std::set<PlayerId> present;
  const auto add = [&](const RoomReport& room, const PlayerReport& player) {
    // A seat that has come through a restart knows no address, and perhaps no account.
    const auto known = player.person.address ? remembered.end() : remembered.find(player.person.id);
    const Person& person = known != remembered.end() ? *known->second : player.person;
    const PastVisitor seen{{person, player.name, room.name}, now_unix_s};
    players.push_back({seen, player.entity, /*is_present=*/true, player.server_bot});
    present.insert(person.id);
  };
  for (const RoomReport& room : rooms) {
    for (const PlayerReport& player : room.players) add(room, player);
    for (const PlayerReport& spectator : room.spectators) add(room, spectator);
  }
  for (const PastVisitor& player : recent) {
    if (!present.contains(player.person.id)) players.push_back({player});
  }
  return players;
}

std::vector<KnownPlayer> look_up_player(const std::vector<KnownPlayer>& players, std::string_view typed) {
  // An id wins over a name. Otherwise a player could take another's id as a name.
  if (const std::optional<PlayerId> id = parse_player_id(typed)) {
    if (*id == PlayerId{}) return {};
    return filtered(
        players, [&](const KnownPlayer& one) { return one.person.id == *id || one.person.account == *id; });
  }
  const std::string name = clean_text(typed, sizeof(PlayerName));
  std::vector<KnownPlayer> found =
      filtered(players, [&](const KnownPlayer& one) { return one.name == name; });
  if (found.empty())
    found = filtered(players, [&](const KnownPlayer& one) { return same_player_name(one.name, name); });
  if (std::ranges::any_of(found, &KnownPlayer::is_present))
    std::erase_if(found, [](const KnownPlayer& one) { return !one.is_present; });
  require_one_account(found, typed);
  return found;
}

}  // namespace mastaba
