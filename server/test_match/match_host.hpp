#pragma once

#include "server/room/room.hpp"
#include "server/test_match/controller.hpp"

namespace mastaba::test_match {

struct Participant {
  std::string name;
  Controller controller;
  PlayerId id = {};  // zero until the host has admitted it
  bool has_left = false;
};

// Runs a test's room, and carries its players' inputs there. A participant must outlive the host.
class MatchHost {
 public:
  virtual ~MatchHost() = default;

  virtual Room& room() = 0;
  // These three take effect in the ticks that follow.
  virtual void connect(Participant& player) = 0;
  virtual void disconnect(Participant& player) = 0;
  virtual void play(const Round& round) = 0;
  // Whether the player is in the world, and its inputs are being taken.
  virtual bool is_playing(const Participant& player) = 0;
  // Throws if the rules, a brain or a client fail. The room may then be gone.
  virtual void tick() = 0;
};

}  // namespace mastaba::test_match
