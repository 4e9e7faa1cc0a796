#pragma once

#include <list>
#include <map>
#include <variant>

#include "server/access/pseudonyms.hpp"
#include "server/host/hosted_room.hpp"

namespace mastaba {

// A server's rooms, in the order of their opening, and which of them a newcomer gets.
class RoomTable {
 public:
  static constexpr int max_opened_from_address = 2;
  static constexpr Tick empty_ticks_to_close_player_room = Tick{5} * 60 * ticks_per_second;

  RoomTable(const BotSupport& bots, const Pseudonyms& ids) : bots_(bots), ids_(ids) {}

  // The room's name must be free. Throws InputError past the limit of rooms.
  HostedRoom& add(RoomOptions options);
  void remove(const HostedRoom& hosted);
  HostedRoom* find(std::string_view name) const;

  // The room that the applicant names or is invited to. One who names none gets the room where it has a
  // seat, or else the first listed room with a place, those without a password of their own first.
  HostedRoom* choose_for(const Applicant& applicant);
  // The name of the private room that an invitation opens, or "" for any other text.
  std::string private_name_of(std::string_view typed) const {
    return Pseudonyms::is_invitation(typed) ? ids_.private_name(typed) : "";
  }
  // Opens the room that the applicant asks for, or says why not. Without `from`, no limit by address holds.
  std::variant<HostedRoom*, Refusal> open_for(const Applicant& applicant, const std::optional<Address>& from);
  // The seats of absent players count too, and places that are kept for someone.
  std::size_t seats_held_by(const Address& address) const;
  // The maps that the room's owner may choose from.
  std::span<const Round> offered_in(const HostedRoom& hosted) const {
    const RoomOptions& options = hosted.room.options();
    return options.opened_by_player ? player_rooms.model.rotation : options.offered;
  }

  auto begin() { return all_.begin(); }
  auto end() { return all_.end(); }
  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

  PlayerRooms player_rooms;
  MatchSink* match_sink = nullptr;  // for the rooms that are added from now on
  std::function<void(const RoomNews&)> on_news = [](const RoomNews& /*news*/) {};

 private:
  const BotSupport& bots_;
  Pseudonyms ids_;
  std::list<HostedRoom> all_;
  Tick rooms_added_ = 0;
  std::map<std::string, std::list<HostedRoom>::iterator> by_name_key_;
};

}  // namespace mastaba
