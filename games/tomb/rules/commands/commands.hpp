#pragma once

#include "tomb/rules/common.hpp"

namespace tomb {

// From a player. The match is paused while most of the connected people want it. An account has one vote.
struct VotePause {
  bool wanted = true;

  static constexpr auto describe() { return record("vote_pause", field("wanted", &VotePause::wanted)); }
};

void vote_pause(ServerActor player, const VotePause& vote);
// Resuming also clears the votes.
void set_paused(ServerActor target, const SetPaused& order);
void set_god(ServerActor target, const SetGod& order);

}  // namespace tomb
