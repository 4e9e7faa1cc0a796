#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "mastaba/sim/components.hpp"

namespace mastaba {

// A vote that is under way.
struct Ballot {
  enum class Question : std::uint8_t { NextMap, Restart, Pause, Resume, Kick };
  enum class Answer : std::uint8_t { None, Yes, No };
  struct Voter {
    std::uint16_t network = 0;  // the same for all who came from one address
    Answer answer = Answer::None;

    friend bool operator==(const Voter&, const Voter&) = default;
  };

  Question question = Question::NextMap;
  PlayerId target;  // the account that a kick is about
  std::string target_name;
  Tick ends_at = 0;
  std::map<PlayerId, Voter> voters;  // by account

  friend bool operator==(const Ballot&, const Ballot&) = default;
};

// How the people of a room run it. It outlasts each match, and its ticks are the world's.
struct GroupNote {
  bool waits = false;        // in the lobby
  std::set<PlayerId> ready;  // seats
  PlayerId owner;            // an account, as are all the ids below
  bool locked = false;
  std::set<PlayerId> admitted;  // while it is locked
  std::map<PlayerId, Tick> kicked_until;
  std::vector<PlayerId> queue;  // seats, also of those whose connection has dropped; the next first

  // What the owner has chosen in place of the room's settings.
  std::optional<int> bots;
  std::optional<int> bot_skill;
  std::optional<int> places;
  std::map<std::string, std::int64_t> limits;  // by tuning key

  std::optional<Ballot> ballot;
  Tick next_ballot_at = 0;
  std::map<PlayerId, Tick> next_call_at;
  Tick paused_until = 0;

  friend bool operator==(const GroupNote&, const GroupNote&) = default;
};

}  // namespace mastaba
