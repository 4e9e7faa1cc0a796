#include "net/protocol/message.hpp"
#include "tests/shared/net/session/action/brawl.hpp"

namespace mastaba::test::brawl {
namespace {

// Sends the numbers from one up, and knows what the server's tally must come to.
struct Counter {
  explicit Counter(Brawl& in) : brawl(in), client(in.join()) {}

  void send() {
    if (client->send(brawl.game.command(Count{expected.count + 1}))) expected.add(expected.count + 1);
  }
  void send_for(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      if (tick % 4 == 0) send();
      brawl.harness.tick();
    }
  }
  const Tally& settled() {
    EXPECT_TRUE(brawl.harness.all_play());
    brawl.harness.run(2 * ticks_per_second);
    return brawl.harness.world().get<Tally>(client->self());
  }
  // As after a crash whose recording ends there.
  void recover_from(const Checkpoint& checkpoint) {
    brawl.harness.check_views = false;
    brawl.harness.prepare_room = [checkpoint](RoomOptions& room) { room.startup.resumed = checkpoint; };
    brawl.harness.restart_server();
  }

  Brawl& brawl;
  Client& client;
  Tally expected;
};

TEST(PredictedCommands, ShowInTheFrameThatSamplesThemAndNeverFlicker) {
  Brawl brawl(definition());
  Counter counter(brawl);
  int samples = 0;
  counter.client.input = [&] {
    ++samples;
    if (samples % 4 == 0) counter.send();
    return Payload::of(Stick{});
  };
  for (int frame = 0; frame < 400; ++frame) {
    brawl.harness.tick();
    ASSERT_EQ(counter.client->drawn_world(counter.client.now).get<Tally>(counter.client->self()).digest,
              counter.expected.digest);
  }
  EXPECT_GT(counter.expected.count, 90);
}

TEST(PredictedCommands, ApplyInOrderWithTheInputs) {
  Brawl brawl(definition(), LinkConditions::from_flags(150, 0, 0));
  Counter counter(brawl);
  int samples = 0;
  counter.client.input = [&] {
    ++samples;
    if (samples == 6) counter.send();
    return Payload::of(Stick{.fire = samples <= 10});
  };
  EXPECT_EQ(counter.settled().darts_at_last, 5);
}

TEST(PredictedCommands, ApplyOnceAcrossAReconnect) {
  for (const auto direction :
       {SimulatedNetwork::Direction::Outgoing, SimulatedNetwork::Direction::Incoming}) {
    Brawl brawl(definition());
    Counter counter(brawl);
    counter.send_for(30);
    brawl.harness.network.set_conditions(counter.client.address, direction, {.loss = 1});
    counter.send_for(40);
    brawl.harness.network.vanish(counter.client.address);
    counter.send_for(90);
    ASSERT_TRUE(brawl.harness.run_until([&] { return brawl.harness.server->connections() == 0; }));
    brawl.harness.network.reset_conditions(counter.client.address);
    EXPECT_EQ(counter.settled().digest, counter.expected.digest);
    EXPECT_EQ(counter.client->stats().resumed, 1U);
  }
}

TEST(PredictedCommands, ApplyOnceAcrossACrashThatLosesAcknowledgedOnes) {
  Brawl brawl(definition());
  Counter counter(brawl);
  counter.send_for(40);
  const Checkpoint recorded = brawl.harness.room().checkpoint();
  counter.send_for(60);
  counter.recover_from(recorded);
  counter.send_for(60);
  EXPECT_EQ(counter.settled().digest, counter.expected.digest);
  EXPECT_GT(counter.expected.count, 30);
}

TEST(PredictedCommands, ApplyOnceAcrossNewTuning) {
  Brawl brawl(definition());
  Counter counter(brawl);
  counter.send_for(40);
  brawl.harness.server->retune(brawl.harness.room(), brawl.harness.room().options().rotation[0]);
  counter.send_for(60);
  EXPECT_EQ(counter.settled().digest, counter.expected.digest);
}

TEST(PredictedCommands, AreToldOfOnceThoughTheyAreSentAgainInANewEpoch) {
  Brawl brawl(definition());
  Counter counter(brawl);
  counter.send_for(2);
  brawl.harness.server->retune(brawl.harness.room(), brawl.harness.room().options().rotation[0]);
  EXPECT_EQ(counter.settled().count, 1);
  EXPECT_EQ(brawl.times_told<Shout>(counter.client), 1);
}

TEST(PredictedCommands, AreNotRepeatedIntoASaveThatAnAdminLoads) {
  Brawl brawl(definition());
  Counter counter(brawl);
  const Checkpoint save = brawl.harness.room().checkpoint();
  counter.send_for(40);
  EXPECT_EQ(counter.settled().count, 10);
  brawl.harness.check_views = false;
  brawl.harness.server->load(brawl.harness.room(), save, nullptr);
  brawl.harness.run(30);
  EXPECT_EQ(counter.settled().count, 0);
  counter.send();
  EXPECT_EQ(counter.settled().count, 1);
}

TEST(PredictedCommands, DoNotFollowThePlayerIntoTheNextMatch) {
  Brawl brawl(definition());
  Counter counter(brawl);
  counter.send();
  brawl.arrange([](ServerContext world) { world.progress().wants_next_level = true; });
  brawl.harness.run(30);
  EXPECT_EQ(counter.settled().count, 0);
}

TEST(PredictedCommands, AreRefusedPastTheirRateAndNeverQueueUp) {
  Brawl brawl(definition());
  Counter counter(brawl);
  for (int tick = 0; tick < 5 * ticks_per_second; ++tick) {
    counter.send();
    brawl.harness.tick();
  }
  EXPECT_NEAR(counter.expected.count, command_burst + 5 * commands_per_second, 3);
  EXPECT_GT(brawl.harness.world().get<Tally>(counter.client->self()).count, counter.expected.count - 10);
  EXPECT_EQ(brawl.harness.server->stats().dropped_commands, 0U);
}

TEST(Inputs, AreRoundedAlikeOnBothSides) {
  Brawl brawl(definition(), LinkConditions::from_flags(150, 0, 0));
  Client& client = brawl.join();
  const std::uint64_t corrections = client->stats().corrections;
  client.input = [] { return Payload::of(Stick{{0.3_fx, 0}}); };
  brawl.harness.run(60);
  EXPECT_EQ(brawl.harness.world().get<Stick>(client->self()).walk.x, 0.25_fx);
  EXPECT_EQ(client->stats().corrections, corrections);
}

TEST(Inputs, AreRepeatedOnlyUntilTheyAreAcknowledged) {
  Brawl brawl(definition(), LinkConditions::from_flags(50, 0, 0));
  Client& client = brawl.join();
  const WordLayout layout(brawl.game.input(), Detail::Rough);
  int most = 0;
  client.transport->edit_outgoing = [&](std::vector<std::byte>& message) {
    if (type_of(message) != wire::Type::Inputs) return;
    BitReader bits = open_bits(message).value();
    InputsHeader header;
    serialize(bits, header);
    bits.get_flag();
    int count = 0;
    for (TickInput input; bits.get_flag(); ++count) serialize(bits, input, input, layout);
    most = std::max(most, count);
  };
  brawl.harness.run(60);
  EXPECT_THAT(most, testing::AllOf(testing::Ge(3), testing::Le(7)));
}

}  // namespace
}  // namespace mastaba::test::brawl
