#pragma once

#include "server/replication/link_context.hpp"

namespace mastaba {

// Sends one client the leaderboard and its own standing, each only when it has changed.
class StandingsSender {
 public:
  void send(const LinkContext& link, Outbox& outbox);
  // Call at a welcome, which empties the client's leaderboard.
  void forget_sent() {
    sent_leaders_ = nullptr;
    sent_own_ = {};
  }

  bool wants_everyone = false;  // and not only the leaders

 private:
  SharedMessage sent_leaders_;
  Standing sent_own_;
  bool sent_leaders_last_time_ = false;
};

}  // namespace mastaba
