#pragma once

#include <optional>

#include "mastaba/sim/step.hpp"
#include "mastaba/tools/teams.hpp"
#include "tomb/rules/common.hpp"

namespace tomb::match {

extern const Archetype archetype;
extern const State waiting, countdown, playing, paused, game_over;

// Vetoes all input and hunting, except while playing or warming up.
extern const Module gate;

struct Match {
  PlayTick phase_ends;             // of the countdown, or of the time limit
  std::int64_t next_map_tick = 0;  // on the world's clock, because the play clock stops at the end
  bool paused_by_admin = false;
  PlayerName winner_name;  // of an arena; empty after a draw
  std::int8_t winning_team = teams::none;
  PlayTick began;  // when the countdown ended

  static constexpr auto describe() {
    return component("match", Sees::Everyone, field("phase_ends", &Match::phase_ends),
                     field("next_map_tick", &Match::next_map_tick),
                     field("paused_by_admin", &Match::paused_by_admin),
                     field("winner_name", &Match::winner_name),
                     field("winning_team", &Match::winning_team).range(teams::none, moon_team),
                     field("began", &Match::began));
  }
};

// On each hero.
struct PauseVote {
  bool wanted = false;

  static constexpr auto describe() {
    return component("pause_vote", Sees::Everyone, field("wanted", &PauseVote::wanted));
  }
};

// On the match while anyone votes, since a client sees only the heroes near it. An account counts once.
struct PauseTally {
  std::int32_t votes = 0;
  std::int32_t voters = 0;

  constexpr int votes_needed() const { return voters / 2 + 1; }

  static constexpr auto describe() {
    return component("pause_tally", Sees::Everyone,
                     field("votes", &PauseTally::votes).range(0, int{max_entities}),
                     field("voters", &PauseTally::voters).range(0, int{max_entities}))
        .unhashed();
  }
};

// Keeps the PauseTally.
extern const Service vote_counting;
// Moves the deadlines and a raid's lives by as much as a new tuning differs.
extern const Service retuning;

// Signals for the match. Waiting does not listen, so a warm-up counts for nothing.
struct HeroDied {
  EntityId victim;
  EntityId killer;
};
struct EnemyDied {
  EntityId killer;
};

// What sets the modes apart.
struct ModeRules {
  bool heroes_fight;
  bool enemies_return;
  int (*min_players)(Context world);
  // These two are zero where there is none.
  int (*score_limit)(const Tuning& tuning);
  int (*time_limit_ticks)(const Tuning& tuning);
  Vec2 (*place_to_spawn)(ServerActor hero);
  void (*count_hero_death)(ServerActor self, const HeroDied& death);
  void (*count_enemy_death)(ServerActor self, EntityId killer);
  std::optional<Outcome> (*judge)(ServerActor self);                // nothing while the match goes on
  void (*prepare)(ServerActor self) = [](ServerActor /*self*/) {};  // when the world is made
};

extern const ModeRules arena_rules, raid_rules, teams_rules, capture_rules;

const ModeRules& rules(ModeId mode);
inline const ModeRules& rules(Context world) { return rules(world.setup().mode); }

template <Side Where>
BasicActor<Where> of(BasicContext<Where> world) {
  return world[match_entity];
}

// Does nothing unless `player` is one, and is still here.
void award(ServerContext world, EntityId player, int points);

// Counts the connected people, not bots. Both numbers are zero while nobody votes.
PauseTally count_pause_votes(ServerContext world);

Vec2 random_spawn(ServerContext world);
// Of a few of these spawns, the one furthest from the hero's rivals. When the countdown starts, they are
// dealt out in turn.
Vec2 spawn_among(ServerActor hero, std::span<const EntityId> spawns);
// Gives the killer of a hero its points.
void reward_kill(ServerActor self, const HeroDied& death);

}  // namespace tomb::match
