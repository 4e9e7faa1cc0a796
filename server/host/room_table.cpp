#include "server/host/room_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "net/protocol/invitation.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {

HostedRoom& RoomTable::add(RoomOptions options) {
  check_room_count(all_.size() + 1);
  if (match_sink != nullptr) options.startup.match_sink = match_sink;
  const auto added = all_.emplace(all_.end(), std::move(options), bots_);
  by_name_key_.emplace(name_key(added->name()), added);
  added->tag_key = ids_.tag_key(added->name());
  added->own_turn = rooms_added_;
  ++rooms_added_;
  return *added;
}

void RoomTable::remove(const HostedRoom& hosted) {
  all_.erase(by_name_key_.extract(name_key(hosted.name())).mapped());
}

HostedRoom* RoomTable::find(std::string_view name) const {
  const auto found = by_name_key_.find(name_key(name));
  return found == by_name_key_.end() ? nullptr : &*found->second;
}

HostedRoom* RoomTable::choose_for(const Applicant& applicant) {
  if (!applicant.room.empty()) {
    HostedRoom* named = find(applicant.room);
    // A private room's name is in its recordings, so it admits only whom the matchmaker sends.
    const bool is_private =
        named != nullptr && named->room.options().opened_by_player && named->room.options().unlisted;
    if (named != nullptr && (!is_private || applicant.has_token)) return named;
    return Pseudonyms::is_invitation(applicant.room) ? find(ids_.private_name(applicant.room)) : nullptr;
  }
  enum class Fit : std::uint8_t { Unlisted, Full, HasPassword, Open, HasSeat };
  const auto fit_of = [&](const HostedRoom& hosted) {
    if (hosted.seat_of(applicant) != nullptr || hosted.pass_of(applicant) != nullptr) return Fit::HasSeat;
    if (hosted.room.options().unlisted) return Fit::Unlisted;
    if (hosted.refusal_of(applicant)) return Fit::Full;
    return hosted.room.options().password.value_or("").empty() ? Fit::Open : Fit::HasPassword;
  };
  const auto best = std::ranges::max_element(all_, {}, fit_of);
  return best == all_.end() || fit_of(*best) == Fit::Unlisted ? nullptr : &*best;
}

std::size_t RoomTable::seats_held_by(const Address& address) const {
  std::size_t held = 0;
  for (const HostedRoom& hosted : all_) {
    for (const auto& [id, seat] : hosted.room.all_seats()) {
      if (seat.person.address && seat.person.address->ip == address.ip) ++held;
    }
    for (const Attendance::Pass& pass : hosted.attendance.passes) {
      if (pass.plays && pass.person.address && pass.person.address->ip == address.ip) ++held;
    }
  }
  return held;
}

std::variant<HostedRoom*, Refusal> RoomTable::open_for(const Applicant& applicant,
                                                       const std::optional<Address>& from) {
  if (player_rooms.most == 0)
    return Refusal{wire::Reason::UnknownRoom, "this server does not let players open rooms"};
  if (!applicant.player || !is_private_room_name(applicant.room))
    return Refusal{wire::Reason::UnknownRoom, "only a player can open a room, and only under a random name"};

  const std::string opener = from ? ids_.address_id(from->ip_text()) : "";
  int opened = 0;
  int opened_from_there = 0;
  for (const HostedRoom& hosted : all_) {
    const RoomOptions& room = hosted.room.options();
    if (room.opened_by_player) ++opened;
    if (from && room.opener == opener) ++opened_from_there;
  }
  if (opened >= player_rooms.most || all_.size() >= max_rooms_in_server)
    return Refusal{wire::Reason::Full,
                   "the server has no space for another room: try again in a few minutes"};
  if (opened_from_there >= max_opened_from_address) {
    return Refusal{wire::Reason::Full,
                   fmt::format("this address has {} rooms open: one closes after five empty minutes",
                               opened_from_there)};
  }

  const std::vector<std::string_view> maps = player_rooms.map_names();
  const auto map = std::ranges::find_if(maps, [&](std::string_view one) {
    return applicant.map_to_open->empty() || same_name(one, *applicant.map_to_open);
  });
  if (map == maps.end())
    return Refusal{wire::Reason::UnknownRoom,
                   fmt::format("this server opens rooms only on: {}",
                               utf8_prefix(fmt::to_string(fmt::join(maps, ", ")), 400))};

  RoomOptions options = player_rooms.model;
  options.rotation = {player_rooms.model.rotation[map - maps.begin()]};
  options.name = ids_.private_name(applicant.room);
  options.opened_by_player = true;
  options.opener = opener;
  options.seed = Random{player_rooms.model.seed}.next();
  options.bots.brain.seed = options.seed;
  ++player_rooms.model.seed;
  try {
    add(options);
  } catch (const std::exception& error) {
    return Refusal{wire::Reason::RoomClosed,
                   "the game's rules fail on that map: " + quoted_text(error.what())};
  }
  on_news({RoomNews::Kind::OpenedByPlayer, options.name, options.file_id(), options.rotation[0], opener});
  return &all_.back();
}

}  // namespace mastaba
