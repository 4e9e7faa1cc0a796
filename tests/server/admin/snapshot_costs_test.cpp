#include <gmock/gmock.h>

#include "net/snapshot/pose_coding.hpp"
#include "net/snapshot/row_delta.hpp"
#include "server/admin/metrics.hpp"
#include "server/replication/snapshot/cost_sampling.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

double all_cost_bytes(const SnapshotCosts& costs) {
  double bytes = costs.other_bytes();
  for (const SnapshotCosts::Row& row : costs.rows()) bytes += row.bytes;
  return bytes;
}

// The delta of a hero who moves, changes state and disables its body, under names that need escaping.
class CostsOfADelta : public testing::Test {
 protected:
  static GameDescription oddly_named() {
    GameDescription game = GameDescription::of(tomb::game(), Tuning(tomb::game()));
    game.archetypes[static_cast<std::size_t>(hero())].archetype = "he\"ro\\";
    game.components[GameDescription::position_column].name = "posi\ntion";
    return game;
  }
  static ArchetypeId hero() { return tomb::game().id_of(*tomb::game().definition().player); }

  CostsOfADelta() {
    costs->set_names(codebook.game());
    const CostMeter meter{costs.get(), hero()};
    const PoseDelta pose{.miss = {100'000, 0}, .entered_state = true, .row_changed = true};
    PoseCoding(codebook, {}, 2, 2).serialize(bits, pose, Detail::Exact, meter);
    const RowDelta row{.present = codebook.first(hero(), Detail::Exact).present,
                       .switched = bit_of(tomb::game().components().index.of<Body>())};
    write_row_delta(bits, row, codebook, Detail::Exact, {}, meter);
  }

  const Codebook codebook{oddly_named()};
  BitWriter bits;
  std::shared_ptr<SnapshotCosts> costs = std::make_shared<SnapshotCosts>();
};

TEST_F(CostsOfADelta, AllItsBitsButItsFlagsGoToTheComponentsThatChanged) {
  EXPECT_EQ(all_cost_bytes(*costs) * 8 + 13, bits.position_bits());
  const std::vector<SnapshotCosts::Row> rows = costs->rows();
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows[0].component, "behaviour");
  EXPECT_GT(rows[1].bytes, 3);
  EXPECT_EQ(rows[2], (SnapshotCosts::Row{"he\"ro\\", "body", 7.0 / 8}));
}

TEST_F(CostsOfADelta, AMessageThatIsShorterThanItsPartsLeavesNoRest) {
  costs->add_message(1);
  EXPECT_EQ(costs->other_bytes(), 0);
}

TEST_F(CostsOfADelta, OnlyAnotherGamesNamesStartTheCountsAnew) {
  costs->add_message(100);
  costs->set_names(oddly_named());
  EXPECT_EQ(all_cost_bytes(*costs), 100);
  costs->set_names(GameDescription::of(tomb::game(), Tuning(tomb::game())));
  EXPECT_EQ(all_cost_bytes(*costs), 0);
}

TEST_F(CostsOfADelta, TheMetricsEscapeTheNames) {
  const TempFolder folder;
  const Log unread = [](LogLevel /*level*/, std::string_view /*line*/) {};
  DataFolder data(tomb::game(), folder.path(), {}, unread);
  Store store(tomb::game(), folder.path(), data.reserve(), data.archive(), {}, unread);
  const std::string other = R"x(mastaba_snapshot_bytes_total{archetype="(other)",component="(other)"} )x";
  EXPECT_THAT(metrics_text({}, data, store), testing::HasSubstr(other + "0\n"));
  const std::string text = metrics_text({.stats = {.snapshot_costs = costs}}, data, store);
  EXPECT_THAT(text, testing::HasSubstr(R"({archetype="he\"ro\\",component="body"} 0.875)"));
  EXPECT_THAT(text, testing::HasSubstr(R"(component="posi\ntion"} )"));
}

// On a perfect link, the only client receives the server's snapshots in order, and can count the same sample.
TEST(SnapshotCosts, ServerAndClientAgreeAndThePartsAddUpToTheMessages) {
  RoomOptions room = endless_room(tomb_level("crypt"));
  room.bots.count = 3;
  Harness harness(std::move(room));
  harness.check_views = false;
  harness.keep_past = false;
  Client& client = harness.join();
  harness.let_play(client, BrainKind::Play);
  const auto counted = std::make_shared<SnapshotCosts>(snapshots_per_cost_sample);
  std::uint64_t received = 0;
  std::size_t sampled_bytes = 0;
  client.transport->edit_incoming = [&](std::vector<std::byte>& message) {
    if (type_of(message) != wire::Type::Snapshot) return;
    ++received;
    client->count_snapshot_costs(is_cost_sample(received) ? counted : nullptr);
    if (is_cost_sample(received)) sampled_bytes += message.size();
  };
  harness.run(40 * ticks_per_second);

  const ServerStats& stats = harness.server->stats();
  ASSERT_EQ(received, stats.snapshots);
  ASSERT_NE(stats.snapshot_costs, nullptr);
  EXPECT_GT(counted->rows().size(), 5U);
  EXPECT_EQ(stats.snapshot_costs->rows(), counted->rows());
  EXPECT_EQ(stats.snapshot_costs->other_bytes(), counted->other_bytes());
  EXPECT_EQ(all_cost_bytes(*counted), sampled_bytes * snapshots_per_cost_sample);
  EXPECT_NEAR(all_cost_bytes(*counted) / static_cast<double>(stats.snapshot_bytes), 1, 0.5);
}

TEST(SnapshotCosts, TheSampleTakesEachClientEquallyOften) {
  constexpr int rounds = 400 * snapshots_per_cost_sample;
  for (const int clients : {1, 2, 7, 64}) {
    std::vector<int> samples(clients);
    for (int number = 0; number < rounds * clients; ++number)
      samples[number % clients] += is_cost_sample(number) ? 1 : 0;
    EXPECT_THAT(samples, testing::Each(testing::AllOf(testing::Gt(320), testing::Lt(480)))) << clients;
  }
}

}  // namespace
}  // namespace mastaba::test
