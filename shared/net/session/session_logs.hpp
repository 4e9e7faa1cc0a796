#pragma once

#include "net/session/command_log.hpp"
#include "net/session/session.hpp"

namespace mastaba {

// The parts of a session that outlast its replicas, and that those write to.
struct SessionLogs {
  EventQueue& events;
  SpawnOutcomeQueue& spawn_outcomes;
  CommandLog& commands;
  SessionStats& stats;
};

}  // namespace mastaba
