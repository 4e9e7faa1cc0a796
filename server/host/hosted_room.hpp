#pragma once

#include <map>

#include "server/access/admission.hpp"
#include "server/access/chat.hpp"
#include "server/host/reports.hpp"
#include "server/log.hpp"
#include "server/replication/client_link.hpp"

namespace mastaba {

// A room with its clients.
struct HostedRoom {
  HostedRoom(RoomOptions options, const BotSupport& bots) : room(std::move(options), bots), feed(room) {}

  // Steps the room and sends, unless it sleeps. Throws what the rules throw.
  void tick(Tick snapshot_interval_ticks, const Log& log);
  // Ends the match at once, and begins the next of the rotation.
  void next_level(const Log& log);

  bool sleeps() const { return empty_ticks > room.options().empty_ticks_to_sleep; }
  const std::string& name() const { return room.options().name; }
  int spectators() const { return static_cast<int>(links.size() - players.size()); }
  // Nothing if it has a place for the applicant.
  std::optional<Refusal> refusal_of(const Applicant& applicant) const;
  // Without what only the server knows: addresses, mutes and its password.
  RoomReport report() const;

  Room room;
  RoomFeed feed;
  std::map<PeerId, ClientLink> links;
  std::map<PlayerId, PeerId> players;
  Tick next_turn = 0;
  Tick empty_ticks = 0;
  std::optional<Address> opener;  // of a room that a player opened
  Chat chat;
};

}  // namespace mastaba
