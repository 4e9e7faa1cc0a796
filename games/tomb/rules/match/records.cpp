// Which raids count for the records.

#include <algorithm>

#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/match/visitor.hpp"
#include "tomb/rules/tomb.hpp"

namespace tomb::match {
namespace {

constexpr int latecomer_ticks = 10 * ticks_per_second;  // for those who are slow to load the map

bool bears_on_raids(const Field& key) {
  constexpr std::array other_sections{"arena.", "teams.", "capture.", "match."};
  return std::ranges::none_of(other_sections, [&](const char* start) { return key.name.starts_with(start); });
}

bool play_raids_alike(const Tuning& one, const Tuning& other) {
  return std::ranges::all_of(game().tuning_keys(), [&](const Field& key) {
    return !bears_on_raids(key) || one.get(key) == other.get(key);
  });
}

}  // namespace

bool is_late(ServerActor match) { return match.now() - match.get<Match>().began > latecomer_ticks; }

void start_run(ServerActor self) {
  const bool is_usual = play_raids_alike(self.world().whole_tuning(), Tuning(game()));
  self.get<Raid>().run = is_usual ? RunStatus::Counts : RunStatus::OtherRules;
}

// With the same tuning as before, it is the map or the rules that have changed.
void review_run(ServerActor self, const Retuned& change) {
  const Tuning& now = self.world().whole_tuning();
  const bool is_harmless = now != *change.tuning_before && play_raids_alike(now, *change.tuning_before);
  if (!is_harmless && !self.in(game_over)) void_run(self, RunStatus::OtherRules);
}

void void_run(ServerActor self, RunStatus reason) {
  RunStatus& run = self.get<Raid>().run;
  if (run == RunStatus::Counts || run == RunStatus::TeamChanged) run = reason;
}

void watch_run(ServerActor self) {
  auto& raid = self.get<Raid>();
  int raiders = 0;
  for (const EntityId id : self.world().all(hero_ref)) {
    const ServerActor hero = self.world()[id];
    if (!is_person(hero)) void_run(self, RunStatus::HadBots);
    if (hero.in(hero::god)) void_run(self, RunStatus::HadGod);
    if (hero.has<Raider>()) ++raiders;
  }
  if (!is_late(self)) raid.team_size = raid.enlisted;
  // Otherwise someone would get a record for the work of others.
  if (raiders != raid.enlisted || raiders != raid.team_size) void_run(self, RunStatus::TeamChanged);
}

void note_bests(ServerActor target, const results::Bests& bests) {
  const ServerActor match = of(target.world());
  if (match.in(game_over)) match.get<Raid>().bests = bests;
}

}  // namespace tomb::match
