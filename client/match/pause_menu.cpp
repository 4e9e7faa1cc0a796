#include "client/match/pause_menu.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/menus/screens.hpp"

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
    if ((menu().button("Send") || entered) && !text_.empty()) {
      match_.say(text_);
      close();
    }
  }

  MatchScreen& match_;
  std::string text_;
};

class PauseMenu final : public MenuScreen {
 public:
  PauseMenu(Shell& shell, MatchScreen& match) : MenuScreen(shell), match_(match) {}

  // A failure or a lost connection is shown beneath.
  void update(Time /*now*/) override {
    if (shell().on_top(*this) && !match_.link().in_play()) close();
  }

 private:
  bool alone() const { return host() != nullptr && host()->status().connections <= 1; }
  LocalHost* host() const { return match_.link().host(); }

  Panel panel() const override { return {.heading = alone() ? "Paused" : "Menu", .back = "Resume"}; }

  void rows() override {
    if (menu().button("Resume")) close();
    menu().hint(alone() ? "The match waits for you" : "The match goes on meanwhile");
    if (match_.plan().spectate && match_.link().in_play()) follow_row(*match_.link().session());
    if (menu().button("Chat")) shell().open(std::make_unique<ChatMenu>(shell(), match_));
    if (match_.link().invitation() && menu().button("Copy the invitation")) {
      match_.copy_invitation();
      close();
    }
    if (menu().button("Settings")) shell().open(make_settings_menu(shell()));
    if (menu().button(shell().at_bottom(match_) ? "Leave and quit" : "Leave the match")) match_.leave();
    if (host() != nullptr && !alone()) menu().hint("This ends it for your guests too");
    if (host() != nullptr && match_.plan().hosted->guests) {
      menu().section({});
      menu().note(fmt::format("Others on your network find this match under Join. It is on UDP port {}.",
                              host()->status().address.port),
                  Menu::Tone::Quiet);
    }
  }

  void follow_row(const ClientSession& session) {
    const auto* followed = session.received_world().find<Player>(session.focus());
    const int direction = menu().spin("Watching", followed != nullptr ? followed->name.view() : "Nobody");
    if (direction != 0) match_.follow_another(direction);
    menu().hint("← and → do this during the match too");
  }

  MatchScreen& match_;
};

}  // namespace

std::unique_ptr<Screen> make_pause_menu(Shell& shell, MatchScreen& match) {
  return std::make_unique<PauseMenu>(shell, match);
}

}  // namespace mastaba
