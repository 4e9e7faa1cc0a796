#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

#include "net/transport/transport.hpp"
#include "platform/log.hpp"
#include "server/access/admission.hpp"
#include "server/access/sanctions.hpp"
#include "server/host/reports.hpp"
#include "server/replication/stats.hpp"
#include "server/room/room.hpp"

namespace mastaba {

inline Refusal shutdown_notice() { return {wire::Reason::ShuttingDown, "the server is shutting down"}; }

// Rooms and their clients, on any transport and any clock. Nothing in it waits.
class Server {
 public:
  // The first three must outlive it. It encrypts all that it sends.
  Server(const Game& game, const BotSupport& bots, Transport& transport, Log log, Access access = {});
  ~Server();

  // Call 60 times a second: takes in what has arrived, steps each room once, and sends. A room whose rules
  // throw is closed.
  void tick(Time now);
  // Call after it, with all the time that the tick took, so that an overloaded server sends less.
  void note_tick_time(Time busy);
  // Ends the recordings with a checkpoint, tells every client why, and refuses newcomers. Later ticks only
  // repeat that news where it was lost.
  void shut_down(const Refusal& farewell = shutdown_notice());
  // For EnetServer::answer_queries: a page of the list of rooms, or nothing.
  std::vector<std::byte> answer_query(const Address& from, Bytes query);

  // Throws InputError past the limit of rooms.
  Room& add_room(RoomOptions options);
  // Null if there is none of that name.
  Room* room(std::string_view name);
  // As Room::reconfigure. With `starts_anew`, the match makes way for the first of the rotation. False if
  // there is no such room.
  bool change_room(const RoomOptions& options, bool starts_anew = false);
  // As Room's functions of these names; the room's clients follow. If one throws, the room goes on as it was.
  void play(Room& room, const Round& round);
  void load(Room& room, Checkpoint save, std::shared_ptr<const PreparedStage> prepared);
  std::vector<std::string> retune(Room& room, const Round& retuned);
  void set_paused(Room& room, bool paused);
  void close_room(std::string_view name);
  void allow_player_rooms(PlayerRooms rooms);
  // Both are called within a tick.
  void on_room_news(std::function<void(const RoomNews&)> listener);
  void on_visit(std::function<void(const Visit&)> listener);

  // To every room, if `room` is null.
  void announce(const Room* room, std::string_view text);
  // The player and the spectators with that id.
  void kick(Room& room, PlayerId id, std::string_view reason);
  // Whoever is banned by them is sent away at once, and loses their seat. Returns the old ones, which take a
  // while to destroy.
  Sanctions set_sanctions(Sanctions sanctions);
  void set_password(std::string password);
  // While it drains, only those who have a seat are admitted.
  void drain(bool draining);

  RoomReport report(const Room& room) const;
  std::vector<RoomReport> reports() const;
  Census census() const;
  std::size_t connections() const;
  const ServerStats& stats() const;
  Traffic traffic() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mastaba
