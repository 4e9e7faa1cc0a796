#pragma once

#include "client/match/match_screen.hpp"
#include "client/menus/screens.hpp"

namespace mastaba {

// A menu that lies over a match and needs its session. It closes when the connection is lost or has failed,
// which the match then shows, but stays through a change of map.
class MatchMenu : public MenuScreen {
 public:
  MatchMenu(Shell& shell, MatchScreen& match) : MenuScreen(shell), match_(match) {}

  void update(Time /*now*/) override {
    const SessionState state = match_.link().status().state;
    if (state != SessionState::Playing && state != SessionState::Connecting) close();
  }

 protected:
  MatchScreen& match() const { return match_; }
  ClientSession& session() const { return *match_.link().session(); }
  const RoomStatus& room() const { return session().room(); }
  // A button that sends the order. Returns whether it has.
  bool order_button(std::string_view label, const Order& order, std::string_view detail = {}) {
    return menu().button(label, detail) && session().order(order);
  }
  // For an order whose effect is to be seen in the match.
  void closing_order_button(std::string_view label, const Order& order) {
    if (order_button(label, order)) shell().close_above(match_);
  }
  // Between playing, watching and the queue.
  void role_row() {
    if (room().queue_place > 0) {
      order_button("Leave the queue", {Order::Action::LeaveQueue});
    } else if (session().spectates()) {
      closing_order_button("Play", {Order::Action::Play});
      menu().hint("If the room is full, you wait for a place");
    } else if (room().may_watch) {
      closing_order_button("Watch", {Order::Action::Watch});
      menu().hint("You give up your place and your score");
    }
  }
  void lock_row() {
    bool is_locked = room().is_locked;
    if (menu().toggle("Locked", is_locked))
      session().order({is_locked ? Order::Action::Lock : Order::Action::Unlock});
    menu().hint("Only those who are here now can come in");
  }

 private:
  MatchScreen& match_;
};

}  // namespace mastaba
