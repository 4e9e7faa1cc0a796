#pragma once

#include <map>

#include "platform/log.hpp"
#include "server/access/admission.hpp"
#include "server/access/chat.hpp"
#include "server/host/group/attendance.hpp"
#include "server/host/reports.hpp"
#include "server/replication/client_link.hpp"

namespace mastaba {

inline Refusal no_watching() { return {wire::Reason::Kicked, "watching is turned off in this room"}; }

// A room with the links to its clients. An empty one falls asleep, and then costs no time and no open file.
struct HostedRoom {
  HostedRoom(RoomOptions options, const BotSupport& bots) : room(std::move(options), bots), feed(room) {}

  // Steps the room and sends, unless it sleeps. Throws what the rules throw.
  void tick(Tick snapshot_interval_ticks, const Log& log);
  // The one way to change a running room's match, level or tuning: `change` starts a new epoch of the room,
  // and every client is welcomed into it. The new stage is encoded here, unless it comes prepared.
  void begin_epoch(const std::function<void()>& change,
                   std::shared_ptr<const PreparedStage> prepared = nullptr);
  // Ends the match at once, and begins the next of the rotation.
  void next_level(const Log& log);
  void restart(Room::Start start, const Log& log);
  void play(const Round& round, const Log& log);
  // Ends the wait in the lobby.
  void start(const Log& log);
  void note_new_match(const Log& log);
  void reconfigure(const RoomOptions& options);

  // Says in which ticks a new link is to send.
  Tick take_turn();

  bool sleeps() const { return empty_ticks > room.options().empty_ticks_to_sleep; }
  const std::string& name() const { return room.options().name; }
  int spectators() const { return static_cast<int>(links.size() - players.size()); }
  // A copy, so that the caller may end connections as it goes through them.
  std::vector<PeerId> peers() const;
  // The room's own password, or else the server's.
  const std::string& password(const Access& access) const;
  // Null if the applicant has no seat here.
  const Seat* seat_of(const Applicant& applicant) const;
  // Null unless a place is kept for the applicant, who is changing between playing and watching.
  const Attendance::Pass* pass_of(const Applicant& applicant) const {
    return attendance.pass_of(applicant.id, applicant.player.has_value());
  }
  PersonTag tag_of(PlayerId id) const;
  // Free, and neither kept for someone nor due to the queue.
  int unpromised_places() const;
  bool has_spectator_place() const;
  // Nothing if the room has a place for the applicant.
  std::optional<Refusal> refusal_of(const Applicant& applicant) const;

  Room room;
  RoomFeed feed;
  std::vector<std::unique_ptr<ClientLink>> links;
  std::map<PlayerId, PeerId> players;  // those who are connected
  Tick own_turn = 0;                   // spreads the rooms' snapshots over the ticks
  Tick turns_taken = 0;
  Tick empty_ticks = 0;
  bool pause_is_due = false;   // an admin has ordered it, and the rules have yet to begin it
  Tick frozen_ticks_left = 0;  // while it is handed to another server, it takes no step
  Chat chat;
  Key tag_key{};
  Attendance attendance;
};

}  // namespace mastaba
