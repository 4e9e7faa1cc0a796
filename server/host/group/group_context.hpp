#pragma once

#include "server/host/join_handler.hpp"

namespace mastaba {

// The parts of a server that running a room's group takes.
struct GroupContext {
  ConnectionTable& connections;
  const RoomTable& rooms;
  const Admission& admission;
  const JoinHandler& joins;
  const ServerStats& stats;
  const Log& log;

  Tick now() const { return static_cast<Tick>(stats.ticks); }
  bool is_moderator(const Person& person) const { return admission.moderators.contains(person.account); }
};

inline bool is_owner(const HostedRoom& hosted, const Person& person) {
  return hosted.room.options().is_owned() && hosted.room.group().owner == person.account;
}

}  // namespace mastaba
