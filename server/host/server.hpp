#pragma once

#include "server/host/chat_relay.hpp"
#include "server/host/group/order_handler.hpp"
#include "server/host/join_handler.hpp"
#include "server/host/query_responder.hpp"
#include "server/host/ranking_responder.hpp"

namespace mastaba {

inline Refusal shutdown_notice() { return {wire::Reason::ShuttingDown, "the server is shutting down"}; }

// Rooms and their clients, on any transport and any clock. Nothing in it waits.
class Server {
 public:
  // The game, the bots and the transport must outlive it. It encrypts all that it sends.
  Server(const Game& game, const BotSupport& bots, Transport& transport, Log log, Access access = {});
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  // Call 60 times a second: takes in what has arrived, steps each room once, and sends. A room whose rules
  // throw is closed.
  void tick(Time now);
  // Call after each tick, with all the time that the tick took, so that an overloaded server sends less.
  void note_tick_time(Time busy);
  // Ends the recordings with a checkpoint, tells every client why, and refuses newcomers. Later ticks only
  // repeat that news where it was lost.
  void shut_down(const Refusal& farewell = shutdown_notice());
  // For EnetServer::answer_queries: a page of the list of rooms, or nothing.
  std::vector<std::byte> answer_query(const Address& from, Bytes query);

  // Call it before any room is added. The store must outlive the server.
  void use_store(MatchStore& store);
  // Throws InputError past the limit of rooms.
  Room& add_room(RoomOptions options) { return rooms_.add(std::move(options)).room; }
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
  void allow_player_rooms(PlayerRooms rooms) { rooms_.player_rooms = std::move(rooms); }
  // These listeners are called within a tick.
  void on_room_news(std::function<void(const RoomNews&)> listener) { rooms_.on_news = std::move(listener); }
  void on_visit(std::function<void(const Visit&)> listener) { connections_.on_visit = std::move(listener); }
  void on_chat(std::function<void(const HeardChat&)> listener) { chat_.on_chat = std::move(listener); }
  void on_moderator_order(std::function<void(const ModeratorOrder&)> listener) {
    orders_.on_moderator_order = std::move(listener);
  }

  // Says the text in the chat of that room, or of every room if it is null.
  void announce(const Room* room, std::string_view text);
  // Gives a notice to those connections of the account that are in that room, if it is still open.
  void notify(std::string_view room, PlayerId account, std::string_view text);
  // Sends away the player and the spectators with that id, and frees the seat.
  void kick(Room& room, PlayerId id, std::string_view reason);
  // As Room's, in every room.
  void refresh_profiles_of(PlayerId account);
  // Whoever is banned by them is sent away at once, and loses their seat. Returns the old ones, which take a
  // while to destroy.
  Sanctions set_sanctions(Sanctions sanctions);
  void set_moderators(std::set<PlayerId> accounts);
  // Its texts are cleaned, and cut to their limits.
  void set_face(const ServerFace& face);
  void set_web_addresses(WebAddresses addresses) { joins_.web_addresses = std::move(addresses); }
  void set_password(std::string password) { admission_.access.password = std::move(password); }
  // While it drains, only those who have a seat are admitted.
  void drain(bool draining) { joins_.draining = draining; }

  // These are for a fleet, and are in server_in_fleet.cpp.
  void join_fleet(FindRoom find) { joins_.find_in_fleet = std::move(find); }
  void set_fleet_view(FleetView view);
  std::vector<RoomActivity> activities() const;
  // Those spectators are let in as if they had never been away.
  void expect_spectators(Room& room, std::span<const Spectator> spectators);
  // A room that is not thawed goes on after this. If another server has it, the players have found it there
  // by then.
  static constexpr Tick longest_freeze_ticks = Tick{5} * ticks_per_second;
  bool is_frozen(std::string_view room) const;
  // A frozen room takes no step. Its recording ends on a keyframe, from which it may go on.
  RoomActivity freeze(Room& room);
  void thaw(Room& room) { hosting(room).frozen_ticks_left = 0; }
  // Closes the room, if it is open, and sends its clients there.
  void send_away(std::string_view name, const std::optional<ServerPlace>& place);

  RoomReport report(const Room& room) const;
  std::vector<RoomReport> reports() const;
  Census census() const;
  std::size_t connections() const { return connections_.size(); }
  const ServerStats& stats() const { return stats_; }
  Traffic traffic() const { return transport_.traffic(); }

 private:
  void handle(const TransportEvent& event);
  // Every message from a client goes through here. False if it is malformed or forbidden.
  bool dispatch(PeerConnection& client, Bytes message);
  void remove_banned(HostedRoom& hosted);
  void tick_rooms();
  void tick_room(HostedRoom& hosted);
  // Runs work that calls the game's rules. If they throw, it closes the room and returns false.
  template <class Work>
  bool run_or_close(HostedRoom& hosted, Work work);
  void close(HostedRoom& hosted, const std::string& notice);
  HostedRoom& hosting(const Room& room) { return *rooms_.find(room.options().name); }

  Log log_;
  ServerStats stats_;
  SecureServer transport_;
  Admission admission_;
  RoomTable rooms_;
  ConnectionTable connections_;
  JoinHandler joins_;
  ChatRelay chat_;
  QueryResponder queries_;
  RankingResponder rankings_{connections_};
  GroupContext group_{connections_, rooms_, admission_, joins_, stats_, log_};
  OrderHandler orders_{group_};
  MessageWriter writer_;
  LoadGovernor governor_;
  bool all_rooms_sleep_ = false;
  Tick skipped_ticks_ = 0;  // in which the sleeping rooms were not looked at
};

}  // namespace mastaba
