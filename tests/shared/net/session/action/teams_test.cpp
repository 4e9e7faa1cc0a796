#include "tests/shared/net/session/action/brawl.hpp"

namespace mastaba::test::brawl {
namespace {

using testing::ElementsAre;

std::vector<int> team_sizes(const WorldState& world) {
  return {teams::player_count(world, 0), teams::player_count(world, 1)};
}

std::vector<ChatLine> chat_of(const Client& client) {
  std::vector<ChatLine> lines;
  client->take_chat(lines);
  return lines;
}

TEST(Teams, FillEvenlyRefuseAFifthAndAreBalancedWhenOneEmpties) {
  Brawl brawl(team_definition(), {});
  std::vector<int> joined;
  for (int i = 0; i < 4; ++i) joined.push_back(teams::of(brawl.harness.world(), brawl.join()->self()));
  EXPECT_THAT(joined, ElementsAre(0, 1, 0, 1));
  const Client& fifth = brawl.harness.join({}, &brawl.game);
  brawl.harness.run(60);
  EXPECT_EQ(fifth->status().message, "the room is full (players: 4 of 4)");
  brawl.arrange(
      [&](ServerContext world) { EXPECT_FALSE(teams::move(world[brawl.harness.clients[0]->self()], 1)); });

  brawl.harness.clients[1]->leave();
  brawl.harness.run(10);
  EXPECT_THAT(team_sizes(brawl.harness.world()), ElementsAre(2, 1));
  brawl.harness.clients[3]->leave();
  brawl.harness.run(2 * ticks_per_second);
  EXPECT_THAT(team_sizes(brawl.harness.world()), ElementsAre(1, 1));
  EXPECT_EQ(brawl.harness.clients[2]->leaderboard().own.value_or(Standing{}).team, 1);
}

TEST(Teams, ThePlayersOfASaveMakeRoomForThoseWhoCome) {
  Brawl brawl(team_definition(), {});
  for (int i = 0; i < 4; ++i) brawl.join();
  const Checkpoint save = brawl.harness.room().checkpoint();
  for (Client& client : brawl.harness.clients) client->leave();
  brawl.harness.run(10);
  brawl.harness.server->load(brawl.harness.room(), save, nullptr);
  brawl.harness.check_views = false;
  for (int i = 0; i < 3; ++i) brawl.join();
  EXPECT_THAT(team_sizes(brawl.harness.world()), ElementsAre(2, 2));
}

TEST(Teams, ARoomAdmitsNoMoreThanTheSmallestModeOfItsRotation) {
  GameDefinition game = team_definition();
  game.modes.push_back({.name = "duel", .teams = {{"red", 1}, {"blue", 1}}});
  Brawl brawl(game, {});
  EXPECT_EQ(brawl.harness.room().places(), 4);
  RoomOptions options = brawl.harness.room().options();
  options.rotation.push_back({options.rotation[0].stage, ModeId{1}});
  brawl.harness.server->change_room(options);
  EXPECT_EQ(brawl.harness.room().places(), 2);
}

TEST(Teams, ANewcomerJoinsTheLosingOne) {
  Brawl brawl(team_definition(), {});
  brawl.arrange([](ServerContext world) {
    teams::add_score(world, 0, 2);
    EXPECT_THROW(teams::add_score(world, 2, 1), std::logic_error);
  });
  const Client& client = brawl.join();
  EXPECT_EQ(teams::of(client->world(), client->self()), 1);
  EXPECT_EQ(teams::score(client->world(), 0), 2);
}

TEST(Teams, PassToTheNextMatchWithWhatIsKeptAndNothingElse) {
  Brawl brawl(team_definition());
  const Client& first = brawl.join();
  const Client& second = brawl.join();
  const Client& leaver = brawl.join();
  brawl.arrange([&](ServerContext world) {
    teams::move(world[first->self()], 1);
    teams::move(world[second->self()], 0);
    teams::add_score(world, 1, 3);
    world[first->self()].get<Medals>().count = 7;
    world[first->self()].get<Tally>().count = 7;
  });
  leaver->leave();
  brawl.harness.run(60);
  brawl.arrange([](ServerContext world) { world.progress().wants_next_level = true; });
  brawl.harness.run(90);
  const WorldState& world = brawl.harness.world();
  EXPECT_THAT(team_sizes(world), ElementsAre(1, 1));
  EXPECT_EQ(teams::of(world, first->self()), 1);
  EXPECT_EQ(teams::score(world, 1), 0);
  EXPECT_EQ(world.get<Medals>(first->self()).count, 7);
  EXPECT_EQ(world.get<Tally>(first->self()).count, 0);
  EXPECT_EQ(world.get<Medals>(match_entity).count, 2);
  EXPECT_TRUE(world.get<Player>(first->self()).connected);
  EXPECT_EQ(first->stats().resumed, 0U);
}

TEST(Secrets, ComponentsEntitiesEventsAndChatOfATeamReachOnlyThatTeam) {
  for (const Archetype* player : {&fighter, &shared_fighter}) {
    Brawl brawl(team_definition(*player));
    const Client& speaker = brawl.join();
    const Client& enemy = brawl.join();
    const Client& ally = brawl.join();
    const Client& spectator = brawl.harness.join({.spectate = true}, &brawl.game);
    ASSERT_TRUE(brawl.harness.all_play());
    speaker->send(brawl.game.command(Whisper{42}));
    speaker->say("go left", /*to_team=*/true);
    spectator->say("psst", /*to_team=*/true);
    brawl.harness.run(2 * ticks_per_second);
    for (const Client* insider : {&speaker, &ally}) {
      EXPECT_EQ((*insider)->received_world().get<Plan>(speaker->self()).code, 42);
      EXPECT_EQ(all_of((*insider)->received_world(), flag).size(), 1U);
      EXPECT_EQ(brawl.times_told<Whisper>(*insider), 1);
      EXPECT_EQ(all_of((*insider)->received_world(), pole).size(), 1U);
      EXPECT_THAT(chat_of(*insider),
                  ElementsAre(ChatLine{.name = "Guest 1", .text = "go left", .team = true}));
    }
    for (const Client* outsider : {&enemy, &spectator}) {
      ASSERT_TRUE((*outsider)->received_world().alive(speaker->self()));
      EXPECT_FALSE((*outsider)->received_world().has<Plan>(speaker->self()));
      EXPECT_TRUE(all_of((*outsider)->received_world(), flag).empty());
      EXPECT_TRUE(all_of((*outsider)->received_world(), pole).empty());
      EXPECT_TRUE(outsider->events.empty());
    }
    EXPECT_TRUE(chat_of(enemy).empty());
    EXPECT_THAT(chat_of(spectator), ElementsAre(ChatLine{"server", "that was not sent: you are on no team"}));
  }
}

TEST(Secrets, TurnWatchingOffUnlessTheRoomTurnsItOn) {
  Brawl brawl(team_definition(), {});
  RoomOptions options = brawl.harness.room().options();
  options.max_spectators.reset();
  brawl.harness.server->change_room(options);
  const Client& spectator = brawl.harness.join({.spectate = true}, &brawl.game);
  brawl.harness.run(60);
  EXPECT_EQ(spectator->status().message, "watching is turned off in this room");
  EXPECT_EQ(endless_room(tomb_level()).spectator_places(), 32);
}

TEST(Visibility, AnEnemyBehindAWallIsNotSentNorAreItsEventsOrItsDarts) {
  Brawl brawl(team_definition());
  Client& lurker = brawl.join({280, 80});
  Client& enemy = brawl.join({380, 80});
  Client& ally = brawl.join({380, 100});
  const Client& spectator = brawl.harness.join({.spectate = true}, &brawl.game);
  ASSERT_TRUE(brawl.harness.all_play());
  brawl.arrange([&](ServerContext world) { world[lurker->self()].get<Tally>().dart_life_ticks = 5; });
  lurker.input = [] { return Payload::of(Stick{.fire = true}); };
  lurker->send(brawl.game.command(Shout{}));
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick) {
    brawl.harness.tick();
    ASSERT_FALSE(enemy->received_world().alive(lurker->self()));
    ASSERT_TRUE(all_of(enemy->received_world(), dart).empty());
  }
  EXPECT_TRUE(enemy.events.empty());
  for (const Client* witness : std::array<const Client*, 2>{&ally, &spectator}) {
    EXPECT_TRUE((*witness)->received_world().alive(lurker->self()));
    EXPECT_EQ(brawl.times_told<Shout>(*witness), 1);
    EXPECT_GT(brawl.times_told<Poof>(*witness), 0);
  }
}

TEST(Visibility, AnEventIsJudgedAtItsPlaceThoughItsSubjectIsPutElsewhere) {
  Brawl brawl(team_definition());
  const Client& mover = brawl.join({280, 80});
  const Client& enemy = brawl.join({380, 80});
  const auto shout_and_go = [&](Vec2 place) {
    brawl.arrange([&](ServerContext world) {
      world[mover->self()].emit(Shout{});
      world[mover->self()].teleport(place);
    });
    brawl.harness.run(ticks_per_second);
    return brawl.times_told<Shout>(enemy);
  };
  EXPECT_EQ(shout_and_go({400, 80}), 0);
  EXPECT_EQ(shout_and_go({280, 80}), 1);
}

TEST(Visibility, AnEventOfWhatLastsLessThanATickIsJudgedByItsPlace) {
  Brawl brawl(team_definition());
  const Client& near = brawl.join({280, 80});
  const Client& behind_wall = brawl.join({380, 80});
  brawl.arrange([](ServerContext world) {
    const auto blast = world.spawn(puck, {270, 80});
    if (!blast) return;
    blast->emit(Shout{});
    blast->destroy();
  });
  brawl.harness.run(ticks_per_second);
  EXPECT_EQ(brawl.times_told<Shout>(near), 1);
  EXPECT_EQ(brawl.times_told<Shout>(behind_wall), 0);
}

// How many frames the viewer lacks an enemy that is in its sight, as both walk round the end of the wall.
int late_frames(Fixed margin_px) {
  GameDefinition game = team_definition();
  game.visibility.margin_px = margin_px;
  Brawl brawl(game);
  Client& viewer = brawl.join({280, 80});
  Client& enemy = brawl.join({380, 80});
  viewer.input = enemy.input = [] { return Payload::of(Stick{{0, 1}}); };
  std::vector<Tick> lacking;
  for (int frame = 0; frame < 110; ++frame) {
    brawl.harness.tick();
    if (!viewer->drawn_world(viewer.now).alive(enemy->self())) lacking.push_back(viewer->world().tick());
  }
  brawl.harness.run(30);
  EXPECT_GT(lacking.size(), 30U);
  return static_cast<int>(std::ranges::count_if(lacking, [&](Tick tick) {
    const WorldState& world = brawl.harness.world_at(tick);
    return in_sight(viewer->stage()->terrain(), world.box(viewer->self()).centre(),
                    world.box(enemy->self()).centre());
  }));
}

TEST(Visibility, TheMarginKeepsAnEnemyFromAppearingLate) {
  EXPECT_GT(late_frames(0), 8);
  EXPECT_EQ(late_frames(40), 0);
}

TEST(Secrets, TheLastEventOfASecretEntityStaysSecret) {
  Brawl brawl(team_definition(), {});
  const Client& planter = brawl.join();
  const Client& enemy = brawl.join();
  planter->send(brawl.game.command(Whisper{}));
  brawl.harness.run(30);
  brawl.arrange([&](ServerContext world) {
    const ServerActor planted = world[all_of(brawl.harness.world(), flag).at(0)];
    planted.emit(Poof{});
    planted.destroy();
  });
  brawl.harness.run(30);
  EXPECT_EQ(brawl.times_told<Poof>(planter), 2);
  EXPECT_EQ(brawl.times_told<Poof>(enemy), 0);
}

}  // namespace
}  // namespace mastaba::test::brawl
