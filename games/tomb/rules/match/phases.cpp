#include "mastaba/tools/profiles.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/raid.hpp"

namespace tomb::match {
namespace {

bool pause_is_wanted(ServerActor self) {
  const PauseTally tally = count_pause_votes(self.world());
  return self.get<Match>().paused_by_admin || tally.votes >= tally.votes_needed();
}

void announce(ServerActor self) { self.emit(PhaseChanged{self.get<Behaviour>().state}); }

void prepare(ServerActor self) {
  rules(self.world()).prepare(self);
  if (self.world().setup().endless) self.change_state(playing);
}

// Heroes count here and not accounts, so that two windows on one machine can play each other.
void wait_for_players(ServerActor self) {
  int players = 0;
  for (const EntityId id : self.world().all(hero_ref)) {
    if (self.world()[id].get<Player>().connected) ++players;
  }
  if (players >= rules(self.world()).min_players(self.world())) self.change_state(countdown);
}

void line_up(ServerActor self) {
  self.get<Match>().phase_ends = self.now() + self.tuning<MatchTuning>().countdown_ticks;
  for (const EntityId id : self.world().all(hero_ref)) hero::respawn(self.world()[id]);
  announce(self);
}

void count_down(Actor self) {
  if (self.now() >= self.get<Match>().phase_ends) self.change_state(playing);
}

void start_clock(Actor self) {
  auto& match = self.get<Match>();
  match.began = self.now();
  match.phase_ends = self.now() + rules(self.world()).time_limit_ticks(self.world().whole_tuning());
}

void mark_start(ServerActor self) {
  results::mark_start(self.world());
  if (self.world().setup().mode == raid_mode) start_run(self);
}

void referee(ServerActor self) {
  const auto outcome = self.world().setup().endless ? std::nullopt : rules(self.world()).judge(self);
  if (outcome) {
    self.world().progress().outcome = *outcome;
    self.change_state(game_over);
  } else if (pause_is_wanted(self)) {
    self.change_state(paused);
  }
}

void note_hero_death(ServerActor self, const HeroDied& death) {
  count_death(self.world()[death.victim]);
  rules(self.world()).count_hero_death(self, death);
}
void note_enemy_death(ServerActor self, const EnemyDied& death) {
  rules(self.world()).count_enemy_death(self, death.killer);
}

void stop_clock(ServerActor self) {
  self.world().set_paused(true);
  announce(self);
}

void wait_for_resume(ServerActor self) {
  if (!pause_is_wanted(self)) self.change_state(playing);
}

void resume(ServerActor self) {
  self.world().set_paused(false);
  for (const EntityId id : self.world().all(hero_ref)) self.world()[id].get<PauseVote>() = {};
  self.remove<PauseTally>();
}

void show_results(ServerActor self) {
  self.world().progress().over = true;
  count_match(self);
  self.get<Match>().next_map_tick = self.world().tick() + self.tuning<MatchTuning>().results_ticks;
  stop_clock(self);
}

void wait_for_next_map(ServerActor self) {
  if (self.world().tick() >= self.get<Match>().next_map_tick) self.world().progress().wants_next_level = true;
}

}  // namespace

const State waiting{.name = "Waiting", .enter = prepare, .update = wait_for_players};
const State countdown{
    .name = "Countdown", .enter = line_up, .update = count_down, .exit = {start_clock, mark_start}};
const State playing{.name = "Playing",
                    .enter = announce,
                    .update = referee,
                    .handlers = {on<note_hero_death>, on<note_enemy_death>}};
// The tick that stops the clock runs to its end, and what happens in it counts.
const State paused{.name = "Paused",
                   .enter = stop_clock,
                   .update = wait_for_resume,
                   .exit = resume,
                   .handlers = {on<note_hero_death>, on<note_enemy_death>}};
const State game_over{.name = "GameOver", .enter = show_results, .update = wait_for_next_map};

}  // namespace tomb::match
