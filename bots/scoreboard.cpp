#include "bots/scoreboard.hpp"

#include <fmt/core.h>

#include "mastaba/sim/step.hpp"

namespace mastaba {

std::string scoreboard_text(const ClientSession& session) {
  if (!session.has_world() || !session.received_world().alive(match_entity)) return "Connecting...\n";
  const WorldState& world = session.received_world();
  const std::int64_t seconds = world.now().count / ticks_per_second;
  // Names come from the server, so they are quoted and escaped.
  std::string text =
      fmt::format("{} on {:?}, {}:{:02}, {} players\n", phase_of(world), session.stage()->level().name,
                  seconds / 60, seconds % 60, session.leaderboard().player_count);
  for (const Standing& standing : session.leaderboard().leaders) {
    text += fmt::format("{:>3}. {:>5}  {:?}\n", standing.rank, standing.points, standing.name);
  }
  return text;
}

}  // namespace mastaba
