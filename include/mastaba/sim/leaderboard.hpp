#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "mastaba/sim/ids.hpp"

namespace mastaba {

struct Standing {
  int rank = 0;  // from 1
  EntityId entity;
  std::string name;
  std::int32_t points = 0;
  bool server_bot = false;
  bool connected = true;
  int team = -1;           // in a mode with teams, its place in their list
  int ping_ms = -1;        // of a connected person, and known only while the scoreboard is wanted
  std::uint8_t badge = 0;  // see GameDefinition::badge

  friend bool operator==(const Standing&, const Standing&) = default;
};

// Scores of a whole room, also of players who are out of sight.
struct Leaderboard {
  static constexpr int max_leaders = 10;

  int player_count = 0;
  std::vector<Standing> leaders;  // best first
  std::optional<Standing> own;
  std::vector<std::string> spectators = {};  // known only while the scoreboard is wanted
};

class WorldState;

// Replaces `standings` with all the world's players, best first, and reuses its memory.
void rank_players(const WorldState& world, std::vector<Standing>& standings);

}  // namespace mastaba
