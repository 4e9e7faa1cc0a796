#include <gmock/gmock.h>

#include "mastaba/sim/step.hpp"
#include "net/protocol/message.hpp"
#include "sim/players.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/rules/commands/commands.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

std::string failure_of(Harness& harness, const Client& client) {
  EXPECT_TRUE(harness.run_until([&] { return client->status().state == SessionState::Failed; }));
  return client->status().message;
}

int count_players(const WorldState& world) {
  int count = 0;
  world.each<Player>([&](EntityId /*hero*/, const Player& /*player*/) { ++count; });
  return count;
}

TEST(Refusals, EachNamesItsCause) {
  Harness harness(
      {.rotation = {round_on(tomb_level())}, .endless = true, .max_players = 1, .max_spectators = 0},
      {.delay = 30ms, .loss = 0.1});
  harness.join();
  ASSERT_TRUE(harness.all_play());
  EXPECT_EQ(failure_of(harness, harness.join()), "the room is full (players: 1 of 1)");
  EXPECT_EQ(failure_of(harness, harness.join({.spectate = true})), "watching is turned off in this room");
  EXPECT_EQ(failure_of(harness, harness.join({.room = "cellar\n"})),
            R"(the server has no room named "cellar\n")");

  GameDefinition other = tomb::game().definition();
  other.name = "pong";
  const Game pong(other);
  EXPECT_EQ(failure_of(harness, harness.join({}, &pong)),
            R"(the server runs the game "tomb", and the client is for "pong")");
  harness.clients.pop_back();

  const Client& future = harness.join();
  future.transport->edit_outgoing = [](std::vector<std::byte>& message) {
    MessageWriter writer;
    const Bytes hello = writer.finish(wire::Type::Hello, wire::CreateGreeting(writer.builder(), 99));
    message.assign(hello.begin(), hello.end());
  };
  EXPECT_EQ(failure_of(harness, future),
            "the server speaks protocol version 2 and the client version 99: update the server");
  EXPECT_EQ(harness.server->stats().refused_clients, 5U);
}

TEST(Refusals, AServerThatIsNotThereIsNamed) {
  Harness harness(endless_room(tomb_level()));
  harness.network.vanish(harness.address);
  EXPECT_EQ(failure_of(harness, harness.join()), "no answer from " + harness.address.text());
}

// Sends them as a client's first commands, whatever they are.
void inject_commands(const Client& client, std::uint32_t epoch, const std::vector<WorldCommand>& commands) {
  static const Codebook codebook(GameDescription::of(tomb::game(), Tuning(tomb::game())));
  const Tick tick = client->received_world().tick();
  BitWriter bits;
  serialize(bits, InputsHeader{.epoch = static_cast<std::uint8_t>(epoch), .newest_tick = tick});
  for (const WorldCommand& command : commands) {
    bits.put_flag(true);
    if (&command == commands.data()) bits.put(1, command_sequence_wire_bits);
    serialize(bits, TickCommand{tick, command}, codebook.commands(), tick);
  }
  bits.put(0, 2);  // the ends of both lists
  MessageWriter writer;
  client.transport->inject(writer.finish(wire::Type::Inputs, bits));
}

TEST(Guards, MalformedAndForbiddenMessagesAreCountedAndDropped) {
  Harness harness(endless_room(tomb_level("arena", true)));
  const Client& client = harness.join();
  ASSERT_TRUE(harness.all_play());
  const std::uint32_t epoch = harness.room().epoch();
  const WorldCommand vote = tomb::game().command(tomb::VotePause{true});
  inject_commands(client, epoch,
                  {tomb::game().command(SetPaused{}),
                   tomb::game().command(Leave{}),
                   {.payload = Payload::of(tomb::Input{})}});
  for (int type = 0; type < 20; ++type)
    client.transport->inject(std::vector(12, static_cast<std::byte>(type)));
  harness.run(30);
  EXPECT_EQ(harness.server->stats().malformed_messages, 23U);
  EXPECT_EQ(phase_of(harness.world()), "Playing");

  inject_commands(client, epoch, std::vector(200, vote));
  harness.run(30);
  EXPECT_EQ(phase_of(harness.world()), "Paused");
  EXPECT_EQ(harness.server->stats().dropped_commands, 1U);
  EXPECT_EQ(cursor_of(harness.world(), client->self()).applied, 3 + max_commands_in_flight);
}

TEST(Guards, ACommandFromTheLastMatchIsIgnoredAndALevelIsSentOnce) {
  Harness harness(endless_room(tomb_level()));
  const Client& client = harness.join();
  ASSERT_TRUE(harness.all_play());
  MessageWriter writer;
  const std::uint32_t epoch = harness.room().epoch();
  inject_commands(client, epoch - 1, {tomb::game().command(tomb::VotePause{true})});
  for (int i = 0; i < 3; ++i)
    client.transport->inject(
        writer.finish(wire::Type::LevelRequest, wire::CreateLevelRequest(writer.builder(), epoch)));
  harness.run(30);
  EXPECT_EQ(phase_of(harness.world()), "Playing");
  EXPECT_EQ(harness.server->stats().malformed_messages, 2U);
}

TEST(Guards, OneWhoNeverSaysHelloIsSentAwayAfterTwentySeconds) {
  Harness harness(endless_room(tomb_level("arena", true)));
  const auto wire = harness.network.client();
  SecureClient mute(*wire, {});
  mute.connect(harness.address);
  harness.tick_server = [&](Time now) {
    harness.server->tick(now);
    mute.service(now);
    while (mute.poll()) continue;
    mute.flush();
  };
  harness.run(19 * ticks_per_second);
  EXPECT_EQ(harness.server->connections(), 1U);
  harness.run(3 * ticks_per_second);
  EXPECT_EQ(harness.server->connections(), 0U);
}

TEST(Guards, OneWhoNeverLoadsTheLevelLosesItsSeatAfterAMinute) {
  Harness harness(endless_room(heavy_level(1)));
  harness.keep_past = false;
  const Client& client = harness.join();
  client.transport->edit_outgoing = [](std::vector<std::byte>& message) {
    if (type_of(message) != wire::Type::Hello) message.clear();
  };
  harness.run(59 * ticks_per_second);
  EXPECT_EQ(harness.room().seats(), 1U);
  EXPECT_EQ(failure_of(harness, client), "joining took too long");
  harness.run(1);
  EXPECT_EQ(harness.room().seats(), 0U);
}

TEST(Guards, ClientsCannotFloodTheLog) {
  Harness harness(endless_room(tomb_level()));
  for (int i = 0; i < 600; ++i) {
    EXPECT_THAT(failure_of(harness, harness.join({.room = "\x1b[2J"})), HasSubstr("no room"));
    harness.run(1);
    harness.clients.clear();
  }
  EXPECT_LE(harness.log.size(), 210 + 6 * harness.server->stats().ticks / ticks_per_second);
  EXPECT_THAT(harness.log, testing::Contains(HasSubstr("left out of the log")));
  EXPECT_THAT(harness.log, testing::Each(testing::Not(HasSubstr("\x1b"))));
}

TEST(OtherRules, PlayByNameWithoutPredictionAndAreToldToUpdate) {
  GameDefinition older = tomb::game().definition();
  older.rules_revision = 0;
  std::ranges::reverse(older.archetypes);
  std::ranges::reverse(older.events);
  older.commands.clear();
  const Game game(older);
  Harness harness(endless_room(tomb_level()), {.delay = 50ms});
  Client& client = harness.join({}, &game);
  client.input = [] { return Payload::of(tomb::Input{.stick_x = 9}); };
  harness.run(120);

  ASSERT_TRUE(client.playing());
  EXPECT_THAT(client->status().message, HasSubstr("update"));
  EXPECT_LT(client->world().tick(), harness.world().tick());
  EXPECT_EQ(harness.world().get<tomb::Input>(client->self()).stick_x, 9);
  const WorldState& truth = harness.world_at(client->world().tick());
  EXPECT_GT(client->world().entity_count(), 4U);
  client->world().each<>([&](EntityId entity) {
    EXPECT_EQ(archetype_of(client->world(), entity).name, archetype_of(truth, entity).name);
    EXPECT_EQ(state_of(client->world(), entity).name, state_of(truth, entity).name);
  });
}

TEST(Resume, APlayerWhoDropsTurnsNeutralAndComesBackToItsHero) {
  Harness harness(endless_room(tomb_level("arena", true)), {.delay = 30ms});
  Client& client = harness.join();
  client.input = [] { return Payload::of(tomb::Input{.stick_x = 15}); };
  harness.run(120);
  const EntityId hero = client->self();
  ASSERT_EQ(harness.world().get<tomb::Input>(hero).stick_x, 15);

  harness.network.vanish(client.address);
  harness.run(15 + 2);  // 250 ms, after what was already on its way
  EXPECT_EQ(harness.world().get<tomb::Input>(hero).stick_x, 0);
  harness.run(30 * ticks_per_second);
  EXPECT_EQ(client->status().state, SessionState::Reconnecting);
  EXPECT_FALSE(harness.world().get<Player>(hero).connected);

  harness.network.reset_conditions(client.address);
  ASSERT_TRUE(harness.all_play(2));
  EXPECT_EQ(client->self(), hero);
  EXPECT_TRUE(harness.world().get<Player>(hero).connected);
  EXPECT_EQ(client->stats().resumed, 1U);
}

TEST(Resume, FromANewAddressWhileTheOldConnectionLives) {
  Harness harness({.rotation = {round_on(tomb_level())}, .endless = true, .max_players = 1}, {.delay = 30ms});
  const Client& first = harness.join({.name = "Ada"});
  ASSERT_TRUE(harness.all_play());
  const EntityId hero = first->self();
  const Client& second = harness.join({.name = "Ada"});
  EXPECT_THAT(failure_of(harness, first), HasSubstr("somewhere else"));
  harness.run(30);
  EXPECT_EQ(second->self(), hero);
  EXPECT_EQ(count_players(harness.world()), 1);
}

// The Hello of a connection that was given up may still arrive, after that of the next.
TEST(Resume, AClientIsNotShutOutByItsOwnLateHello) {
  for (int outage_ticks = 70; outage_ticks < 130; outage_ticks += 7) {
    Harness harness(endless_room(tomb_level("arena", true)), {.delay = 10ms});
    Client& client = harness.join();
    bool greeted = false;
    client.transport->edit_outgoing = [&](const std::vector<std::byte>& /*hello*/) {
      if (!greeted) harness.network.vanish(client.address);
      greeted = true;
    };
    ASSERT_TRUE(harness.run_until([&] { return greeted; }));
    harness.run(outage_ticks);
    harness.network.reset_conditions(client.address);
    harness.run(2 * ticks_per_second);
    EXPECT_TRUE(client.playing()) << outage_ticks << ": " << client->status().message;
  }
}

TEST(Resume, AHeroWaitsAMinuteButOneWhoQuitsGoesAtOnce) {
  Harness harness(endless_room(tomb_level("arena", true)));
  const Client& quitter = harness.join();
  Client& dropper = harness.join();
  ASSERT_TRUE(harness.all_play());
  quitter->leave();
  harness.run(3);
  EXPECT_EQ(count_players(harness.world()), 1);

  dropper.frame_ticks = 0;
  ASSERT_TRUE(harness.run_until([&] { return harness.server->connections() == 0; }));
  harness.run(59 * ticks_per_second);
  EXPECT_EQ(count_players(harness.world()), 1);
  harness.run(2 * ticks_per_second);
  EXPECT_EQ(count_players(harness.world()), 0);
  EXPECT_EQ(harness.room().seats(), 0U);
}

TEST(Resume, ClientsAreToldOfAShutdownAndRejoinANewServerAfterOneOrACrash) {
  Harness harness(endless_room(tomb_level()), {.delay = 30ms});
  const Client& client = harness.join();
  harness.run(600);
  harness.restart_server();
  harness.run(2 * ticks_per_second);
  EXPECT_TRUE(client.playing());
  EXPECT_LT(client->received_world().tick(), 600);

  harness.server->shut_down();
  harness.run(10);
  EXPECT_EQ(client->status().message, "the server has shut down");
  harness.restart_server();
  EXPECT_TRUE(harness.all_play(2));
  EXPECT_EQ(client->stats().decode_errors, 0U);
}

TEST(Levels, AreDownloadedOnceOverABadLinkAndCachedByHash) {
  const TempFolder cache;
  const std::filesystem::path folder = cache / "levels";
  const auto downloads = [&](const Level& level) {
    Harness harness(endless_room(level), {.delay = 100ms, .loss = 0.15});
    const Client& client = harness.join({.stages = std::make_shared<StageCache>(tomb::game(), folder)});
    EXPECT_TRUE(harness.all_play(60));
    EXPECT_TRUE(client->stage() && client->stage()->level() == level);
    return client->status().download_total_bytes > 50'000 && client->status().downloaded_bytes > 0;
  };
  EXPECT_FALSE(downloads(tomb_level()));
  EXPECT_TRUE(downloads(heavy_level(1)));
  EXPECT_FALSE(downloads(heavy_level(1)));
  EXPECT_TRUE(downloads(heavy_level(2)));
  Level climbing = heavy_level(1);
  climbing.name = "../" + std::string(200, 'x');
  EXPECT_TRUE(downloads(climbing));
  EXPECT_EQ(std::filesystem::remove_all(folder), 1U + 3);
}

TEST(Levels, RotateWithTheirTuningAndEveryoneRejoins) {
  const std::map<std::string, std::int64_t> brief{
      {"arena.time_limit_ticks", 120}, {"match.countdown_ticks", 10}, {"match.results_ticks", 10}};
  const RoomOptions room{.rotation = {round_on(tomb_level(), brief), round_on(heavy_level(1), brief)},
                         .bots = {.count = 1}};
  Harness harness(room, {.delay = 40ms, .loss = 0.05});
  const auto stages = std::make_shared<StageCache>(tomb::game());
  const Client& client = harness.join({.name = "Ada", .stages = stages});
  for (std::uint32_t epoch = 2; epoch <= 4; ++epoch) {
    ASSERT_TRUE(harness.run_until([&] { return harness.room().epoch() == epoch; }));
    const Stage& stage = *harness.room().stage();
    ASSERT_TRUE(
        harness.run_until([&] { return client.playing() && client->stage()->level() == stage.level(); }));
    EXPECT_TRUE(client->stage()->tuning() == stage.tuning());
    EXPECT_EQ(harness.world().get<Player>(client->self()).name.view(), "Ada");
    EXPECT_EQ(count_players(harness.world()), 2);
  }
  const Client& late = harness.join({.stages = stages});
  ASSERT_TRUE(harness.all_play());
  EXPECT_EQ(late->stage(), client->stage());
  EXPECT_EQ(client->stats().decode_errors + harness.server->stats().malformed_messages, 0U);
}

TEST(Guards, AMessageOfEachTypeThatIsCutShortIsCountedAndChangesNothing) {
  Harness harness(endless_room(tomb_level("arena", true)));
  const Client& client = harness.join();
  ASSERT_TRUE(harness.all_play());
  for (int type = 0; type <= static_cast<int>(wire::Type::MAX) + 1; ++type) {
    const std::uint64_t before = harness.server->stats().malformed_messages;
    client.transport->inject(std::array{static_cast<std::byte>(type)});
    harness.run(4);
    EXPECT_EQ(harness.server->stats().malformed_messages, before + 1) << type;
  }
  EXPECT_TRUE(client.playing());
}

TEST(Guards, AHelloThatIsCutShortHarmsNobody) {
  Harness harness(endless_room(tomb_level("arena", true)));
  harness.check_views = false;
  const Client& ada = harness.join();
  for (std::size_t kept_bytes = 1; kept_bytes < 200; kept_bytes += 11) {
    Client& other = harness.join();
    other.transport->edit_outgoing = [kept_bytes](std::vector<std::byte>& message) {
      if (type_of(message) == wire::Type::Hello) message.resize(std::min(kept_bytes, message.size() - 8));
    };
    harness.run(12);
    other.frame_ticks = 0;
  }
  EXPECT_TRUE(ada.playing());
  EXPECT_EQ(harness.room().seats(), 1U);
  EXPECT_GE(harness.server->stats().malformed_messages, 19U);
}

}  // namespace
}  // namespace mastaba::test
