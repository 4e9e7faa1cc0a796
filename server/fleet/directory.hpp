#pragma once

#include <span>

#include "server/database/connection.hpp"
#include "server/host/fleet_link.hpp"
#include "server/host/reports.hpp"
#include "server/settings/stored_settings.hpp"

// The fleet's tables of servers and rooms. All their times are by the database's clock.

namespace mastaba::directory {

constexpr std::chrono::seconds lease{3};

struct ServerRow {
  std::string id;
  ServerPlace place;
  bool is_live = false;
  bool has_stopped = false;
  bool admits = false;
  std::int64_t clients = 0;
  std::int64_t free_connections = 0;
  double lease_until_unix_s = 0;

  bool takes_rooms() const { return is_live && admits; }
};

// What a server watches, to know when to look at the tables.
struct Revisions {
  std::int64_t own_rooms = -1;
  std::string moderation;
};

std::vector<ServerRow> read_servers(Connection& connection);
Revisions renew_lease(Connection& connection, const ServerRow& server);
// Its rooms can then be taken over at once.
void mark_stopped(Connection& connection, const std::string& server);
// Has that server look at its rooms and moves.
void alert_server(Connection& connection, const std::string& server);

enum class MoveStep : std::uint8_t { Asked, Prepared, Offered };

struct RoomRow {
  enum class Holder : std::uint8_t { Live, Silent, Gone };

  std::string key;
  std::string name;
  std::string settings;
  std::string server;
  std::int64_t fence = 0;
  std::int64_t strikes = 0;  // takeovers since it has last run for a while
  bool is_occupied = false;
  Holder holder = Holder::Gone;
  double silent_s = 0;  // since the lease ran out
  std::optional<ServerPlace> place;
  std::string heir;  // the server that it is moving to
  MoveStep move_step = MoveStep::Asked;
  double move_step_s = 0;
  std::string move_problem;  // why the last move has failed
  std::optional<RoomListing> listing;
  std::vector<Spectator> spectators;
};

std::optional<RoomRow> find_room(Connection& connection, const std::string& key);
std::optional<RoomRow> find_seat(Connection& connection, PlayerId id);
bool has_seat(Connection& connection, const std::string& key, PlayerId id);
// With "", those that have no server.
std::vector<RoomRow> rooms_of(Connection& connection, const std::string& server);
std::vector<RoomRow> all_rooms(Connection& connection, std::size_t most);
// From that server or to it.
std::vector<RoomRow> moving_rooms(Connection& connection, const std::string& server);
// A server other than that one, with a listed room that has a free place.
std::optional<ServerPlace> find_free_place(Connection& connection, const std::string& server);
// What that server tells its clients of the rest of the fleet.
FleetView read_view(Connection& connection, const std::string& server);

// Returns the room's fencing number, or nothing if another server has a room of that name.
std::optional<std::int64_t> add_room(Connection& connection, const StoredRoom& room,
                                     const std::optional<std::string>& server);
void remove_room(Connection& connection, const std::string& key, std::int64_t fence);
// Gives the room a new fencing number, and revokes the old one. False if its server or its number has
// changed.
bool take_over(Connection& connection, const RoomRow& room, const std::string& server);
// Forgets the copies and private rooms of servers that have long been gone, and then those servers.
void remove_leftovers(Connection& connection);

struct RoomUpdate {
  std::string key;
  std::int64_t fence = 0;
  std::string settings;
  RoomState state;
  bool clears_strikes = false;
};
void update_rooms(Connection& connection, std::span<const RoomUpdate> updates);

// The steps of a move. Each is false if the row is no longer as it was read.
bool ask_to_move(Connection& connection, const RoomRow& room, const std::string& heir);
bool advance_move(Connection& connection, const RoomRow& room, MoveStep step);
bool cancel_move(Connection& connection, const RoomRow& room, std::string_view problem);
// Returns the new fencing number, and revokes the old one.
std::optional<std::int64_t> complete_move(Connection& connection, const RoomRow& room,
                                          std::chrono::seconds offer_lasts);

}  // namespace mastaba::directory
