#include "server/room/seats.hpp"

#include <algorithm>

#include "mastaba/sim/game.hpp"
#include "sim/players.hpp"

namespace mastaba {

const Seat* Seats::find(PlayerId id) const {
  const auto found = seats_.find(id);
  return found == seats_.end() ? nullptr : &found->second;
}

int Seats::kept_by_save() const {
  return static_cast<int>(
      std::ranges::count_if(seats_, [](const auto& seat) { return seat.second.kept_by_save; }));
}

bool Seats::anyone_plays() const {
  return std::ranges::any_of(
      seats_, [](const auto& seat) { return seat.second.presence == Seat::Presence::Playing; });
}

PlayerName Seats::take(const Person& person, std::string_view typed_name) {
  have_changed_ = true;
  const auto [place, is_new] = seats_.try_emplace(person.id);
  Seat& seat = place->second;
  if (is_new) seat.name = names_.claim(typed_name);
  seat.person = person;
  seat.presence = Seat::Presence::Loading;
  return seat.name;
}

void Seats::enter(PlayerId id) {
  have_changed_ = true;
  Seat& seat = seats_.at(id);
  seat.presence = Seat::Presence::Playing;
  seat.awaited = false;
  seat.kept_by_save = false;
}

void Seats::drop(PlayerId id, Tick now) {
  have_changed_ = true;
  Seat& seat = seats_.at(id);
  seat.presence = Seat::Presence::Dropped;
  seat.dropped_at = now;
}

void Seats::vacate(PlayerId id, const WorldState& world, std::vector<WorldCommand>& commands) {
  if (const auto seat = seats_.find(id); seat != seats_.end()) vacate(seat, world, commands);
}

Seats::ById::iterator Seats::vacate(ById::iterator seat, const WorldState& world,
                                    std::vector<WorldCommand>& commands) {
  const Person& person = seat->second.person;
  if (world.alive(seat->second.entity))
    commands.push_back(world.game().command(Leave{}, seat->second.entity));
  if (seat->second.entity) leavers_.push_back(person.account_or_id());
  names_.release(seat->second.name);
  return seats_.erase(seat);
}

void Seats::shed_unclaimed(int most, const WorldState& world, std::vector<WorldCommand>& commands) {
  for (auto next = seats_.begin(); next != seats_.end() && std::ssize(seats_) > most;) {
    const bool is_unclaimed = next->second.kept_by_save && next->second.presence == Seat::Presence::Dropped;
    if (is_unclaimed) {
      next = vacate(next, world, commands);
    } else {
      ++next;
    }
  }
}

void Seats::adopt(const WorldState& world, bool from_save) {
  have_changed_ = true;
  leavers_.clear();
  others_waited_ticks_ = 0;
  const ById before = std::exchange(seats_, {});
  for (const auto& [id, seat] : before) names_.release(seat.name);
  const bool was_held = world.get<Clock>(world_entity).held;
  world.each<Player, PlayerId>([&](EntityId entity, const Player& player, const PlayerId& id) {
    if (player.server_bot) return;
    seats_[id] = {.person = {id, account_of(world, entity)},
                  .name = names_.claim(player.name.view()),
                  .entity = entity,
                  .presence = Seat::Presence::Dropped,
                  .dropped_at = world.tick(),
                  .awaited = player.connected || was_held || from_save,
                  .kept_by_save = from_save};
  });
  for (const auto& [id, seat] : before) {
    if (seat.presence != Seat::Presence::Dropped) take(seat.person, seat.name.view());
  }
}

void Seats::begin_match(const WorldState& world) {
  have_changed_ = true;
  leavers_.clear();
  for (auto& [id, seat] : seats_) {
    seat.entity = {};
    seat.awaited = false;
    seat.kept_by_save = false;
    if (seat.presence == Seat::Presence::Playing) seat.presence = Seat::Presence::Loading;
  }
  someone_joins_ = true;
  find_entities(world);
}

void Seats::match_world(const WorldState& world, std::vector<WorldCommand>& commands,
                        const std::function<bool(PlayerId)>& may_join) {
  // Rules may remove a player and seats expire, so unchanged seats are looked at every few ticks too.
  if (!have_changed_ && world.tick() % 8 != 0) return;
  have_changed_ = false;
  const Game& game = world.game();
  for (auto next = seats_.begin(); next != seats_.end();) {
    const auto& [id, seat] = *next;
    const auto* player = world.find<Player>(seat.entity);
    const bool expired = world.tick() - seat.dropped_at >= resume_ticks && !seat.kept_by_save;
    if (seat.presence == Seat::Presence::Dropped && (player == nullptr || expired)) {
      next = vacate(next, world, commands);
      continue;
    }
    const bool plays = seat.presence == Seat::Presence::Playing;
    const bool connected = player != nullptr && player->connected;
    const bool waits = plays && player == nullptr && !may_join(id);
    if (waits) have_changed_ = true;
    if (plays && !connected && !waits) {
      commands.push_back(game.command(Join{.id = id, .name = seat.name, .account = seat.person.account}));
      someone_joins_ = true;
    }
    if (!plays && connected) commands.push_back(game.command(Disconnect{}, seat.entity));
    ++next;
  }
}

bool Seats::wait_for_returning_players() {
  if (others_waited_ticks_ >= max_wait_for_others_ticks) return false;
  if (anyone_plays()) ++others_waited_ticks_;
  return std::ranges::any_of(seats_, [](const auto& seat) { return seat.second.awaited; });
}

bool Seats::awaits_anyone() const {
  return others_waited_ticks_ < max_wait_for_others_ticks &&
         std::ranges::any_of(seats_, [](const auto& seat) { return seat.second.awaited; });
}

void Seats::find_entities(const WorldState& world) {
  if (!someone_joins_) return;
  someone_joins_ = false;
  world.each<PlayerId>([&](EntityId entity, const PlayerId& id) {
    if (const auto seat = seats_.find(id); seat != seats_.end()) seat->second.entity = entity;
  });
}

}  // namespace mastaba
