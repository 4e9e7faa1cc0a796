#include <gtest/gtest.h>

#include "record/format/chunks.hpp"
#include "record/playback.hpp"
#include "record/verify.hpp"
#include "tests/shared/record/matches.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

const std::filesystem::path fixtures = FIXTURES;

std::map<std::string, int> scores_in(const WorldState& world) {
  std::map<std::string, int> scores;
  world.each<Player, Score>([&](EntityId /*hero*/, const Player& player, const Score& score) {
    scores[std::string(player.name.view())] = score.points;
  });
  return scores;
}

// Users' files of every format that was ever released. These are never made again.
TEST(Fixtures, EachFormatsSaveLoadsAndPlaysOn) {
  for (std::uint32_t version = 1; version <= recording_format_version; ++version) {
    const Recording save = Recording::read(fixtures / ("format-" + std::to_string(version)) / "save.mrec");
    EXPECT_FALSE(save.truncated());
    Checkpoint loaded = resume_from(tomb::game(), save).checkpoint;
    EXPECT_EQ(loaded.stage->level().name, "crypt");
    EXPECT_EQ(loaded.world.tick(), 2218);
    EXPECT_EQ(loaded.world.entity_count(), 58U);
    EXPECT_EQ(scores_in(loaded.world), (std::map<std::string, int>{{"Raider1", 2}, {"Raider2", 9}}));

    Room room({.rotation = {{loaded.stage}}, .startup = {.resumed = loaded}}, tomb::bots());
    room.world().each<PlayerId>([&](EntityId /*hero*/, const PlayerId& id) { room.enter(id); });
    for (int tick = 0; tick < 300; ++tick) room.tick();
    EXPECT_GT(room.world().now() - loaded.world.now(), 290);
  }
}

TEST(Fixtures, EachFormatsRecordingPlaysToItsEnd) {
  for (std::uint32_t version = 1; version <= recording_format_version; ++version) {
    const Recording recording =
        Recording::read(fixtures / ("format-" + std::to_string(version)) / "recording.mrec");
    Playback playback(tomb::game(), recording);
    std::size_t events = 0;
    while (playback.advance()) events += playback.events().size();
    EXPECT_EQ(playback.tick(), 900);
    EXPECT_EQ(events, 148U);
    EXPECT_EQ(scores_in(playback.world()),
              (std::map<std::string, int>{{"Bot 1", 2}, {"Bot 2", 1}, {"Bot 3", 2}}));
  }
}

// Keyframes are restored by name and hashed anew, so that an enemy which these matches lack can be added
// freely.
bool leads_to_each_keyframe(const Recording& recording) {
  const Game& game = tomb::game();
  const RecordedStage recorded(game, recording.segments().front().stage);
  if (recorded.description().rules_revision != game.definition().rules_revision) return false;
  std::optional<WorldState> simulated;
  Scratch scratch(game);
  for (const Segment& segment : recording.segments()) {
    SegmentReader reader(recording, segment, recorded.description());
    WorldState world(game);
    restore_world(recorded, reader.world(), Scope::Whole, segment.first_tick, world);
    if (simulated && simulated->hash() != world.hash()) return false;
    std::vector<WorldEvent> events;
    while (reader.next()) step_recorded(*recorded.stage(), world, reader.tick().commands, events, scratch);
    simulated = world;
  }
  return true;
}

TEST(Fixtures, TheRulesGiveTheSameResultsWhileTheirRevisionStands) {
  int checked = 0;
  for (const auto& file : std::filesystem::directory_iterator(fixtures / "rules")) {
    EXPECT_TRUE(leads_to_each_keyframe(Recording::read(file)))
        << file << "\nIf the rules were meant to change, raise rules_revision and run scripts/record-rules.";
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

}  // namespace
}  // namespace mastaba::test
