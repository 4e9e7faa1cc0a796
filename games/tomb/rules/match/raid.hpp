#pragma once

#include "mastaba/tools/profiles.hpp"
#include "tomb/rules/match/match.hpp"

namespace tomb::match {

// Whether a raid's time counts for the records, or else why not. A change of team voids only the team's
// record.
enum class RunStatus : std::uint8_t { Untimed, Counts, HadBots, HadGod, OtherRules, TeamChanged };
constexpr std::array<std::string_view, 6> enum_names(RunStatus /*tag*/) {
  return {"untimed", "counts", "had_bots", "had_god", "other_rules", "team_changed"};
}

// On the match.
struct Raid {
  std::int32_t relics_found = 0;
  std::int32_t relics_in_all = 0;
  std::int32_t lives = 0;
  bool escaped = false;  // someone has reached the exit
  EntityId checkpoint;
  PlayTick exit_closes;
  std::int32_t awaited = 0;    // people, at the exit
  std::int32_t people = 0;     // who are no bots
  std::int32_t enlisted = 0;   // everyone who has been in this run
  std::int32_t team_size = 0;  // at its start
  RunStatus run = RunStatus::Untimed;
  results::Bests bests;  // in seconds, once the raid is over and the server has looked them up

  static constexpr auto describe() {
    return component("raid", Sees::Everyone, field("relics_found", &Raid::relics_found),
                     field("relics_in_all", &Raid::relics_in_all), field("lives", &Raid::lives),
                     field("escaped", &Raid::escaped), field("checkpoint", &Raid::checkpoint),
                     field("exit_closes", &Raid::exit_closes), field("awaited", &Raid::awaited),
                     field("people", &Raid::people), field("enlisted", &Raid::enlisted),
                     field("team_size", &Raid::team_size), field("run", &Raid::run),
                     field("bests", &Raid::bests));
  }
};

// On each hero who has been present while a raid is played.
struct Raider {
  bool has_arrived = false;  // at the exit
  bool is_entombed = false;  // it stays dead until a teammate helps
  bool came_late = false;
  std::int32_t freeing_ticks = 0;
  Vec2 footing;  // a safe place where it stood lately
  PlayTick moved_at;

  static constexpr auto describe() {
    return component("raider", Sees::Everyone, field("has_arrived", &Raider::has_arrived),
                     field("is_entombed", &Raider::is_entombed), field("came_late", &Raider::came_late),
                     field("freeing_ticks", &Raider::freeing_ticks), field("footing", &Raider::footing),
                     field("moved_at", &Raider::moved_at));
  }
};

// On the match. It goes by account, so that neither a second window nor a new visit earns another share.
struct Ledger {
  struct Entry {
    PlayerId account;
    std::int32_t lives_lost = 0;
    bool is_entombed = false;

    static constexpr auto describe() {
      return record("entry", field("account", &Entry::account), field("lives_lost", &Entry::lives_lost),
                    field("is_entombed", &Entry::is_entombed));
    }
  };

  List<Entry, 64> entries;  // an account that finds no room has no share

  static constexpr auto describe() {
    return component("ledger", Sees::Server, field("entries", &Ledger::entries));
  }
};

inline bool is_entombed(Actor hero) { return hero.has<Raider>() && hero.get<Raider>().is_entombed; }
inline bool is_entombed(const WorldState& world, EntityId hero) {
  return world.has<Raider>(hero) && world.get<Raider>(hero).is_entombed;
}

// Does in each tick of a raid what the functions below do not.
extern const Service raid_keeping;

// Bots leave the relics and the exit to people, where there are any.
bool may_advance_raid(ServerActor hero);
void reach_exit(ServerActor hero);

// The team's lives, in lives.cpp.

// Adds it to a hero who has none.
Raider& raider_of(ServerActor hero);
void lose_life(ServerActor self, const HeroDied& death);
void tend_raiders(ServerContext world);
// For a hero who respawns.
void open_sarcophagus(ServerActor hero);
// For a checkpoint that has just been lit.
void free_entombed(ServerContext world);

// Records, in records.cpp.

// Whether someone who joins now has missed the start.
bool is_late(ServerActor match);
void start_run(ServerActor self);
void watch_run(ServerActor self);
void review_run(ServerActor self, const Retuned& change);
void void_run(ServerActor self, RunStatus reason);
void note_bests(ServerActor target, const results::Bests& bests);

// Everyone is sent a hero that has a beacon, however far away it is. That many people get one, and as many
// bots, since each costs every client bandwidth.
constexpr int max_beacons = 16;
extern const Archetype beacon;
void hand_out_beacons(ServerContext world);

}  // namespace tomb::match
