#include <gmock/gmock.h>

#include "level/load.hpp"
#include "server/room/room.hpp"
#include "tests/shared/testing/tiny_game.hpp"

namespace mastaba::test {
namespace {

class TinyGame : public testing::Test {
 protected:
  RoomOptions room_with_a_bot() const {
    const Level level = load_level(game.definition().default_map, game.definition().maps);
    return {.rotation = {{std::make_shared<const Stage>(game, level)}}, .bots = {.count = 1}};
  }
  static void run(Room& room, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) room.tick();
  }
  static std::vector<int> coins_in(const Room& room) {
    std::vector<int> coins;
    room.world().each<Purse>([&](EntityId /*owner*/, const Purse& purse) { coins.push_back(purse.coins); });
    return coins;
  }

  Game game{tiny_definition()};
};

TEST_F(TinyGame, GetsWhatItLeavesOut) {
  EXPECT_EQ(game.definition().program_name, "tiny");
  EXPECT_EQ(game.definition().default_map, "bank");
  EXPECT_EQ(game.mode(ModeId{0}).name, "match");
  EXPECT_EQ(phase_of(Room(room_with_a_bot(), bots_that_send()).world()), "None");
}

TEST_F(TinyGame, CanBePausedByAnAdmin) {
  Room room(room_with_a_bot(), bots_that_send());
  room.submit(game.command(SetPaused{true}));
  run(room, 1);
  const PlayTick paused_at = room.world().now();
  run(room, 5);
  room.submit(game.command(SetPaused{false}));
  run(room, 1);
  EXPECT_EQ(room.world().now(), paused_at);
  run(room, 3);
  EXPECT_EQ(room.world().now(), paused_at + 3);
}

TEST_F(TinyGame, TheServersBotsSendCommandsAsThemselves) {
  Room room(room_with_a_bot(), bots_that_send({game.command(Deposit{2})}));
  run(room, 4);
  EXPECT_THAT(coins_in(room), testing::ElementsAre(6));
}

TEST_F(TinyGame, TheServersBotsMaySendNoMoreThanAPlayer) {
  Room room(room_with_a_bot(),
            bots_that_send({game.command(Deposit{10}), game.command(SetPaused{}), game.command(Leave{})}));
  run(room, 4);
  EXPECT_THAT(coins_in(room), testing::ElementsAre(0));
  EXPECT_FALSE(room.world().get<Clock>(world_entity).paused);
}

}  // namespace
}  // namespace mastaba::test
