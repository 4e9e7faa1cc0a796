#include <set>

#include "mastaba/sim/step.hpp"
#include "tests/shared/net/session/scenes.hpp"
#include "tomb/rules/commands/commands.hpp"

namespace mastaba::test {
namespace {

constexpr LinkConditions bad_link{
    .delay = 75ms, .jitter = 15ms, .loss = 0.1, .duplication = 0.05, .reordering = 0.05};

void add_fighters(Harness& harness, int count) {
  for (int i = 0; i < count; ++i) harness.let_play(harness.join(), BrainKind::Play);
}

TEST(Replication, EightClientsUnderDelayAndLossDecodeWhatTheServerShowedThem) {
  Harness harness(endless_room(tomb_level()), bad_link);
  add_fighters(harness, 8);
  ASSERT_TRUE(harness.all_play());
  harness.run(20 * ticks_per_second);

  EXPECT_GT(harness.views_checked, 8 * 20 * 22);
  EXPECT_EQ(harness.server->stats().malformed_messages, 0U);
  for (const Client& client : harness.clients) {
    EXPECT_TRUE(client.playing());
    EXPECT_EQ(client->stats().decode_errors, 0U);
    EXPECT_GT(client->stats().round_trip, 150ms);
    EXPECT_LT(client->stats().round_trip, 230ms);
  }
}

TEST(Replication, SurvivesASecondOfDelayWithAQuarterLostAndAQuarterRepeated) {
  Harness harness(endless_room(tomb_level()),
                  {.delay = 1s, .jitter = 100ms, .loss = 0.25, .duplication = 0.25});
  harness.let_play(harness.join(), BrainKind::Load);
  ASSERT_TRUE(harness.all_play(90));
  harness.run(15 * ticks_per_second);
  EXPECT_GT(harness.views_checked, 15 * 10);
  EXPECT_EQ(harness.clients[0]->stats().decode_errors, 0U);
}

TEST(Replication, GivesSixtyTicksAndThirtySnapshotsASecond) {
  Harness harness(endless_room(tomb_level()));
  const Client& client = harness.join({.predict = false});
  harness.run(300);
  const SessionStats before = client->stats();
  harness.run(600);
  EXPECT_NEAR(static_cast<double>(client->stats().ticks - before.ticks), 600, 2);
  EXPECT_EQ(client->stats().server_ticks - before.server_ticks, 600U);
  EXPECT_EQ(client->stats().snapshots - before.snapshots, 300U);
}

TEST(Replication, GoesOnAcrossEveryWrapOfTheTick) {
  for (const int power : {15, 16, 31, 32}) {
    RoomOptions room = endless_room(tomb_level());
    room.startup.first_tick = (Tick{1} << power) - 100;
    Harness harness(room);
    harness.let_play(harness.join(), BrainKind::Load);
    harness.run(200);
    EXPECT_GT(harness.views_checked, 90) << power;
    EXPECT_GT(harness.clients[0]->world().tick(), harness.world().tick()) << power;
  }
}

TEST(Replication, NeverShowsAnothersPrivateComponentsOrTheServers) {
  Harness harness(endless_room(tomb_level()));
  add_fighters(harness, 3);
  harness.join({.spectate = true});
  int others_seen = 0;
  for (int tick = 0; tick < 600; ++tick) {
    harness.tick();
    for (const Client& client : harness.clients) {
      const WorldState& seen = client->received_world();
      EXPECT_FALSE(seen.has<Random>(world_entity));
      seen.each<Player>([&](EntityId hero, const Player& /*player*/) {
        const bool own = hero == client->self();
        others_seen += own ? 0 : 1;
        ASSERT_FALSE(seen.has<PlayerId>(hero) || seen.has<Viewpoint>(hero));
        ASSERT_EQ(seen.has<tomb::Input>(hero), own);
        ASSERT_EQ(seen.has<Pipeline>(hero), own);
      });
      seen.each<Owner>(
          [&](EntityId /*part*/, const Owner& owner) { ASSERT_EQ(owner.player, client->self()); });
    }
  }
  EXPECT_GT(others_seen, 1000);
}

TEST(Replication, NeverTellsOfACosmeticEventOutOfView) {
  const auto jumps_heard_from = [](int tiles_apart) {
    Harness harness(endless_room(hall_level("  S" + std::string(tiles_apart, ' ') + "S  ")));
    const Client& listener = harness.join();
    EXPECT_TRUE(harness.all_play());
    Client& jumper = harness.join();
    harness.let_play(jumper, BrainKind::Load);
    harness.run(5 * ticks_per_second);
    return std::ranges::count_if(listener.events, [&](const WorldEvent& event) {
      return event.owner == jumper->self() && tomb::game().read<tomb::Jumped>(event);
    });
  };
  EXPECT_GT(jumps_heard_from(4), 0);
  EXPECT_EQ(jumps_heard_from(200), 0);
}

TEST(Replication, ACosmeticEventKeepsItsSubjectAndItsPlace) {
  RoomOptions room = endless_room(tomb_level());
  room.bots.count = 8;
  Harness harness(room, bad_link);
  const Client& client = harness.join({.spectate = true});
  ASSERT_TRUE(harness.all_play());
  harness.run(20 * ticks_per_second);
  const auto key = [](const WorldEvent& event) {
    return std::tuple(event.type, event.subject, event.owner, event.position.x.round(),
                      event.position.y.round());
  };
  std::set<decltype(key({}))> raised;
  for (const TimedEvent& timed : harness.events) raised.insert(key(timed.event));
  ASSERT_GT(client.events.size(), 50U);
  for (const WorldEvent& event : client.events) ASSERT_TRUE(raised.contains(key(event)));
}

TEST(Replication, ReliableEventsArriveOnceAndInOrder) {
  RoomOptions room = endless_room(tomb_level());
  room.bots.count = 8;
  Harness harness(room, bad_link);
  add_fighters(harness, 2);
  ASSERT_TRUE(harness.all_play());
  const Game& game = tomb::game();
  const auto key = [&](const WorldEvent& event) {
    const auto died = game.read<tomb::Died>(event);
    return std::tuple(event.type, event.subject, event.position.x.raw(), died ? died->killer : EntityId{});
  };
  const Tick start = harness.world().tick();
  harness.run(40 * ticks_per_second);
  harness.network.set_conditions({});
  harness.run(5 * ticks_per_second);

  for (const Client& client : harness.clients) {
    std::vector<decltype(key({}))> expected;
    std::vector<decltype(key({}))> heard;
    std::size_t optional_at_start = 0;
    std::size_t optional_at_end = 0;
    for (const auto& [tick, event] : harness.events) {
      const bool own_score = game.read<tomb::Scored>(event) && event.owner == client->self();
      if (!own_score && !game.read<tomb::Died>(event)) continue;
      expected.push_back(key(event));
      optional_at_start += tick <= start ? 1 : 0;
      optional_at_end += tick > harness.world().tick() - 4 ? 1 : 0;
    }
    for (const WorldEvent& event : client.events) {
      if (game.read<tomb::Scored>(event) || game.read<tomb::Died>(event)) heard.push_back(key(event));
    }
    ASSERT_GT(heard.size(), 10U);
    EXPECT_GE(heard.size(), expected.size() - optional_at_start - optional_at_end);
    EXPECT_FALSE(std::ranges::search(expected, heard).empty());
  }
}

TEST(Replication, ADamagedSnapshotIsNoticedAndMended) {
  Harness harness(endless_room(tomb_level()), {.delay = 40ms});
  add_fighters(harness, 2);
  ASSERT_TRUE(harness.all_play());
  Client& client = harness.clients[0];
  bool damaged = false;
  client.transport->edit_incoming = [&](std::vector<std::byte>& message) {
    if (type_of(message) != wire::Type::Snapshot || damaged) return;
    damaged = true;
    // The lowest bit of the tick counts in the checksum.
    constexpr int bits_to_sequence_end = 8 + 1 + 10;
    BitReader bits = open_bits(message).value();
    bits.get(bits_to_sequence_end);
    bits.get_number();
    const std::size_t bit = sizeof(flatbuffers::uoffset_t) * 2 * 8 + bits.position_bits();
    message[bit / 8] ^= std::byte{1} << bit % 8;
  };
  harness.run(30);
  EXPECT_EQ(client->stats().decode_errors, 1U);
  EXPECT_GT(client->received_world().tick(), harness.world().tick() - 8);
}

TEST(Replication, ACommandPausesThePlayClockForEveryone) {
  Harness harness(endless_room(tomb_level()), {.delay = 20ms});
  const Client& player = harness.join();
  const Client& watcher = harness.join({.spectate = true});
  ASSERT_TRUE(harness.all_play());
  EXPECT_FALSE(watcher->send(tomb::game().command(tomb::VotePause{})));
  EXPECT_FALSE(player->send(tomb::game().command(SetGod{})));
  ASSERT_TRUE(player->send(tomb::game().command(tomb::VotePause{})));
  harness.run(90);
  EXPECT_EQ(phase_of(watcher->world()), "Paused");
  EXPECT_EQ(watcher->focus(), player->self());
  EXPECT_EQ(player->world().now(), harness.world().now());
}

TEST(Replication, TheLeaderboardHoldsTheLeadersAndTheRestOnRequest) {
  RoomOptions room = endless_room(tomb_level());
  room.bots = {.count = 40, .brain = {.kind = BrainKind::Load}};
  Harness harness(room);
  harness.check_views = false;
  const Client& client = harness.join({.name = "Ada"});
  harness.run(150);
  const Leaderboard& board = client->leaderboard();
  EXPECT_EQ(board.player_count, 41);
  EXPECT_EQ(std::ssize(board.leaders), Leaderboard::max_leaders);
  EXPECT_EQ(board.own.value_or(Standing{}).name, "Ada");

  client->want_full_leaderboard(true);
  harness.run(600);
  ASSERT_EQ(board.leaders.size(), 41U);
  EXPECT_TRUE(std::ranges::is_sorted(board.leaders, std::greater{}, &Standing::points));
  EXPECT_GT(board.leaders[0].points, 0);
}

}  // namespace
}  // namespace mastaba::test
