// Which raids count for the records.

#include <algorithm>

#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/match/visitor.hpp"
#include "tomb/rules/tomb.hpp"

namespace tomb::match {
namespace {

bool bears_on_raids(const Field& key) {
  constexpr std::array other_sections{"arena.", "teams.", "capture.", "match.", "raid.min_players"};
  return std::ranges::none_of(other_sections, [&](const char* start) { return key.name.starts_with(start); });
}

bool has_usual_tuning(ServerContext world) {
  const Tuning usual(game());
  return std::ranges::all_of(game().tuning_keys(), [&](const Field& key) {
    return !bears_on_raids(key) || world.whole_tuning().get(key) == usual.get(key);
  });
}

}  // namespace

void start_run(ServerActor self) {
  self.get<Raid>().run = has_usual_tuning(self.world()) ? RunStatus::Counts : RunStatus::OtherRules;
}

void void_run(ServerActor self, RunStatus reason) {
  RunStatus& run = self.get<Raid>().run;
  if (run == RunStatus::Counts) run = reason;
}

void watch_run(ServerActor self) {
  const auto heroes = self.world().all(hero_ref);
  for (const EntityId id : heroes) {
    if (!is_person(self.world()[id])) void_run(self, RunStatus::HadBots);
    if (self.world()[id].in(hero::god)) void_run(self, RunStatus::HadGod);
  }
  // Otherwise a smaller team would get the record for a larger one's work.
  if (std::ssize(heroes) < self.get<Raid>().enlisted) void_run(self, RunStatus::LostPlayer);
}

void note_bests(ServerActor target, const results::Bests& bests) {
  const ServerActor match = of(target.world());
  if (match.in(game_over)) match.get<Raid>().bests = bests;
}

}  // namespace tomb::match
