#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "net/protocol/group.hpp"
#include "server/access/person.hpp"
#include "server/room/room_options.hpp"

// What a server tells its operator. All are copies, which another thread may keep.

namespace mastaba {

class Admission;
class ConnectionTable;
struct HostedRoom;

struct LinkReport {
  Address address;
  int round_trip_ms = 0;
  double loss = 0;  // the share of recent snapshots that did not arrive
  std::string_view transport = {};
};

// Describes a player, a bot or a spectator.
struct PlayerReport {
  Person person;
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
  int bots = 0;
  int places = 0;
  int spectator_places = 0;
  std::vector<std::string> waiting_for;  // the match stands still until one of them is back
  std::vector<PlayerReport> players;
  std::vector<PlayerReport> spectators;
};

RoomReport report_of(const HostedRoom& hosted, const ConnectionTable& connections,
                     const Admission& admission);

// Counts for the whole server.
struct Census {
  int players = 0;
  int absent_players = 0;  // whose place is kept
  int bots = 0;
  int spectators = 0;
  int connections = 0;
  int rooms = 0;
  int places = 0;
  bool admits = false;
  bool draining = false;
  int snapshot_hz = 0;
};

// What has happened to a room without the operator's doing.
struct RoomNews {
  enum class Kind : std::uint8_t { OpenedByPlayer, Closed, Failed };

  Kind kind = Kind::Closed;
  std::string room;
  std::string id;
  // These two are set for a room that a player has opened.
  Round round;
  std::string opener;
  // The rest are set for a failure.
  std::string cause;
  Tick tick = 0;
  std::filesystem::path bug_report;  // empty if none could be kept
};

// Someone has been admitted, has gone, or has been turned away by a ban.
struct Visit {
  Person person;
  std::string name;
  std::string room;  // empty for one who was turned away
  bool arrives = false;
};

// What a moderator has asked for, and has the right to.
struct ModeratorOrder {
  Order::Action action = Order::Action::Kick;  // or Mute, Ban or ChangeMap
  PlayerId moderator;
  std::string room;
  PlayerId target;  // an account
  int minutes = 0;
  std::string map;  // one of maps_for_moderators
};

// A line of chat that has been passed on.
struct HeardChat {
  std::string room;
  PlayerId account;
  std::string name;
  std::string text;
  bool to_team = false;
};

}  // namespace mastaba
