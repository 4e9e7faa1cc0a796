#include "server/host/rooms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "net/invitation.hpp"
#include "server/access/user_text.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

void check_room_count(std::size_t rooms) {
  if (rooms > max_rooms_in_server)
    throw InputError(fmt::format("a server holds at most {} rooms", max_rooms_in_server));
}

HostedRoom& Rooms::add(RoomOptions options) {
  check_room_count(all_.size() + 1);
  return all_.emplace_back(std::move(options), bots_);
}

HostedRoom& Rooms::add_before(const HostedRoom& old, RoomOptions options) {
  const auto place = std::ranges::find_if(all_, [&](const HostedRoom& one) { return &one == &old; });
  return *all_.emplace(place, std::move(options), bots_);
}

void Rooms::remove(const HostedRoom& hosted) {
  all_.remove_if([&](const HostedRoom& one) { return &one == &hosted; });
}

HostedRoom* Rooms::find(std::string_view name) {
  const std::string key = name_key(name);
  const auto found =
      std::ranges::find_if(all_, [&](const HostedRoom& one) { return name_key(one.name()) == key; });
  return found == all_.end() ? nullptr : &*found;
}

HostedRoom* Rooms::choose_for(const Applicant& applicant) {
  if (!applicant.room.empty()) return find(applicant.room);
  const auto rank = [&](const HostedRoom& hosted) {
    if (applicant.player && hosted.room.is_seated(*applicant.player)) return 4;
    if (hosted.room.options().unlisted) return 0;
    if (hosted.refusal_of(applicant)) return 1;
    return hosted.room.options().password.value_or("").empty() ? 3 : 2;
  };
  const auto best = std::ranges::max_element(all_, {}, rank);
  return best == all_.end() || rank(*best) == 0 ? nullptr : &*best;
}

std::variant<RoomNews, Refusal> Rooms::open_for(const Applicant& applicant,
                                                const std::optional<Address>& from) {
  if (player_rooms.most == 0)
    return Refusal{wire::Reason::UnknownRoom, "this server does not let players open rooms"};
  if (!applicant.player || !is_private_room_name(applicant.room))
    return Refusal{wire::Reason::UnknownRoom, "only a player can open a room, and only under a random name"};

  int opened = 0;
  int opened_from_there = 0;
  for (const HostedRoom& hosted : all_) {
    opened += hosted.room.options().opened_by_player ? 1 : 0;
    opened_from_there += from && hosted.opener && hosted.opener->ip == from->ip ? 1 : 0;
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

  RoomNews news{RoomNews::Kind::OpenedByPlayer, applicant.room, static_cast<std::size_t>(map - maps.begin())};
  options.rotation = {Round(options.rotation[news.map])};
  options.name = applicant.room;
  options.opened_by_player = true;
  options.seed = options.bots.brain.seed = Random{player_rooms.model.seed++}.next();
  if (player_rooms.record) player_rooms.record(options);
  try {
    add(std::move(options)).opener = from;
  } catch (const std::exception& error) {
    return Refusal{wire::Reason::RoomClosed,
                   "the game's rules fail on that map: " + quoted_text(error.what())};
  }
  return news;
}

}  // namespace mastaba
