#pragma once

#include <list>
#include <variant>

#include "server/host/hosted_room.hpp"

namespace mastaba {

// A server's rooms, in the order of their opening, and which of them a newcomer gets.
class Rooms {
 public:
  static constexpr int max_opened_from_address = 2;
  static constexpr Tick empty_ticks_to_close_player_room = Tick{5} * 60 * ticks_per_second;

  explicit Rooms(const BotSupport& bots) : bots_(bots) {}

  // Throws InputError past the limit.
  HostedRoom& add(RoomOptions options);
  // In the old one's place, which stays until it is removed.
  HostedRoom& add_before(const HostedRoom& old, RoomOptions options);
  void remove(const HostedRoom& hosted);
  HostedRoom* find(std::string_view name);

  // The room that it names. If it names none: where it has a seat, or else the first listed one with a place,
  // those without a password of their own first.
  HostedRoom* choose_for(const Applicant& applicant);
  // The news of the room that it asks to have opened, or why not. No limit by address holds for `from` none.
  std::variant<RoomNews, Refusal> open_for(const Applicant& applicant, const std::optional<Address>& from);

  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

  PlayerRooms player_rooms;

 private:
  const BotSupport& bots_;
  std::list<HostedRoom> all_;
};

}  // namespace mastaba
