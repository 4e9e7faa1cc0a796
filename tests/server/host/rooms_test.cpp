#include <gmock/gmock.h>

#include "mastaba/sim/actor.hpp"
#include "net/protocol/invitation.hpp"
#include "tests/support/harness/harness.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

RoomOptions quiet_room(RoomOptions room = {}) {
  room.rotation = {round_on(tomb_level("arena", true))};
  room.endless = true;
  return room;
}

// The room that it ends up in, or why in none.
std::string destination_of(Harness& harness, const SessionOptions& options) {
  harness.check_views = false;
  const Client& client = harness.join(options);
  EXPECT_TRUE(
      harness.run_until([&] { return client.playing() || client->status().state == SessionState::Failed; }));
  for (const RoomReport& room : harness.server->reports()) {
    for (const PlayerReport& player : room.players) {
      if (player.link && player.link->address == client.address) return room.name;
    }
  }
  return client->status().message;
}

TEST(Rooms, WhoeverNamesNoneIsPlacedInTheFirstListedWithSpace) {
  Harness harness(quiet_room({.max_players = 1}));
  harness.server->add_room(quiet_room({.name = "hidden", .unlisted = true}));
  harness.server->add_room(quiet_room({.name = "locked", .max_players = 1, .password = "sesame"}));
  harness.server->add_room(quiet_room({.name = "second", .max_players = 1}));

  EXPECT_EQ(destination_of(harness, {.room = ""}), "main");
  EXPECT_EQ(destination_of(harness, {.name = "Ada", .room = ""}), "second");
  EXPECT_EQ(destination_of(harness, {.room = ""}), "the server asks for a password");
  EXPECT_EQ(destination_of(harness, {.room = "", .password = "sesame"}), "locked");
  EXPECT_EQ(destination_of(harness, {.room = ""}), "the room is full (players: 1 of 1)");
  EXPECT_EQ(destination_of(harness, {.room = " Hidden "}), "hidden");
  harness.clients[0]->leave();
  harness.run(10);
  EXPECT_EQ(destination_of(harness, {.name = "Ada", .room = ""}), "second")
      << "a seat comes before any free place";
}

TEST(Rooms, ARoomsPasswordReplacesTheServers) {
  Harness harness(quiet_room(), {}, {.password = "server"});
  harness.server->add_room(quiet_room({.name = "withown", .password = "own"}));
  harness.server->add_room(quiet_room({.name = "with", .password = ""}));
  EXPECT_EQ(destination_of(harness, {.room = "withown", .password = "server"}), "the password is wrong");
  EXPECT_EQ(destination_of(harness, {.room = "withown", .password = "own"}), "withown");
  EXPECT_EQ(destination_of(harness, {.room = "with"}), "with");
  EXPECT_EQ(destination_of(harness, {.room = "nowhere"}), "the server asks for a password");
}

TEST(Rooms, BotsFillARoomOnlyWhileSomeoneIsThereAndAnEmptyOneSleeps) {
  Harness harness(quiet_room({.bot_fill = 4, .empty_ticks_to_sleep = 30}));
  const auto heroes = [&] {
    harness.run(60);
    return harness.server->report(harness.room()).players.size();
  };
  EXPECT_EQ(heroes(), 0U);
  EXPECT_EQ(harness.world().tick(), 30);
  harness.join({.name = "Bot 4"});
  EXPECT_EQ(heroes(), 4U);
  harness.join();
  EXPECT_EQ(heroes(), 4U);
  EXPECT_EQ(harness.room().bots(), 2);
  for (const Client& client : harness.clients) client->leave();
  EXPECT_EQ(heroes(), 0U);
  const Tick asleep_at = harness.world().tick();
  harness.run(60);
  EXPECT_EQ(harness.world().tick(), asleep_at);
}

void throw_after_a_second(ServerContext world) {
  if (world.tick() == ticks_per_second) throw std::logic_error("a bug");
}

TEST(Rooms, OneWhoseRulesThrowIsClosedAndTheOthersGoOn) {
  GameDefinition definition = tomb::game().definition();
  definition.systems.emplace_back(throw_after_a_second);
  const Game buggy(definition);
  Harness harness(quiet_room());
  harness.server->add_room({.name = "buggy", .rotation = {round_on(tomb_level(), {}, &buggy)}});
  std::vector<RoomNews> news;
  harness.server->on_room_news([&](const RoomNews& item) { news.push_back(item); });
  EXPECT_EQ(destination_of(harness, {.room = "buggy"}), "buggy");
  EXPECT_EQ(destination_of(harness, {}), "main");
  harness.run(2 * ticks_per_second);

  EXPECT_EQ(harness.clients[0]->status().message, "the room was closed after an error in the game's rules");
  EXPECT_TRUE(harness.clients[1].playing());
  EXPECT_EQ(harness.server->stats().failed_rooms, 1U);
  ASSERT_EQ(news.size(), 1U);
  EXPECT_EQ(news[0].cause, "a bug");
}

void throw_at_once(ServerActor /*match*/) { throw std::logic_error("a bug"); }

TEST(Rooms, RulesThatThrowAsAPlayerOpensOneOnlyTurnThatPlayerAway) {
  GameDefinition definition = tomb::game().definition();
  const State broken{.name = "Broken", .enter = throw_at_once};
  Archetype match = *definition.match;
  match.states.insert(match.states.begin(), &broken);
  std::ranges::replace(definition.archetypes, definition.match, &match);
  definition.match = &match;
  const Game buggy(definition);
  Harness harness(quiet_room());
  harness.server->allow_player_rooms({1, {.rotation = {round_on(tomb_level(), {}, &buggy)}}});
  EXPECT_EQ(destination_of(harness, {.room = new_private_room_name(), .map_to_open = ""}),
            R"(the game's rules fail on that map: "a bug")");
  EXPECT_EQ(harness.server->census().rooms, 1);
  EXPECT_EQ(destination_of(harness, {}), "main");
}

TEST(Rooms, AServerHoldsAThousand) {
  RoomOptions room = quiet_room();
  room.rotation[0].prepared = std::make_shared<const PreparedStage>(room.rotation[0].stage);
  const BotSupport no_bots;
  RoomTable rooms(no_bots, Pseudonyms({}));
  rooms.player_rooms = {10, room};
  for (int count = 0; count < 1000; ++count) {
    room.name = std::to_string(count);
    rooms.add(room);
  }
  room.name = "one more";
  EXPECT_THAT([&] { rooms.add(room); },
              testing::ThrowsMessage<InputError>("a server holds at most 1000 rooms"));
  const auto opened =
      rooms.open_for({.player = PlayerId{1, 1}, .room = new_private_room_name(), .map_to_open = ""}, {});
  EXPECT_EQ(std::get<Refusal>(opened).reason, wire::Reason::Full);
}

TEST(Rooms, OnlyAdmittedClientsFillTheServer) {
  Harness harness(quiet_room(), {}, {.max_clients = 2});
  for (int i = 0; i < 3; ++i) harness.join();
  harness.run(ticks_per_second);
  EXPECT_EQ(std::ranges::count_if(harness.clients, &Client::playing), 2);
}

TEST(Rooms, APlayerOpensAPrivateOneWhereThatIsAllowed) {
  Harness harness(quiet_room());
  const std::string name = new_private_room_name();
  EXPECT_EQ(destination_of(harness, {.room = name, .map_to_open = ""}),
            "this server does not let players open rooms");
  RoomOptions model{.rotation = {round_on(tomb_level()), round_on(tomb_level("training"))},
                    .unlisted = true,
                    .empty_ticks_to_sleep = 1};
  harness.server->allow_player_rooms({1, model});
  EXPECT_EQ(destination_of(harness, {.room = name, .map_to_open = "../x.tmx"}),
            "this server opens rooms only on: arena, training");
  EXPECT_THAT(destination_of(harness, {.room = "duel", .map_to_open = ""}),
              testing::HasSubstr("random name"));
  EXPECT_THAT(destination_of(harness, {.room = name, .spectate = true, .map_to_open = ""}),
              testing::HasSubstr("only a player"));

  const std::string known_as = Pseudonyms(harness.access.secret).private_name(name);
  EXPECT_EQ(destination_of(harness, {.room = name, .map_to_open = "Training"}), known_as);
  Client& host = harness.clients.back();
  EXPECT_EQ(host->stage()->level().name, "training");
  EXPECT_EQ(destination_of(harness, {.room = name}), known_as);
  EXPECT_THAT(destination_of(harness, {.room = new_private_room_name(), .map_to_open = ""}),
              testing::HasSubstr("no space"));
  for (Client& client : harness.clients) client->leave();
  harness.run(60);
  harness.clients.clear();
  harness.server->close_room("main");
  harness.run(RoomTable::empty_ticks_to_close_player_room - 120);
  EXPECT_NE(harness.server->room(known_as), nullptr);
  harness.run(120);
  EXPECT_EQ(harness.server->room(known_as), nullptr);
}

TEST(Rooms, OneAddressOpensOnlyTwo) {
  const BotSupport no_bots;
  RoomTable rooms(no_bots, Pseudonyms({}));
  rooms.player_rooms = {10, quiet_room()};
  const auto opens = [&](std::uint8_t host) {
    return std::holds_alternative<HostedRoom*>(
        rooms.open_for({.player = PlayerId{1, 1}, .room = new_private_room_name(), .map_to_open = ""},
                       Address::ipv4({127, 0, 0, host}, 1)));
  };
  EXPECT_THAT((std::array{opens(1), opens(1), opens(1), opens(2)}),
              testing::ElementsAre(true, true, false, true));
}

TEST(Rooms, TheGatewayIsReportedOnce) {
  Harness harness(quiet_room());
  harness.access.gateway = harness.join().address;
  harness.restart_server();
  harness.join();
  ASSERT_TRUE(harness.all_play());
  EXPECT_THAT(harness.log, testing::Contains(testing::HasSubstr("may hide players' addresses")).Times(1));
  const ListenLimits limits{.gateway = Address::ipv4({192, 0, 2, 1}, 0)};
  EXPECT_TRUE(limits.admits(Address::ipv4({192, 0, 2, 1}, 5), 100, 100));
  EXPECT_FALSE(limits.admits(Address::ipv4({192, 0, 2, 2}, 5), 100, 100));
}

TEST(Rooms, PingAndLossAreReported) {
  Harness harness(quiet_room(), LinkConditions::from_flags(150, 0, 20));
  harness.join();
  harness.run(20 * ticks_per_second);
  const LinkReport link = harness.server->reports().at(0).players.at(0).link.value();
  EXPECT_NEAR(link.round_trip_ms, 160, 25);
  EXPECT_NEAR(link.loss, 0.2, 0.13);
}

TEST(Invitations, OneIsFoundInAPastedMessageAndACutOneIsRefused) {
  const Invitation invitation{"[2001:db8::7]:27600", new_private_room_name(), random_key()};
  const std::string text = invitation.text();
  EXPECT_EQ(Invitation::find_in(text), invitation);
  EXPECT_EQ(Invitation::find_in("join me: <M" + text.substr(1) + ">.\r\n"), invitation);
  EXPECT_EQ(Invitation::find_in("example.org:27600"), std::nullopt);
  for (std::size_t length = std::size("mastaba:/"); length < text.size(); ++length)
    EXPECT_THROW(Invitation::find_in(text.substr(0, length)), InputError) << length;
}

}  // namespace
}  // namespace mastaba::test
