#include "client/match/match_menus.hpp"

#include <fmt/core.h>

#include "client/match/match_menu.hpp"

namespace mastaba {
namespace {

// The chat for a pad, which has no keys to type with.
class ChatMenu final : public MenuScreen {
 public:
  ChatMenu(Shell& shell, MatchScreen& match) : MenuScreen(shell), match_(match) {}

 private:
  Panel panel() const override { return {.heading = "Chat", .width_px = 360}; }

  void rows() override {
    const bool entered = menu().text("Message", text_, ChatLine::max_text_bytes);
    const bool sent = menu().button("Send") || entered;
    if (sent && !text_.empty()) {
      match_.say(text_);
      close();
    }
  }

  MatchScreen& match_;
  std::string text_;
};

class PauseMenu final : public MatchMenu {
 public:
  using MatchMenu::MatchMenu;

  // A failure or a lost connection is shown beneath.
  void update(Time /*now*/) override {
    if (shell().on_top(*this) && !match().link().in_play()) close();
  }

 private:
  bool alone() const { return host() != nullptr && host()->status().connections <= 1; }
  OwnServer* host() const { return match().link().host(); }

  Panel panel() const override { return {.heading = alone() ? "Paused" : "Menu", .back = "Resume"}; }

  void rows() override {
    if (menu().button("Resume")) close();
    menu().hint(alone() ? "The match waits for you" : "The match goes on meanwhile");
    if (session().spectates() && match().link().in_play()) follow_row(session());
    if (menu().button("Chat")) shell().open(std::make_unique<ChatMenu>(shell(), match()));
    if (host() == nullptr || match().plan().hosted->guests) group_rows();
    if (match().link().invitation() && menu().button("Copy the invitation")) {
      match().copy_invitation();
      close();
    }
    if (!shell().game.definition().leaderboards.empty() && menu().button("Leaderboards"))
      shell().open(make_rankings_menu(shell(), match()));
    if (menu().button("Settings")) shell().open(make_settings_menu(shell()));
    if (menu().button(shell().at_bottom(match()) ? "Leave and quit" : "Leave the match")) match().leave();
    if (host() != nullptr && !alone()) menu().hint("This ends it for your guests too");
    const std::optional<Address> guest_address =
        host() != nullptr ? host()->status().guest_address : std::nullopt;
    if (guest_address) {
      menu().section({});
      menu().note(fmt::format("Others on your network find this match under Join. It is on UDP port {}.",
                              guest_address->port),
                  Menu::Tone::Quiet);
    }
  }

  void group_rows() {
    if (menu().button("People")) shell().open(make_people_menu(shell(), match()));
    if (room().has_votes && !session().spectates() &&
        menu().button("Votes", room().vote ? "one is under way" : ""))
      shell().open(make_votes_menu(shell(), match()));
    if ((room().is_owner || room().is_moderator) && menu().button("Manage the room"))
      shell().open(make_manage_menu(shell(), match()));
    role_row();
  }

  void follow_row(const ClientSession& session) {
    const auto* followed = session.received_world().find<Player>(session.focus());
    const int direction = menu().spin("Watching", followed != nullptr ? followed->name.view() : "Nobody");
    if (direction != 0) match().follow_another(direction);
    menu().hint("← and → do this during the match too");
  }
};

class LeaveQuestion final : public MenuScreen {
 public:
  LeaveQuestion(Shell& shell, MatchScreen& match, Leaving leaving)
      : MenuScreen(shell), match_(match), leaving_(leaving) {}

  // The host's failure is shown beneath.
  void update(Time /*now*/) override {
    if (match_.link().failed_outside_session()) close();
  }

  // Closing the window for the second time is an answer.
  bool delays_closing() override {
    if (leaving_ == Leaving::Program) shell().quit();
    leaving_ = Leaving::Program;
    return true;
  }

 private:
  Panel panel() const override { return {.heading = "End the match?", .back = "Stay", .width_px = 340}; }

  void rows() override {
    const std::size_t guests = match_.link().guests();
    menu().note(
        fmt::format("The match runs on this computer, so it ends for everyone when you leave. {} {} in it.",
                    guests, guests == 1 ? "guest is" : "guests are"));
    if (menu().button("Stay")) close();
    if (leaving_ == Leaving::Program) {
      if (menu().button("End the match and quit")) shell().quit();
    } else if (menu().button("End the match")) {
      shell().go_home(match_);
    }
  }

  MatchScreen& match_;
  Leaving leaving_;
};

}  // namespace

std::unique_ptr<Screen> make_leave_question(Shell& shell, MatchScreen& match, Leaving leaving) {
  return std::make_unique<LeaveQuestion>(shell, match, leaving);
}

std::unique_ptr<Screen> make_pause_menu(Shell& shell, MatchScreen& match) {
  return std::make_unique<PauseMenu>(shell, match);
}

}  // namespace mastaba
