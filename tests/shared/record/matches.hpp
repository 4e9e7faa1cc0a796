#pragma once

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/step.hpp"
#include "record/resume.hpp"
#include "server/room/room.hpp"
#include "tests/support/worlds.hpp"

// Helpers that play and record a match, and go on with it in another build of its game.

namespace mastaba::test {

Recording recording_of(Bytes file);

// A room of Tomb's bots, played and recorded.
struct RecordedMatch {
  RecordedMatch(RoomOptions options, int bots, int ticks);

  Buffer file;
  std::map<Tick, WorldState> worlds;
  std::map<Tick, std::vector<WorldEvent>> events;
};

struct Reins {
  std::int8_t pull = 0;

  static constexpr auto describe() { return component("reins", Sees::Owner, field("pull", &Reins::pull)); }
};

// A game that is nothing but its archetypes.
GameDefinition stable_of(const Archetype& player, std::vector<const Archetype*> archetypes = {});

using TuningValues = std::vector<std::pair<std::string, std::int64_t>>;

std::shared_ptr<const Stage> tuned_stage(const Game& game, Level level, const TuningValues& values = {});
// A match that is one tick old, with the players 1 to `players`.
Checkpoint match_on(std::shared_ptr<const Stage> stage, int players = 1, Setup setup = {});
void play_ticks(Checkpoint& match, int ticks, std::vector<WorldCommand> first_commands = {});
// Plays on up to `last_tick`, with the commands that each tick is given, and returns the recording of that.
Buffer record_ticks(Checkpoint& match, Tick last_tick, std::map<Tick, std::vector<WorldCommand>> commands);
// Changes the world between two ticks, as a rule would.
void arrange_match(Checkpoint& match, const std::function<void(ServerContext)>& change);
// Saves the match, and loads those bytes in another build.
Resumption reloaded_in(const Game& game, const Checkpoint& match);

// The entities come by rising index.
std::vector<EntityId> entities_named(const WorldState& world, std::string_view archetype);

}  // namespace mastaba::test
