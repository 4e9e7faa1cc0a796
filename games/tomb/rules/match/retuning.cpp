#include <algorithm>

#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/props/props.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb::match {
namespace {

template <class Section, class Number>
int growth_of(Number Section::*key, ServerActor self, const Retuned& change) {
  return self.tuning<Section>().*key - change.tuning_before->section<Section>().*key;
}

void move_deadline(ServerActor self, const Retuned& change) {
  auto& match = self.get<Match>();
  if (self.in(countdown)) {
    match.phase_ends = match.phase_ends + growth_of(&MatchTuning::countdown_ticks, self, change);
  } else if (self.in(game_over)) {
    match.next_map_tick += growth_of(&MatchTuning::results_ticks, self, change);
  } else if (!self.in(waiting) && !self.world().setup().endless) {
    const auto limit_ticks = rules(self.world()).time_limit_ticks;
    match.phase_ends =
        match.phase_ends + (limit_ticks(self.world().whole_tuning()) - limit_ticks(*change.tuning_before));
  }
}

// The lives that are lost stay lost, but a new tuning does not end a raid.
void recount_lives(ServerActor self, const Retuned& change) {
  if (self.world().setup().mode != raid_mode || self.in(game_over)) return;
  int& lives = self.get<Raid>().lives;
  if (lives > 0) lives = std::max(1, lives + growth_of(&RaidTuning::lives, self, change));
}

// A new version of the map may have more relics, or fewer.
void recount_relics(ServerActor self, const Retuned& /*change*/) {
  if (self.world().setup().mode != raid_mode || !self.in(playing)) return;
  auto& raid = self.get<Raid>();
  raid.relics_in_all = raid.relics_found + static_cast<int>(self.world().all(props::relic_ref).size());
}

}  // namespace

const Service retuning{.handlers = {on<move_deadline>, on<recount_lives>, on<recount_relics>}};

}  // namespace tomb::match
