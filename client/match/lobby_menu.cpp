#include <fmt/format.h>

#include "client/match/match_menu.hpp"
#include "client/match/match_menus.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

class LobbyMenu final : public MatchMenu {
 public:
  using MatchMenu::MatchMenu;

  void update(Time now) override {
    MatchMenu::update(now);
    if (!closed() && !room().waits) close();
    now_ = now;
  }

  void show() override {
    if (closed()) return;
    menu().begin(panel());
    rows();
    if (menu().end()) shell().open(make_pause_menu(shell(), match()));
  }

 private:
  // A value that has been asked for is shown until the server has had time to answer.
  struct Asked {
    std::string key;
    std::string value;
    Time until{};
  };

  // It leaves the chat in view.
  Panel panel() const override {
    return {.heading = "Lobby", .back = "Menu", .width_px = 340, .top_px = 10, .centre = 0.72F};
  }

  void rows() override {
    if (session().spectates()) {
      role_row();
    } else {
      order_button(room().is_ready ? "Ready" : "Get ready",
                   {room().is_ready ? Order::Action::Unready : Order::Action::Ready},
                   room().is_ready ? "choose again to wait" : "");
      menu().hint(room().is_ready ? unready_people() : "The match begins when all players are ready");
    }
    if (room().is_owner) {
      order_button("Start now", {Order::Action::Start});
      menu().hint("Without waiting for the others");
    }
    for (const RoomStatus::Choice& choice : room().choices) choice_row(choice);
    menu().section({});
    if (menu().button("People", headcount())) shell().open(make_people_menu(shell(), match()));
    menu().hint(room().is_owner ? "Teams, muting and kicking" : "Teams and muting");
    if (menu().text("Say", said_, ChatLine::max_text_bytes) && !said_.empty())
      match().say(std::exchange(said_, {}));
    if (match().link().invitation() && menu().button("Copy the invitation")) match().copy_invitation();
    if (room().is_owner) lock_row();
  }

  std::string label_of(const RoomStatus::Choice& choice, const std::string& value) const {
    return choice.key == "map" ? shell().label_of_map(value) : clean_text(value, Order::max_text_bytes);
  }

  void choice_row(const RoomStatus::Choice& choice) {
    const std::string label = clean_text(choice.label, Order::max_text_bytes);
    if (choice.values.size() == 1) {
      menu().button(label, label_of(choice, choice.values[0]));
      menu().hint(room().is_owner || !room().is_owned ? "There is no other" : "The room's owner chooses");
      return;
    }
    const auto asked = std::ranges::find(choice.values, asked_.value);
    const bool is_awaited = asked_.key == choice.key && now_ < asked_.until && asked != choice.values.end();
    int index = static_cast<int>(is_awaited ? asked - choice.values.begin()
                                            : static_cast<std::ptrdiff_t>(choice.chosen));
    if (!menu().choice(label, index, static_cast<int>(choice.values.size()),
                       label_of(choice, choice.values[index])))
      return;
    asked_ = {choice.key, choice.values[index], now_ + std::chrono::seconds{1}};
    session().order({.action = Order::Action::Choose, .key = asked_.key, .text = asked_.value});
  }

  std::string headcount() const {
    int players = 0;
    int ready = 0;
    for (const RosterEntry& one : session().roster()) {
      if (one.spectator || one.bot) continue;
      ++players;
      ready += one.ready ? 1 : 0;
    }
    return fmt::format("{} of {} ready", ready, players);
  }

  std::string unready_people() const {
    constexpr std::size_t max_names = 4;
    std::vector<std::string_view> names;
    for (const RosterEntry& one : session().roster()) {
      if (!one.spectator && !one.ready && one.ping_ms >= 0) names.emplace_back(one.name);
    }
    if (names.empty()) return {};
    const std::string more =
        names.size() > max_names ? fmt::format(" and {} more", names.size() - max_names) : "";
    names.resize(std::min(names.size(), max_names));
    return fmt::format("Waiting for {}{}", fmt::join(names, ", "), more);
  }

  Time now_{};
  Asked asked_;
  std::string said_;
};

}  // namespace

std::unique_ptr<Screen> make_lobby_menu(Shell& shell, MatchScreen& match) {
  return std::make_unique<LobbyMenu>(shell, match);
}

}  // namespace mastaba
