#include "server/access/chat.hpp"

#include <gmock/gmock.h>

#include "tests/support/harness/harness.hpp"

namespace mastaba::test {
namespace {

std::vector<ChatLine> chat_heard_by(const Client& client) {
  std::vector<ChatLine> lines;
  client->take_chat(lines);
  return lines;
}

TEST(Chat, ReachesTheRoomOnceAndInOrderOverABadLink) {
  Harness harness(endless_room(tomb_level()),
                  {.delay = std::chrono::milliseconds{50}, .loss = 0.1, .duplication = 0.2});
  const Client& ada = harness.join({.name = "Ada"});
  const Client& watcher = harness.join({.name = "Ada", .spectate = true});
  ASSERT_TRUE(harness.all_play());
  ASSERT_TRUE(ada->say("one") && ada->say("два"));
  harness.run(180);
  ASSERT_TRUE(watcher->say("three"));
  harness.run(180);
  const std::vector<ChatLine> expected{{"Ada", "one"}, {"Ada", "два"}, {"Ada", "three", true}};
  EXPECT_EQ(chat_heard_by(ada), std::vector(expected.begin(), expected.end() - 1));
  EXPECT_EQ(chat_heard_by(watcher), expected);
}

TEST(Chat, TextStaysTextAndIsCutBetweenCharacters) {
  Harness harness(endless_room(tomb_level()));
  const Client& ada = harness.join({.name = "\"{}\"\n%s"});
  ASSERT_TRUE(harness.all_play());
  std::string emoji = "x";
  for (int i = 0; i < 200; ++i) emoji += "🐫";
  for (const std::string& text :
       {std::string("\"a\"\r\n\x1b[2J {} %s <script>\xFF"), emoji, std::string(" \t ")})
    ada->say(text);
  harness.run(10);
  const auto lines = chat_heard_by(ada);
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_EQ(lines[0], (ChatLine{"\"{}\" %s", "\"a\" [2J {} %s <script>"}));
  EXPECT_EQ(lines[1].text, emoji.substr(0, 397));
  EXPECT_THAT(harness.log, testing::Each(testing::Not(testing::HasSubstr("<script>"))));
}

TEST(Chat, AFloodIsCutOffAndOnlyItsSenderIsTold) {
  Harness harness(endless_room(tomb_level()));
  const Client& loud = harness.join();
  const Client& quiet = harness.join();
  ASSERT_TRUE(harness.all_play());
  for (int i = 0; i < 30; ++i) loud->say("buy");
  harness.run(10);
  EXPECT_EQ(chat_heard_by(quiet).size(), 4U);
  EXPECT_EQ(chat_heard_by(loud).back().name, "server");
  EXPECT_EQ(harness.server->stats().dropped_chat_lines, 26U);
}

TEST(Chat, NewConnectionsFromOneAddressAndWholeCrowdsAreLimitedToo) {
  const auto lines_heard = [](bool one_address) {
    Chat chat;
    int heard = 0;
    for (std::uint8_t i = 0; i < 200; ++i) {
      Speaker speaker{.address = Address::ipv4({127, 0, 0, one_address ? std::uint8_t{1} : i}, i)};
      heard += chat.hear(speaker, "hello", 0) ? 1 : 0;
    }
    return heard;
  };
  EXPECT_EQ(lines_heard(true), 16);
  EXPECT_EQ(lines_heard(false), 40);
}

}  // namespace
}  // namespace mastaba::test
