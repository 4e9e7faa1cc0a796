// The menus that change the match for everyone: by a vote, or by the right of an owner or a moderator.

#include <fmt/core.h>

#include "client/match/match_menu.hpp"
#include "client/match/match_menus.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

class VotesMenu final : public MatchMenu {
 public:
  using MatchMenu::MatchMenu;

 private:
  Panel panel() const override { return {.heading = "Votes", .width_px = 340}; }

  void rows() override {
    // A vote that begins or ends must not put another button under the user's thumb.
    if (std::exchange(shows_vote_, room().vote.has_value()) != room().vote.has_value()) menu().focus_first();
    if (menu().button("Back")) close();
    if (const std::optional<RoomStatus::Vote>& vote = room().vote) {
      menu().note(clean_text(vote->question, Order::max_text_bytes));
      menu().note(fmt::format("{} yes of {} needed, {} no.", vote->yes, vote->needed, vote->no),
                  Menu::Tone::Quiet);
      if (!vote->may_answer) return;
      closing_order_button("Yes", {Order::Action::VoteYes});
      closing_order_button("No", {Order::Action::VoteNo});
      return;
    }
    menu().section("Call a vote");
    closing_order_button("Next map", {Order::Action::CallNextMap});
    closing_order_button("Restart", {Order::Action::CallRestart});
    closing_order_button(room().paused_until != 0 ? "End the pause" : "Pause", {Order::Action::CallPause});
    if (menu().button("Kick someone")) shell().open(make_people_menu(shell(), match()));
  }

  bool shows_vote_ = false;
};

class ManageMenu final : public MatchMenu {
 public:
  using MatchMenu::MatchMenu;

 private:
  Panel panel() const override { return {.heading = "Manage the room", .width_px = 340}; }

  void rows() override {
    if (room().is_owner) {
      closing_order_button("Restart the match", {Order::Action::Restart});
      closing_order_button("Back to the lobby", {Order::Action::ToLobby});
      menu().hint("This ends the match for everyone");
      lock_row();
    } else if (const std::vector<std::string>& maps = room().maps; !maps.empty()) {
      map_ = std::min(map_, static_cast<int>(maps.size()) - 1);
      menu().choice("Map", map_, static_cast<int>(maps.size()), shell().label_of_map(maps[map_]));
      closing_order_button("Change to that map", {.action = Order::Action::ChangeMap, .text = maps[map_]});
    }
    if (menu().button("Back")) close();
  }

  int map_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_votes_menu(Shell& shell, MatchScreen& match) {
  return std::make_unique<VotesMenu>(shell, match);
}

std::unique_ptr<Screen> make_manage_menu(Shell& shell, MatchScreen& match) {
  return std::make_unique<ManageMenu>(shell, match);
}

}  // namespace mastaba
