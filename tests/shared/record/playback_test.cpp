#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "record/file_encoder.hpp"
#include "record/playback.hpp"
#include "record/recorder.hpp"
#include "record/verify.hpp"
#include "tests/shared/record/matches.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/seed.hpp"
#include "text/formats/json.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

// Short rounds on two levels, each with a tuning of its own.
RoomOptions rotating_room() {
  std::map<std::string, std::int64_t> tuning{
      {"arena.time_limit_ticks", 400}, {"match.countdown_ticks", 20}, {"match.results_ticks", 33}};
  const Round first = round_on(tomb_level(), tuning);
  Level other = tomb_level("arena", /*peaceful=*/true);
  other.name = "other";
  tuning["arena.time_limit_ticks"] = 150;
  return {.rotation = {first, round_on(other, tuning)}, .startup = {.first_tick = (Tick{1} << 32) - 100}};
}

TEST(Playback, EveryTickComesBackExactlyAcrossLevels) {
  const RecordedMatch match(rotating_room(), 4, 1000);
  const Recording recording = recording_of(match.file);
  EXPECT_FALSE(recording.truncated());
  const Verdict verdict = verify_recording(tomb::game(), recording);
  EXPECT_EQ(verdict.problem, "");
  EXPECT_EQ(verdict.ticks, 1000);

  Playback playback(tomb::game(), recording);
  std::vector<Tick> ticks;
  for (const auto& [tick, world] : match.worlds) ticks.push_back(tick);
  std::ranges::shuffle(ticks, std::mt19937_64(seed()));
  std::set<std::string> levels;
  for (const Tick tick : std::span(ticks).first(100)) {
    playback.seek(tick);
    ASSERT_TRUE(playback.exact() && playback.world() == match.worlds.at(tick)) << tick;
    levels.insert(playback.stage()->level().name);
  }
  EXPECT_THAT(levels, testing::ElementsAre("arena", "other"));
  playback.seek(0);
  EXPECT_EQ(playback.tick(), match.worlds.begin()->first);
  playback.seek(max_tick);
  EXPECT_EQ(playback.tick(), match.worlds.rbegin()->first);
  EXPECT_FALSE(playback.advance());
}

TEST(Playback, UnderOtherRulesTheTrackAndItsEventsPlay) {
  const RecordedMatch match(endless_room(tomb_level()), 6, 700);
  const Recording recording = recording_of(match.file);
  GameDefinition definition = tomb::game().definition();
  ++definition.rules_revision;
  const Game revised(definition);
  EXPECT_THAT(verify_recording(revised, recording).problem, testing::HasSubstr("other rules"));

  Playback playback(revised, recording);
  std::size_t events = 0;
  while (playback.advance()) {
    ASSERT_FALSE(playback.exact());
    ASSERT_EQ(playback.world().tick(), playback.tick() / 2 * 2);
    WorldState expected = match.worlds.at(playback.world().tick());
    reduce_to_track(expected);
    ASSERT_EQ(playback.world().hash(), expected.hash()) << playback.tick();
    ASSERT_TRUE(std::ranges::equal(playback.events(), match.events.at(playback.tick()), {}, &WorldEvent::type,
                                   &WorldEvent::type));
    events += playback.events().size();
  }
  EXPECT_GT(events, 20U);
}

void cheat_openly(ServerContext world) {
  if (world.tick() == 350) world.each<Score>([](ServerActor /*self*/, Score& score) { score.add(7); });
}
void cheat_secretly(ServerContext world) {
  if (world.tick() == 351) world.each<PlayerId>([](ServerActor /*self*/, PlayerId& id) { id.high = 9; });
}

TEST(Verify, AMismatchIsNamedByTickEntityAndField) {
  const RecordedMatch match(endless_room(tomb_level()), 1, 700);
  const Recording recording = recording_of(match.file);
  for (const auto& [cheat, tick, field] :
       {std::tuple(&cheat_openly, 350, "score.points"), std::tuple(&cheat_secretly, 351, "player_id.high")}) {
    GameDefinition definition = tomb::game().definition();
    definition.systems.emplace_back(cheat);
    const Game changed(definition);
    const Verdict verdict = verify_recording(changed, recording);
    EXPECT_EQ(verdict.ticks, tick - 1);
    EXPECT_EQ(verdict.mismatch.value().tick, tick);
    const Mismatch::Evidence& worlds = verdict.mismatch->evidence.value();
    const Json first = differences_json(worlds.recorded, worlds.simulated, 1).at(0);
    EXPECT_EQ(first["archetype"], "hero");
    EXPECT_EQ(first["field"], field);

    Playback playback(changed, recording);
    playback.seek(400);
    WorldState expected = match.worlds.at(400);
    reduce_to_track(expected);
    EXPECT_EQ(playback.world().hash(), expected.hash())
        << "it must show what happened, and not the new result";
  }
}

TEST(Seeking, ALevelThatReturnsIsDecodedOnce) {
  const std::array stages{tuned_stage(tomb::game(), level_from({"  "})),
                          tuned_stage(tomb::game(), level_from({"   "}))};
  Buffer file;
  {
    Recorder recorder(tomb::game(), record_in_memory(file));
    for (Tick tick = 0; tick < 6; ++tick) {
      const auto& stage = stages.at(tick % 2);
      recorder.begin(stage, create_world(*stage, {}, 1, tick), {});
    }
  }
  const Recording recording = recording_of(file);
  Playback playback(tomb::game(), recording);
  std::set<std::shared_ptr<const Stage>> decoded{playback.stage()};
  while (playback.advance()) decoded.insert(playback.stage());
  EXPECT_EQ(playback.tick(), 5);
  EXPECT_EQ(decoded.size(), 2U);
}

TEST(Saves, ALoadedWorldRunsOnLikeTheUnbrokenOne) {
  for (const char* map : {"arena", "crypt", "oasis"}) {
    const RoomOptions room = endless_room(tomb_level(map));
    const RecordedMatch match(room, 2, 1500);
    const Recording recording = recording_of(match.file);
    std::mt19937_64 random(seed());
    for (int attempt = 0; attempt < 3; ++attempt) {
      const auto saved_at = static_cast<Tick>(random() % 500);
      const RoomNote note{"Cave", 3, 1, "old", true};
      const Recording save =
          recording_of(encode_save({room.rotation[0].stage, match.worlds.at(saved_at), note}));
      Checkpoint loaded = resume_from(tomb::game(), save).checkpoint;
      EXPECT_EQ(loaded.room, note);

      Playback commands(tomb::game(), recording);
      commands.seek(saved_at);
      Scratch scratch(tomb::game());
      std::vector<WorldEvent> events;
      for (int tick = 0; tick < 1000 && commands.advance(); ++tick)
        step_recorded(*loaded.stage, loaded.world, commands.commands(), events, scratch);
      EXPECT_EQ(loaded.world.hash(), match.worlds.at(saved_at + 1000).hash()) << map << " at " << saved_at;
    }
  }
}

}  // namespace
}  // namespace mastaba::test
