#include "server/room/group_rules.hpp"

#include <algorithm>

#include "sim/lobby/lobby_limits.hpp"

namespace mastaba {

void fit_group(GroupNote& group, const RoomOptions& options) {
  if (!options.has_lobby()) {
    group.waits = false;
    group.ready.clear();
  }
  if (!options.has_votes()) {
    group.ballot.reset();
    group.paused_until = 0;
  }
  if (options.host) group.owner = *options.host;
  if (options.is_owned()) return;
  group.owner = {};
  group.locked = false;
  group.admitted.clear();
  group.bots.reset();
  group.bot_skill.reset();
  group.places.reset();
  group.limits.clear();
}

void shift_deadlines(GroupNote& group, Tick from, Tick to) {
  const auto shift = [&](Tick& deadline) { deadline = deadline > from ? deadline - from + to : 0; };
  for (auto& [account, until] : group.kicked_until) shift(until);
  for (auto& [account, next] : group.next_call_at) shift(next);
  shift(group.next_ballot_at);
  shift(group.paused_until);
  if (group.ballot) shift(group.ballot->ends_at);
}

bool is_offered_in(const LobbyLimit& limit, const Mode& mode) {
  return limit.modes.empty() || std::ranges::count(limit.modes, mode.name) > 0;
}

std::shared_ptr<const Stage> with_limits(const Round& round, const GroupNote& group) {
  if (group.limits.empty()) return round.stage;
  const Game& game = round.stage->game();
  Tuning tuning = round.stage->tuning();
  for (const LobbyLimit& limit : game.definition().lobby_limits) {
    const auto chosen = group.limits.find(std::string(limit.key));
    if (chosen == group.limits.end() || !is_offered_in(limit, game.mode(round.mode))) continue;
    // A value from a build with other ranges is passed over.
    std::ignore = tuning.set(*find_tuning_key(game, limit.key), chosen->second);
  }
  if (tuning == round.stage->tuning()) return round.stage;
  return std::make_shared<const Stage>(game, round.stage->level(), std::move(tuning));
}

}  // namespace mastaba
