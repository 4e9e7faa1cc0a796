#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mastaba/bots.hpp"
#include "mastaba/sim/components.hpp"
#include "net/address.hpp"

// What a server tells its operator. All are copies, which another thread may keep.

namespace mastaba {

struct LinkReport {
  Address address;
  int round_trip_ms = 0;
  double loss = 0;  // the share of recent snapshots that did not arrive
};

struct PlayerReport {
  PlayerId id;
  EntityId entity;
  std::string name;
  int score = 0;
  bool connected = false;
  bool server_bot = false;
  bool muted = false;
  std::optional<LinkReport> link;
};

struct RoomReport {
  std::string name;
  Tick tick = 0;
  std::string phase;
  std::string map;
  std::string mode;
  std::vector<std::string> rotation;
  bool paused = false;
  bool asks_password = false;
  bool unlisted = false;
  int max_players = 0;
  int bots = 0;
  int bot_fill = 0;
  Skill bot_skill = Skill::Normal;
  int spectators = 0;
  std::vector<PlayerReport> players;
};

// Of the whole server.
struct Census {
  int players = 0;
  int absent_players = 0;  // whose place is kept
  int bots = 0;
  int spectators = 0;
  int connections = 0;
  int rooms = 0;
  int places = 0;
  bool admits = false;
  int snapshot_hz = 0;
};

// What has happened to a room without the operator's doing.
struct RoomNews {
  enum class Kind : std::uint8_t { OpenedByPlayer, Closed, Failed };

  Kind kind = Kind::Closed;
  std::string room;
  std::size_t map = 0;  // that the player chose, in PlayerRooms' rotation
  std::string cause;    // of a failure
};

}  // namespace mastaba
