#pragma once

#include <map>

#include "platform/log.hpp"
#include "server/access/admission.hpp"
#include "server/access/chat.hpp"
#include "server/host/reports.hpp"
#include "server/replication/client_link.hpp"

namespace mastaba {

inline Refusal no_watching() { return {wire::Reason::Kicked, "watching is turned off in this room"}; }

// A room with its clients.
struct HostedRoom {
  HostedRoom(RoomOptions options, const BotSupport& bots) : room(std::move(options), bots), feed(room) {}

  // Steps the room and sends, unless it sleeps. Throws what the rules throw.
  void tick(Tick snapshot_interval_ticks, const Log& log);
  // The one way to change a running room's match, level or tuning: `change` starts a new epoch of the room,
  // and every client is welcomed into it. The new stage is encoded here, unless it comes prepared.
  void change_footing(const std::function<void(Room&)>& change,
                      std::shared_ptr<const PreparedStage> prepared = nullptr);
  // Ends the match at once, and begins the next of the rotation.
  void next_level(const Log& log);

  bool sleeps() const { return empty_ticks > room.options().empty_ticks_to_sleep; }
  const std::string& name() const { return room.options().name; }
  int spectators() const { return static_cast<int>(links.size() - players.size()); }
  // Nothing if it has a place for the applicant.
  std::optional<Refusal> refusal_of(const Applicant& applicant) const;
  // Without what only the server knows: connections, mutes and its password.
  RoomReport report() const;

  Room room;
  RoomFeed feed;
  std::map<PeerId, ClientLink> links;
  std::map<PlayerId, PeerId> players;
  Tick next_turn = 0;
  Tick empty_ticks = 0;
  bool pause_is_due = false;  // an admin has ordered it, and the rules have yet to begin it
  Chat chat;
};

}  // namespace mastaba
