#pragma once

#include <optional>

#include "mastaba/sim/step.hpp"
#include "tomb/rules/common.hpp"

namespace tomb::match {

extern const Archetype archetype;
extern const State waiting, countdown, playing, paused, game_over;

// Vetoes all input and hunting, except while playing or warming up.
extern const Module gate;

struct Match {
  PlayTick phase_ends;             // of the countdown, or of an arena's time limit
  std::int64_t next_map_tick = 0;  // on the world's clock, because the play clock stops at the end
  bool paused_by_admin = false;
  PlayerName winner_name;  // of an arena; empty after a draw

  static constexpr auto describe() {
    return component("match", Sees::Everyone, field("phase_ends", &Match::phase_ends),
                     field("next_map_tick", &Match::next_map_tick),
                     field("paused_by_admin", &Match::paused_by_admin),
                     field("winner_name", &Match::winner_name));
  }
};

struct Raid {
  std::int32_t relics_found = 0;
  std::int32_t relics_in_all = 0;
  std::int32_t lives = 0;
  bool escaped = false;
  EntityId checkpoint;

  static constexpr auto describe() {
    return component("raid", Sees::Everyone, field("relics_found", &Raid::relics_found),
                     field("relics_in_all", &Raid::relics_in_all), field("lives", &Raid::lives),
                     field("escaped", &Raid::escaped), field("checkpoint", &Raid::checkpoint));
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
  Vec2 (*place_to_spawn)(ServerActor hero);
  void (*begin)(ServerActor self);
  void (*count_hero_death)(ServerActor self, EntityId killer);
  void (*count_enemy_death)(ServerActor self, EntityId killer);
  std::optional<Outcome> (*judge)(ServerActor self);  // nothing while the match goes on
};

extern const ModeRules arena_rules, raid_rules;

inline const ModeRules& rules(Context world) {
  return world.setup().mode == raid_mode ? raid_rules : arena_rules;
}

template <Side Where>
BasicActor<Where> of(BasicContext<Where> world) {
  return world[match_entity];
}

// Does nothing unless `player` is one, and is still here.
void award(ServerContext world, EntityId player, int points);

// Counts the connected people, not bots. Both numbers are zero while nobody votes.
PauseTally count_pause_votes(ServerContext world);

Vec2 random_spawn(ServerContext world);

}  // namespace tomb::match
