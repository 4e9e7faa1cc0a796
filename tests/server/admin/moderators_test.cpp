// Accounts that may moderate from the game.

#include "tests/server/admin/grouped.hpp"

namespace mastaba::test {
namespace {

class Moderators : public Grouped {
 protected:
  void SetUp() override {
    moderator = &enter("Ada");
    act("POST", "/api/moderators", R"({"player":"Ada"})");
  }

  // Another thread carries it out.
  void command(const std::string& line) {
    notices_of(*moderator);
    (*moderator)->say(line);
    std::string heard;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{60};
    while (heard.find("Done.") == std::string::npos && std::chrono::steady_clock::now() < deadline) {
      tick_until_done([&] { game_host->wait_for_listeners(); });
      harness.run(1);
      heard += notices_of(*moderator);
    }
    EXPECT_THAT(heard, HasSubstr("Done."));
    settle();
  }

  const Client* moderator = nullptr;
};

TEST_F(Moderators, OneKicksMutesBansAndChangesTheMapAndEachIsLogged) {
  crash();
  ASSERT_TRUE((*moderator)->room().is_moderator);
  const Client& bob = enter("Bob");
  const Client& mal = enter("Mal the 2nd");
  command("/silence 5 mal the 2nd");
  type(mal, "hello");
  EXPECT_THAT(chat_of(bob), IsEmpty());
  command("/ban 60 Mal the 2nd");
  EXPECT_THAT(mal->status().message, HasSubstr("banned from this server for 60 more min"));
  EXPECT_THAT(notices_of(bob), HasSubstr("Mal the 2nd has been banned"));
  command("/kick Bob");
  EXPECT_FALSE(bob.playing() || enter("Bob").playing());
  command("/map Crypt");
  EXPECT_EQ(map(), "crypt");

  const Json actions = act("GET", "/api/log")["actions"];
  std::vector<std::string> paths;
  for (const Json& action : actions) {
    if (action["moderator_name"] == "Ada") paths.push_back(action["path"]);
  }
  EXPECT_THAT(paths, ElementsAre("/api/rooms/main/map", "/api/kick", "/api/bans", "/api/mutes"));
}

TEST_F(Moderators, TheirRightsHaveLimitsAndEndWithTheRole) {
  const Client& ada = *moderator;
  const Client& bob = enter("Bob");
  const Client& eve = enter("Eve");
  const std::string file = write("secret.tmx", "").string();
  act("POST", "/api/moderators", R"({"player":"Eve"})");
  act("POST", "/api/mutes", R"({"player":"Bob"})");
  for (const auto& [line, answer] :
       std::vector<std::pair<std::string, std::string>>{{"/map " + file, "The map can be"},
                                                        {"/ban 43201 Bob", "from 1 to 43200"},
                                                        {"/ban 0 Bob", "from 1 to 43200"},
                                                        {"/silence 1 Bob", "muted already"},
                                                        {"/kick Eve", "is a moderator"},
                                                        {"/lock", "Only the room's owner"}})
    EXPECT_THAT(type(ada, line), HasSubstr(answer)) << line;
  EXPECT_THAT(give(bob, {CallKick, entry_of(bob, "Ada").tag}), HasSubstr("is a moderator"));

  act("DELETE", "/api/moderators/Ada");
  act("POST", "/api/forget", R"({"player":"Eve"})");
  EXPECT_FALSE(eve.playing());
  EXPECT_THAT(type(ada, "/kick Bob"), HasSubstr("Only the room's owner or a moderator"));
  restart();
  EXPECT_THAT(act("GET", "/api/moderators")["moderators"], IsEmpty());
}

}  // namespace
}  // namespace mastaba::test
