#include "mastaba/detail/describe.hpp"
#include "mastaba/sim/actor.hpp"
#include "server/replication/prepared_stage.hpp"
#include "tests/shared/net/session/scenes.hpp"

namespace mastaba::test {
namespace {

template <Sees Who>
struct Scroll {
  Text<800> text;

  static constexpr auto describe() { return component("scroll", Who, field("text", &Scroll::text)); }
};

struct Rename {
  Text<16> name;

  static constexpr auto describe() { return record("rename", field("name", &Rename::name)); }
};

void rename_player(ServerActor player, const Rename& order) {
  player.get<Player>().name = PlayerName::of(order.name.view());
}

TEST(OtherGames, AnEntityThatMayNotFitASnapshotIsRefusedByName) {
  GameDefinition definition = tomb::game().definition();
  const auto prepare = [&] {
    const Game game(definition);
    const PreparedStage prepared(round_on(hall_level("  S  "), {}, &game).stage);
  };
  definition.components = types<Scroll<Sees::Server>>();
  EXPECT_NO_THROW(prepare());
  definition.components = types<Scroll<Sees::Everyone>>();
  EXPECT_THAT(prepare, testing::ThrowsMessage<std::logic_error>(
                           testing::ContainsRegex("archetype '[a-z]+' can take")));
}

struct TextCommands : testing::Test {
  static GameDefinition tomb_with_rename() {
    GameDefinition definition = tomb::game().definition();
    definition.commands.push_back(sent_by<rename_player>(Sender::Player));
    return definition;
  }

  const Game game{tomb_with_rename()};
  Harness harness{{.rotation = {round_on(hall_level("  S  "), {}, &game)}, .endless = true}};
  const Client& client = harness.join({}, &game);
};

TEST_F(TextCommands, MustBeUtf8) {
  ASSERT_TRUE(harness.all_play());
  for (const char* name : {"Zo\u00EB", "Zo\xEB!"}) {
    ASSERT_TRUE(client->send(game.command(Rename{Text<16>::of(name)})));
    harness.run(5);
  }
  EXPECT_EQ(harness.world().get<Player>(client->self()).name.view(), "Zo\u00EB");
  EXPECT_EQ(harness.server->stats().malformed_messages, 1U);
}

TEST_F(TextCommands, CarryNothingBehindTheEndOfTheirText) {
  ASSERT_TRUE(harness.all_play());
  const WorldCommand clean = game.command(Rename{Text<16>::of("Ada")});
  WorldCommand laden = clean;
  laden.payload.bytes[sizeof(Rename) - 1] = std::byte{'x'};
  ASSERT_TRUE(client->send(laden));
  const auto applied = [&] {
    return std::ranges::find(harness.room().commands(), clean.type, &WorldCommand::type);
  };
  ASSERT_TRUE(harness.run_until([&] { return applied() != harness.room().commands().end(); }, 1));
  EXPECT_EQ(applied()->payload.bytes, clean.payload.bytes);
}

}  // namespace
}  // namespace mastaba::test
