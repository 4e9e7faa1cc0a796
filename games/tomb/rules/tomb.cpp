#include "tomb/rules/tomb.hpp"

#include "mastaba/sim/lag_compensation.hpp"
#include "tomb/rules/commands/commands.hpp"
#include "tomb/rules/enemies/enemy.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/props/props.hpp"
#include "tomb/rules/systems/systems.hpp"
#include "tomb/rules/tuning.hpp"

namespace tomb {

std::span<const EmbeddedFile> map_files();

namespace {

std::vector<const Archetype*> all_archetypes() {
  std::vector<const Archetype*> all = enemies::all();
  all.insert(all.end(), {&enemies::dart, &props::spawn, &props::platform, &props::flower, &props::ankh,
                         &props::relic, &props::door, &props::checkpoint, &props::exit, &props::lesson,
                         &props::cutscene, &props::floor_switch, &props::gate, &props::sun_altar,
                         &props::moon_altar, &props::team_relic, &match::beacon, &match::result_row});
  return all;
}

std::vector<LobbyLimit> lobby_limits() {
  constexpr std::int64_t minute = std::int64_t{60} * ticks_per_second;
  const std::vector<std::int64_t> minutes{minute, 3 * minute, 5 * minute, 10 * minute, 20 * minute};
  return {{"Kills to win", "arena.score_limit", {1, 3, 5, 10, 15, 25, 50}, {"arena"}},
          {"Time limit", "arena.time_limit_ticks", minutes, {"arena"}},
          {"Lives", "raid.lives", {3, 5, 8, 12, 20, 50}, {"raid"}},
          {"Kills to win", "teams.score_limit", {5, 10, 25, 50, 100}, {"teams"}},
          {"Time limit", "teams.time_limit_ticks", minutes, {"teams"}},
          {"Captures to win", "capture.score_limit", {1, 2, 3, 5, 10}, {"capture"}},
          {"Time limit", "capture.time_limit_ticks", minutes, {"capture"}}};
}

// In the order of the ids in common.hpp.
std::vector<Mode> modes() {
  const std::vector<TeamDefinition> sun_and_moon{{"Sun", 32, 0xFF7A14}, {"Moon", 32, 0x4F9BFF}};
  return {{"arena", {&props::spawn}},
          {"raid", {&props::spawn, &props::exit}},
          {.name = "teams", .needs = {&props::spawn}, .teams = sun_and_moon},
          {.name = "capture",
           .needs = {&props::spawn, &props::sun_altar, &props::moon_altar},
           .teams = sun_and_moon}};
}

}  // namespace

const Game& game() {
  static const Game tomb({
      .name = "tomb",
      .program_name = "mastaba",
      .rules_revision = 2,
      .view_size = {640, 360},
      .input = &description_of<Input>(),
      .components = types<match::PauseTally, match::Visitor, match::Raider, match::Ledger>(),
      .channels = types<Veto, Intent, enemies::Quarry>(),
      .events =
          types<Jumped, Landed, Whipped, Blasted, Damaged, Died, Respawned, Scored, EnemySlain, Shot, Healed,
                RelicFound, CheckpointLit, DoorOpened, PhaseChanged, GateShut, SwitchPressed, News>(),
      .tuning = types<MoveTuning, JumpTuning, WallTuning, GlideTuning, FlowerTuning, AttackTuning, LifeTuning,
                      MatchTuning, ArenaTuning, RaidTuning, TeamsTuning, CaptureTuning>(),
      .commands = {sent_by<vote_pause>(Sender::Player), sent_by<set_paused>(Sender::Server),
                   sent_by<set_god>(Sender::Server), sent_by<choose_colour>(Sender::Player),
                   sent_by<declare_bot>(Sender::Player), sent_by<match::note_bests>(Sender::Server)},
      .player = &hero::archetype,
      .match = &match::archetype,
      .archetypes = all_archetypes(),
      .systems = {run_control, move_platforms, run_behaviour, apply_gravity, apply_friction, move_bodies,
                  touch_props, resolve_hits, remember_boxes},
      .modes = modes(),
      .tile_classes = {"spikes", "updraft"},
      .maps = map_files(),
      .default_map = "arena",
      .profile = &description_of<match::Career>(),
      .figures = &description_of<match::Feats>(),
      .leaderboards = match::leaderboards(),
      .lobby_limits = lobby_limits(),
      .badge = match::chosen_colour,
  });
  return tomb;
}

}  // namespace tomb
