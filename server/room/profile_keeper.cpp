#include "server/room/profile_keeper.hpp"

#include <algorithm>

#include "net/secure/keys.hpp"
#include "platform/threads/is_ready.hpp"
#include "sim/profiles/merge.hpp"
#include "sim/profiles/stints.hpp"

namespace mastaba {

// Stint ids must not repeat when a server is started again with the same seed.
ProfileKeeper::ProfileKeeper(const WorldState& world, const Seats& seats, MatchReport& report,
                             const MatchSink& sink)
    : world_(world),
      seats_(seats),
      report_(report),
      sink_(sink),
      stint_ids_{player_id_of(random_key()).low} {}

void ProfileKeeper::want_loaded_for(PlayerId account) {
  for (const auto& [id, seat] : seats_) {
    if (seat.person.account == account) want_loaded(id);
  }
}

void ProfileKeeper::begin_world() {
  loads_.clear();
  wanted_.clear();
  for (const auto& [id, seat] : seats_) want_loaded(id);
  checks_stints_ = true;
}

void ProfileKeeper::update(std::vector<WorldCommand>& commands) {
  // Each of the two begins stints, and the second would not see the first's until they have been applied.
  if (checks_stints_) {
    check_stints(commands);
  } else {
    take_answers(commands);
  }
  // A request must include what the commands above will make of the profile, so it waits for them.
  if (!commands.empty()) return;
  for (const PlayerId id : wanted_) {
    const Seat* seat = seats_.find(id);
    if (seat != nullptr && seat->person.account != PlayerId{}) request(*seat);
  }
  wanted_.clear();
}

ProfileKeeper::Load& ProfileKeeper::request(const Seat& seat) {
  Load& load = loads_[seat.person.id];
  std::span<const std::byte> present = profile_of(world_, seat.entity);
  if (present.empty()) present = world_.game().profile().defaults;
  load.reported.assign(present.begin(), present.end());
  if (std::optional<ProfileShare> share = share_of(world_, seat.entity))
    report_.shares.push_back(std::move(*share));
  load.answer = report_.requests.emplace_back(ProfileRequest{seat.person.account}).answer.get_future();
  return load;
}

void ProfileKeeper::take_answers(std::vector<WorldCommand>& commands) {
  const Description& type = world_.game().profile();
  for (auto next = loads_.begin(); next != loads_.end() && commands.size() < max_commands_in_tick;) {
    Load& load = next->second;
    const Seat* seat = seats_.find(next->first);
    if (seat != nullptr && (!world_.alive(seat->entity) || !is_ready(load.answer))) {
      ++next;
      continue;
    }
    const std::span<const std::byte> present =
        profile_of(world_, seat != nullptr ? seat->entity : EntityId{});
    std::optional<ProfileBytes> stored = present.empty() ? std::nullopt : load.answer.get();
    if (stored) {
      const auto* stint = world_.find<Stint>(seat->entity);
      const bool was_loaded = stint != nullptr && stint->loaded;
      merge_profile(type, {load.reported.data(), present.data(), !was_loaded}, stored->data());
      if (!was_loaded || !type.equal(stored->data(), present.data()))
        begin_stint(seat->entity, *stored, /*loaded=*/true, commands);
    }
    next = loads_.erase(next);
  }
}

void ProfileKeeper::check_stints(std::vector<WorldCommand>& commands) {
  checks_stints_ = false;
  const bool is_over = world_.get<Progress>(world_entity).over;
  world_.each<Player>([&](EntityId entity, const Player& player) {
    const auto* stint = world_.find<Stint>(entity);
    const std::span<const std::byte> present = profile_of(world_, entity);
    if (player.server_bot || present.empty() || (stint != nullptr && stint->after_end == is_over)) return;
    begin_stint(entity, present, stint != nullptr && stint->loaded, commands);
  });
}

void ProfileKeeper::begin_stint(EntityId player, std::span<const std::byte> profile, bool loaded,
                                std::vector<WorldCommand>& commands) {
  if (std::optional<ProfileShare> share = share_of(world_, player)) {
    share->is_last = true;
    report_.shares.push_back(std::move(*share));
  }
  stage_profile(world_, player, new_stint(loaded), profile, commands);
  commands.push_back(world_.game().command(TakeProfile{}, player));
}

bool ProfileKeeper::stage_for_join(PlayerId seat, std::vector<WorldCommand>& commands) {
  const auto known = loads_.find(seat);
  Load& load = known != loads_.end() ? known->second : request(*seats_.find(seat));
  ++load.waited_ticks;
  const bool has_answer = is_ready(load.answer);
  const bool may_wait = load.waited_ticks < max_wait_ticks && !sink_.is_stalled();
  if ((!has_answer && may_wait) || commands.size() >= max_commands_in_tick) return false;

  const ProfileBytes& defaults = world_.game().profile().defaults;
  const std::optional<ProfileBytes> stored = has_answer ? load.answer.get() : std::nullopt;
  stage_profile(world_, world_entity, new_stint(stored.has_value()), stored.value_or(defaults), commands);
  // An answer that comes later is merged with what the stand-in has gained.
  load.reported = defaults;
  if (has_answer) loads_.erase(seat);
  return true;
}

detail::Stint ProfileKeeper::new_stint(bool loaded) {
  return {stint_ids_.next(), loaded, world_.get<Progress>(world_entity).over};
}

}  // namespace mastaba
