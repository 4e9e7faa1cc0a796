#pragma once

#include <list>
#include <map>
#include <variant>

#include "server/access/room_ids.hpp"
#include "server/host/hosted_room.hpp"

namespace mastaba {

// A server's rooms, in the order of their opening, and which of them a newcomer gets.
class Rooms {
 public:
  static constexpr int max_opened_from_address = 2;
  static constexpr Tick empty_ticks_to_close_player_room = Tick{5} * 60 * ticks_per_second;

  Rooms(const BotSupport& bots, const RoomIds& ids) : bots_(bots), ids_(ids) {}

  // Its name must be free. Throws InputError past the limit.
  HostedRoom& add(RoomOptions options);
  void remove(const HostedRoom& hosted);
  HostedRoom* find(std::string_view name);

  // The room that it names, or to which it is invited. If it names none: where it has a seat, or else the
  // first listed one with a place, those without a password of their own first.
  HostedRoom* choose_for(const Applicant& applicant);
  // The room that it asks to have opened, or why not. No limit by address holds for `from` none.
  std::variant<HostedRoom*, Refusal> open_for(const Applicant& applicant, const std::optional<Address>& from);
  // Those of absent players too.
  std::size_t seats_held_by(const Address& address) const;

  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

  PlayerRooms player_rooms;

 private:
  const BotSupport& bots_;
  RoomIds ids_;
  std::list<HostedRoom> all_;
  std::map<std::string, std::list<HostedRoom>::iterator> by_name_key_;
};

}  // namespace mastaba
