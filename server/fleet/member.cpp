#include "server/fleet/member.hpp"

#include <fmt/core.h>

namespace mastaba {

std::int64_t Fences::of(const std::string& room) const {
  const std::scoped_lock lock(mutex_);
  const auto found = by_key_.find(name_key(room));
  return found != by_key_.end() ? found->second : none;
}

void Fences::set(const std::string& room, std::int64_t fence) {
  const std::scoped_lock lock(mutex_);
  by_key_[name_key(room)] = fence;
  if (fence == none) by_key_.erase(name_key(room));
}

void FleetMember::hold(const std::string& name, std::int64_t fence, bool has_strikes) {
  holdings[name_key(name)] = {name, fence, has_strikes};
  fences->set(name, fence);
}

void FleetMember::let_go(const std::string& name) {
  fences->set(name, Fences::none);
  holdings.erase(name_key(name));
}

void FleetMember::expect_spectators(const directory::RoomRow& row) const {
  if (row.spectators.empty()) return;
  mailbox.call([&](Server& server) {
    if (Room* room = server.room(row.name)) server.expect_spectators(*room, row.spectators);
  });
}

void FleetMember::give_up(const std::string& name, const std::optional<directory::RoomRow>& row) {
  const auto offer = offered.extract(name_key(name));
  const bool was_offered = !offer.empty();
  const std::int64_t fence = fences->of(name);
  // A room reports once more as it closes.
  fences->set(name, Fences::not_yet_ours);
  const std::optional<ServerPlace> new_place = row ? row->place : std::nullopt;
  rooms.send_away(name, new_place);
  const std::string where = new_place ? new_place->address.text() : "another server";
  if (was_offered) {
    ++stats.rooms_moved_out;
    log(LogLevel::Info,
        fmt::format("room {:?} has moved to {} at tick {}", name, where, offer.mapped().tick));
  } else {
    ++stats.lost_rooms;
    log(LogLevel::Warning,
        fmt::format("room {:?} with fencing number {} is closed, since {} has taken it over", name, fence,
                    where));
  }
  let_go(name);
  may_lack_configured_room = true;
}

}  // namespace mastaba
