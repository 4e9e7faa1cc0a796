#include "server/host/rooms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "net/protocol/invitation.hpp"
#include "sim/input_error.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {

void check_room_count(std::size_t rooms) {
  if (rooms > max_rooms_in_server)
    throw InputError(fmt::format("a server holds at most {} rooms", max_rooms_in_server));
}

HostedRoom& Rooms::add(RoomOptions options) {
  check_room_count(all_.size() + 1);
  const auto added = all_.emplace(all_.end(), std::move(options), bots_);
  by_name_key_.emplace(name_key(added->name()), added);
  return *added;
}

void Rooms::remove(const HostedRoom& hosted) {
  all_.erase(by_name_key_.extract(name_key(hosted.name())).mapped());
}

HostedRoom* Rooms::find(std::string_view name) {
  const auto found = by_name_key_.find(name_key(name));
  return found == by_name_key_.end() ? nullptr : &*found->second;
}

HostedRoom* Rooms::choose_for(const Applicant& applicant) {
  if (!applicant.room.empty()) {
    HostedRoom* named = find(applicant.room);
    // A private room's name is in its recordings, so it admits only whom the matchmaker sends.
    const bool is_private =
        named != nullptr && named->room.options().opened_by_player && named->room.options().unlisted;
    if (named != nullptr && (!is_private || applicant.has_token)) return named;
    return RoomIds::is_invitation(applicant.room) ? find(ids_.private_name(applicant.room)) : nullptr;
  }
  const auto rank = [&](const HostedRoom& hosted) {
    if (applicant.player && hosted.room.all_seats().find(*applicant.player) != nullptr) return 4;
    if (hosted.room.options().unlisted) return 0;
    if (hosted.refusal_of(applicant)) return 1;
    return hosted.room.options().password.value_or("").empty() ? 3 : 2;
  };
  const auto best = std::ranges::max_element(all_, {}, rank);
  return best == all_.end() || rank(*best) == 0 ? nullptr : &*best;
}

std::size_t Rooms::seats_held_by(const Address& address) const {
  std::size_t held = 0;
  for (const HostedRoom& hosted : all_) {
    for (const auto& [id, seat] : hosted.room.all_seats()) {
      if (seat.person.address && seat.person.address->ip == address.ip) ++held;
    }
  }
  return held;
}

std::variant<HostedRoom*, Refusal> Rooms::open_for(const Applicant& applicant,
                                                   const std::optional<Address>& from) {
  if (player_rooms.most == 0)
    return Refusal{wire::Reason::UnknownRoom, "this server does not let players open rooms"};
  if (!applicant.player || !is_private_room_name(applicant.room))
    return Refusal{wire::Reason::UnknownRoom, "only a player can open a room, and only under a random name"};

  int opened = 0;
  int opened_from_there = 0;
  for (const HostedRoom& hosted : all_) {
    const RoomOptions& room = hosted.room.options();
    if (room.opened_by_player) ++opened;
    if (from && room.opener && room.opener->ip == from->ip) ++opened_from_there;
  }
  if (opened >= player_rooms.most || all_.size() >= max_rooms_in_server)
    return Refusal{wire::Reason::Full,
                   "the server has no space for another room: try again in a few minutes"};
  if (opened_from_there >= max_opened_from_address) {
    return Refusal{wire::Reason::Full,
                   fmt::format("this address has {} rooms open: one closes after five empty minutes",
                               opened_from_there)};
  }

  RoomOptions options = player_rooms.model;
  std::vector<std::string_view> maps;
  for (const Round& round : options.rotation) maps.emplace_back(round.stage->level().name);
  const auto map = std::ranges::find_if(maps, [&](std::string_view one) {
    return applicant.map_to_open->empty() || same_name(one, *applicant.map_to_open);
  });
  if (map == maps.end())
    return Refusal{wire::Reason::UnknownRoom,
                   fmt::format("this server opens rooms only on: {}",
                               utf8_prefix(fmt::to_string(fmt::join(maps, ", ")), 400))};

  options.rotation = {Round(options.rotation[map - maps.begin()])};
  options.name = ids_.private_name(applicant.room);
  options.opened_by_player = true;
  options.opener = from;
  options.seed = options.bots.brain.seed = Random{player_rooms.model.seed++}.next();
  try {
    return &add(std::move(options));
  } catch (const std::exception& error) {
    return Refusal{wire::Reason::RoomClosed,
                   "the game's rules fail on that map: " + quoted_text(error.what())};
  }
}

}  // namespace mastaba
