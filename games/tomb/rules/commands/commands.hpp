#pragma once

#include "tomb/rules/match/visitor.hpp"

namespace tomb {

// From a player. The match is paused while most of the connected people want it. An account has one vote.
struct VotePause {
  bool wanted = true;

  static constexpr auto describe() { return record("vote_pause", field("wanted", &VotePause::wanted)); }
};

// From a player. In a mode with teams, heroes wear their team's colour instead.
struct ChooseColour {
  std::uint8_t colour = 1;

  static constexpr auto describe() {
    return record("choose_colour", field("colour", &ChooseColour::colour).range(1, match::colour_count));
  }
};

// From a bot that plays as a client, which the server cannot tell from a person.
struct DeclareBot {
  bool is_bot = true;  // it cannot be taken back

  static constexpr auto describe() { return record("declare_bot", field("is_bot", &DeclareBot::is_bot)); }
};

void choose_colour(ServerActor player, const ChooseColour& choice);
void declare_bot(ServerActor player, const DeclareBot& declaration);
void vote_pause(ServerActor player, const VotePause& vote);
// Resuming also clears the votes.
void set_paused(ServerActor target, const SetPaused& order);
void set_god(ServerActor target, const SetGod& order);

}  // namespace tomb
