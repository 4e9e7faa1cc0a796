// What becomes of a room whose rules throw.

#include "mastaba/sim/actor.hpp"
#include "net/protocol/invitation.hpp"
#include "server/storage/file_names.hpp"
#include "tests/server/admin/operated.hpp"

namespace mastaba::test {
namespace {

struct Trip {
  static constexpr auto describe() { return record("trip"); }
};

void throw_on_trip(ServerActor /*world*/, const Trip& /*trip*/) { throw std::logic_error("a bug"); }

const Game& tomb_that_trips() {
  static const Game game([] {
    GameDefinition definition = tomb::game().definition();
    definition.commands.push_back(sent_by<throw_on_trip>(Sender::Server));
    return definition;
  }());
  return game;
}

class FailedRooms : public Operated {
 protected:
  FailedRooms() : Operated(tomb_that_trips()) {}

  // Returns its last tick.
  Tick trip(const std::string& name) {
    Room& room = *harness.server->room(name);
    const Tick last_tick = room.world().tick();
    room.submit(game.command(Trip{}));
    harness.run(10);
    tick_until_done([&] { game_host->wait_for_listeners(); });
    EXPECT_EQ(request("GET", "/api/rooms/" + name).status, 404);
    return last_tick;
  }
};

TEST_F(FailedRooms, OneIsReportedAndComesBackWithANewMapOrAtTheNextStart) {
  act("POST", "/api/rooms", R"({"name":"duel","max_players":2,"endless":true})");
  const Client& ada = arrive({.name = "Ada", .room = "duel"});
  EXPECT_EQ(metric("mastaba_last_failure_timestamp_seconds"), 0);
  trip("duel");
  EXPECT_EQ(ada->status().failure, SessionFailure::SentAway);
  EXPECT_EQ(metric("mastaba_failed_rooms_total"), 1);
  EXPECT_EQ(list_recordings(folder / "bug-reports").size(), 1U);

  EXPECT_EQ(act("POST", "/api/rooms/duel/map", R"({"map":"training"})")["max_players"], 2);
  EXPECT_TRUE(arrive({.name = "Ada", .room = "duel"}).playing());
  const Tick last_tick = trip("duel");
  restart();
  const Json room = act("GET", "/api/rooms/duel");
  EXPECT_EQ(room["map"], "training");
  EXPECT_GT(room["tick"], last_tick);
  EXPECT_EQ(room["players"].at(0)["name"], "Ada");
  EXPECT_GT(metric("mastaba_last_failure_timestamp_seconds"), 1e9);
}

TEST_F(FailedRooms, AConfiguredOneComesBackWithAReload) {
  restart_with(toml + "[rooms.duel]");
  trip("duel");
  reload();
  EXPECT_EQ(request("GET", "/api/rooms/duel").status, 200);
}

TEST_F(FailedRooms, OneThatAPlayerOpenedFreesItsPlaceAndStaysClosed) {
  restart_with(toml + "player_rooms = 1");
  for (int attempt = 0; attempt < 2; ++attempt) {
    const std::string invitation = new_private_room_name();
    ASSERT_TRUE(arrive({.room = invitation, .map_to_open = ""}).playing());
    trip(act("GET", "/api/rooms/" + invitation)["name"]);
  }
  EXPECT_EQ(list_recordings(folder / "bug-reports").size(), 2U);
  restart();
  EXPECT_EQ(act("GET", "/api/rooms")["rooms"].size(), 1U);
}

}  // namespace
}  // namespace mastaba::test
