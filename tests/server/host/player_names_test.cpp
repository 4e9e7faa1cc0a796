#include "server/access/player_names.hpp"

#include <gtest/gtest.h>

namespace mastaba::test {
namespace {

std::string claimed(PlayerNames& names, std::string_view typed) {
  return std::string(names.claim(typed).view());
}

std::string alone(std::string_view typed) {
  PlayerNames names;
  return claimed(names, typed);
}

TEST(PlayerNames, AreCleaned) {
  EXPECT_EQ(alone("  Ada \t\r\nKing\u00A0"), "Ada King");
  EXPECT_EQ(alone("A\xE2\x80\xAE"
                  "d\xE2\x80\x8E"
                  "a\x1b\xFF"),
            "Ada");  // NOLINT(misc-misleading-bidirectional)
  EXPECT_EQ(alone("Zoe\u0308"), "Zo\u00EB");
  EXPECT_EQ(alone("{} %s <b>"), "{} %s <b>");
  for (const char* nothing : {"", " ", "\u3164", "\u200D", "\u2800", "\u0301"})
    EXPECT_EQ(alone(nothing), "Player");
}

TEST(PlayerNames, NobodyPassesForAnotherOrForTheServer) {
  PlayerNames names;
  EXPECT_EQ(claimed(names, "Server"), "Server (2)");
  EXPECT_EQ(claimed(names, "Alice"), "Alice");
  EXPECT_EQ(claimed(names, "AIice"), "AIice (2)");
  EXPECT_EQ(claimed(names, "\u0410lice"), "\u0410lice (3)");
  EXPECT_EQ(claimed(names, "Ali\u200Dce"), "Ali\u200Dce (4)");
  EXPECT_EQ(claimed(names, "ALICE"), "ALICE (2)");
  EXPECT_EQ(claimed(names, "Alice (2)"), "Alice (2) (2)");
  names.release(PlayerName::of("Alice"));
  EXPECT_EQ(claimed(names, "alice"), "alice");
}

TEST(PlayerNames, AreCutBetweenCharacters) {
  const std::string flag = "\U0001F1EA\U0001F1EC";
  const std::string five = flag + flag + flag + flag + flag;
  PlayerNames names;
  EXPECT_EQ(claimed(names, five + five), five + flag);
  EXPECT_EQ(claimed(names, five + five), five + " (2)");
}

TEST(PlayerNames, ACrowdOfOneNameAllGetTheirOwn) {
  PlayerNames names;
  std::set<std::string> given;
  for (int count = 0; count < 30; ++count) given.emplace(names.claim("Ada").view());
  EXPECT_EQ(given.size(), 30U);
  EXPECT_TRUE(given.contains("Ada (30)"));
}

}  // namespace
}  // namespace mastaba::test
