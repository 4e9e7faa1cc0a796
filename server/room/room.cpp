#include "server/room/room.hpp"

#include <algorithm>

#include "mastaba/sim/step.hpp"
#include "platform/crash_note.hpp"
#include "server/storage/crash_site.hpp"

namespace mastaba {

Room::Room(RoomOptions options, const BotSupport& bots)
    : options_(std::move(options)),
      game_(options_.rotation.at(0).stage->game()),
      seeds_{options_.seed},
      note_{.name = options_.name},
      world_(game_),
      scratch_(game_),
      views_(game_),
      bots_(game_, bots, {.brain = options_.bots.brain}),
      recorder_(game_, options_.open_recording ? options_.open_recording() : nullptr) {
  match_bots_to_need();

  if (std::optional<Checkpoint> match = std::exchange(options_.resumed, std::nullopt)) {
    resume(std::move(*match));
  } else {
    world_.set_tick(options_.first_tick);
    begin_round(0);
  }
}

Room::~Room() { stop_recording(); }

void Room::stop_recording() { recorder_.finish(world_); }

void Room::resume(Checkpoint match) {
  stage_ = std::move(match.stage);
  world_ = std::move(match.world);
  note_ = std::move(match.room);
  note_.name = options_.name;
  // Or the worlds to come would repeat those before.
  seeds_.state ^= world_.hash();
  const bool was_held = world_.get<Clock>(world_entity).held;
  world_.each<Player, PlayerId>([&](EntityId entity, const Player& player, const PlayerId& id) {
    if (!player.server_bot) {
      seats_[id] = {names_.claim(player.name.view()), entity, Presence::Dropped, world_.tick(),
                    player.connected || was_held || note_.from_save};
    }
  });
  match_bots_to_need();
  world_.each<Player, PlayerId>([&](EntityId entity, const Player& player, const PlayerId& id) {
    if (player.server_bot && id > BotTeam::id_of(bots() - 1)) submit(game_.command(Leave{}, entity));
  });
  views_.rebuild(world_);
  recorder_.begin(stage_, world_, note_);
}

void Room::reconfigure(const RoomOptions& options) {
  const auto same_match = [](const Round& a, const Round& b) {
    return a.stage->level().name == b.stage->level().name && a.mode == b.mode;
  };
  rotation_is_new_ = rotation_is_new_ || !std::ranges::equal(options_.rotation, options.rotation, same_match);
  options_.rotation = options.rotation;
  options_.endless = options.endless;
  options_.max_players = options.max_players;
  options_.bots.count = options.bots.count;
  options_.bots.brain.skill = options.bots.brain.skill;
  options_.bot_fill = options.bot_fill;
  options_.password = options.password;
  options_.unlisted = options.unlisted;
  bots_.set_skill(options.bots.brain.skill);
}

void Room::match_bots_to_need() {
  const int filling = seats_.empty() ? 0 : options_.bot_fill - static_cast<int>(seats_.size());
  const int wanted = std::max(options_.bots.count, filling);
  while (bots() < wanted) bots_.add(names_.claim(BotTeam::name_of(bots()).view()));
  while (bots() > wanted) names_.release(bots_.remove_last(world_, pending_));
}

std::ptrdiff_t Room::seats_kept_by_save() const {
  return note_.from_save ? std::ranges::count_if(seats_, [](const auto& seat) { return seat.second.awaited; })
                         : 0;
}

bool Room::is_idle() const {
  if (!pending_.empty()) return false;
  if (seats_.empty()) return bots() == 0 && options_.bots.count == 0;
  return world_.get<Clock>(world_entity).held && seats_kept_by_save() == std::ssize(seats_);
}

// Those of a save may never come, so they keep nobody out.
bool Room::has_place_for(PlayerId id) const {
  return seats_.contains(id) || std::ssize(seats_) - seats_kept_by_save() < options_.max_players;
}

PlayerName Room::seat(PlayerId id, std::string_view typed_name) {
  seats_have_changed_ = true;
  const auto [place, is_new] = seats_.try_emplace(id);
  if (is_new) place->second.name = names_.claim(typed_name);
  place->second.presence = Presence::Loading;
  return place->second.name;
}

void Room::enter(PlayerId id) {
  seats_have_changed_ = true;
  Seat& seat = seats_.at(id);
  seat.presence = Presence::Playing;
  seat.awaited = false;
}

void Room::drop(PlayerId id) {
  seats_have_changed_ = true;
  Seat& seat = seats_.at(id);
  seat.presence = Presence::Dropped;
  seat.dropped_at = world_.tick();
}

void Room::leave(PlayerId id) {
  if (const auto seat = seats_.find(id); seat != seats_.end()) vacate(seat);
}

EntityId Room::entity_of(PlayerId id) const {
  const auto seat = seats_.find(id);
  return seat == seats_.end() ? EntityId{} : seat->second.entity;
}

Room::Seats::iterator Room::vacate(Seats::iterator seat) {
  if (world_.alive(seat->second.entity)) submit(game_.command(Leave{}, seat->second.entity));
  names_.release(seat->second.name);
  return seats_.erase(seat);
}

// Commands follow from the difference, so no order of joins, drops and quits within a tick can strand anyone.
void Room::match_world_to_seats() {
  for (auto next = seats_.begin(); next != seats_.end();) {
    const auto& [id, seat] = *next;
    const auto* player = world_.find<Player>(seat.entity);
    const bool expired =
        world_.tick() - seat.dropped_at >= resume_ticks && !(note_.from_save && seat.awaited);
    if (seat.presence == Presence::Dropped && (player == nullptr || expired)) {
      next = vacate(next);
      continue;
    }
    const bool connected = player != nullptr && player->connected;
    if (seat.presence == Presence::Playing && !connected) {
      submit(game_.command(Join{.id = id, .name = seat.name}));
      someone_joins_ = true;
    }
    if (seat.presence != Presence::Playing && connected) submit(game_.command(Disconnect{}, seat.entity));
    ++next;
  }
}

void Room::hold_for_returning_players() {
  bool holds = false;
  if (others_waited_ticks_ < max_wait_for_others_ticks) {
    holds = std::ranges::any_of(seats_, [](const auto& seat) { return seat.second.awaited; });
    const auto plays = [](const auto& seat) { return seat.second.presence == Presence::Playing; };
    if (std::ranges::any_of(seats_, plays)) ++others_waited_ticks_;
  }
  holds = holds || held_by_host_;
  if (holds != world_.get<Clock>(world_entity).held) submit(game_.command(Hold{holds}));
}

void Room::step_and_record() {
  try {
    step(*stage_, world_, commands_, events_, scratch_);
  } catch (...) {
    recorder_.fail(commands_);
    throw;
  }
  recorder_.add_tick(world_, commands_, events_);
}

void Room::tick() {
  const CrashSite site = CrashSite::of(note_, world_.tick(), world_.now());
  const CrashNote crash_note(site.bytes());
  // The rules may remove a player too, and places expire.
  if (std::exchange(seats_have_changed_, false) || world_.tick() % 8 == 0) match_world_to_seats();
  match_bots_to_need();
  hold_for_returning_players();
  bots_.act(stage(), world_, views_, pending_);
  commands_.swap(pending_);
  pending_.clear();
  events_.clear();
  step_and_record();
  views_.rebuild(world_);
  if (!std::exchange(someone_joins_, false)) return;
  world_.each<PlayerId>([&](EntityId entity, const PlayerId& id) {
    if (const auto seat = seats_.find(id); seat != seats_.end()) seat->second.entity = entity;
  });
}

void Room::next_level() {
  begin_round(
      std::exchange(rotation_is_new_, false) ? 0 : (note_.round + std::size_t{1}) % options_.rotation.size());
}

void Room::begin_round(std::size_t round) {
  seats_have_changed_ = true;
  ++note_.epoch;
  note_.round = static_cast<std::uint32_t>(round);
  note_.from_save = false;
  stage_ = options_.rotation[round].stage;
  const Setup setup{.mode = options_.rotation[round].mode, .endless = options_.endless};
  world_ = create_world(*stage_, setup, seeds_.next(), world_.tick());
  recorder_.begin(stage_, world_, note_);
  views_.rebuild(world_);
  pending_.clear();
  for (auto& [id, seat] : seats_) {
    seat.entity = {};
    seat.awaited = false;
    if (seat.presence == Presence::Playing) seat.presence = Presence::Loading;
  }
}

}  // namespace mastaba
