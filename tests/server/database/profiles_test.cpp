// Stored profiles across builds, seats and recoveries.

#include "server/database/matches/profiles.hpp"

#include <nlohmann/json.hpp>

#include "platform/clock.hpp"
#include "tests/server/database/test_database.hpp"
#include "tests/support/property.hpp"

namespace mastaba::test {
namespace {

enum class Hat : std::uint8_t { None, Straw, Felt };
constexpr std::array<std::string_view, 3> enum_names(Hat /*tag*/) { return {"none", "straw", "felt"}; }
enum class NewHat : std::uint8_t { None, Bowler };
constexpr std::array<std::string_view, 2> enum_names(NewHat /*tag*/) { return {"none", "bowler"}; }
constexpr auto former_enum_names(NewHat /*tag*/) { return std::array{std::pair{NewHat::Bowler, "felt"}}; }

struct FirstBuild {
  std::int32_t xp = 0;
  std::int32_t gold = 100;
  Hat hat = Hat::None;
  Text<16> motto;

  static constexpr auto describe() {
    return component("first", Sees::Server, field("xp", &FirstBuild::xp),
                     field("gold", &FirstBuild::gold).range(0, 1'000'000), field("hat", &FirstBuild::hat),
                     field("motto", &FirstBuild::motto));
  }
};

struct SecondBuild {
  NewHat hat = NewHat::None;
  std::int32_t level = 1;
  std::int64_t experience = 0;

  static constexpr auto describe() {
    return component("second", Sees::Server, field("hat", &SecondBuild::hat),
                     field("level", &SecondBuild::level),
                     field("experience", &SecondBuild::experience).formerly("xp"));
  }
};

class StoredProfiles : public testing::Test {
 protected:
  template <class Build>
  void share(std::int64_t stint, Tick tick, const Build& base, const Build& value, bool is_latest = false) {
    const auto fields = [](const Build& profile) {
      return profile_fields_json(description_of<Build>(), reinterpret_cast<const std::byte*>(&profile));
    };
    const Json json{{"account", "ada"},  {"stint", stint},       {"loaded", true},
                    {"last", is_latest}, {"base", fields(base)}, {"value", fields(value)}};
    store_share(*connection, description_of<Build>(), json, tick, is_latest);
  }
  template <class Build>
  Build stored() {
    Build profile;
    std::memcpy(static_cast<void*>(&profile),
                read_profile(*connection, description_of<Build>(), "ada").data(), sizeof profile);
    return profile;
  }

  std::unique_ptr<SqliteConnection> connection = new_connection();
};

TEST_F(StoredProfiles, FieldsComeGoAndAreRenamedAndNoneIsLost) {
  share<FirstBuild>(1, 10, {}, {.xp = 30, .gold = 5, .hat = Hat::Felt, .motto = Text<16>::of("déjà vu")});
  const auto second = stored<SecondBuild>();
  EXPECT_EQ(second.experience, 30);
  EXPECT_EQ(second.hat, NewHat::Bowler);
  EXPECT_EQ(second.level, 1);
  share<SecondBuild>(2, 20, second, {.hat = second.hat, .level = 2, .experience = 45});
  EXPECT_EQ(stored<SecondBuild>().experience, 45);
  EXPECT_EQ(stored<FirstBuild>().gold, 5);
  EXPECT_EQ(stored<FirstBuild>().motto.view(), "déjà vu");
}

TEST_F(StoredProfiles, CoinsThatTwoSeatsHaveBothSpentAreOwed) {
  share<FirstBuild>(1, 10, {}, {.gold = 20});
  share<FirstBuild>(2, 10, {}, {.gold = 30});
  EXPECT_EQ(stored<FirstBuild>().gold, 0);
  share<FirstBuild>(3, 20, {.gold = 0}, {.gold = 40});
  EXPECT_EQ(stored<FirstBuild>().gold, 0);
  share<FirstBuild>(3, 30, {.gold = 0}, {.gold = 55});
  EXPECT_EQ(stored<FirstBuild>().gold, 5);
  share<FirstBuild>(3, 40, {.gold = 0}, {.gold = 56});
  EXPECT_EQ(stored<FirstBuild>().gold, 6);
}

TEST_F(StoredProfiles, AStintThatSpansAChangeOfBuildCountsOnce) {
  share<FirstBuild>(1, 10, {}, {.xp = 30});
  share<SecondBuild>(1, 20, {}, {.experience = 40});
  EXPECT_EQ(stored<SecondBuild>().experience, 40);
}

TEST_F(StoredProfiles, AProfileThatASaveHasDroppedTakesNothingAway) {
  share<FirstBuild>(1, 1, {}, {.xp = 500});
  share<FirstBuild>(2, 10, {.xp = 500}, {.xp = 530});
  share<FirstBuild>(2, 20, {}, {.xp = 1});
  EXPECT_EQ(stored<FirstBuild>().xp, 531);
}

TEST_F(StoredProfiles, TheEndOfAMatchCountsThoughRecoveryReachedItAtAnEarlierTick) {
  share<FirstBuild>(1, 100, {}, {.xp = 4});
  share<FirstBuild>(1, 98, {}, {.xp = 13}, /*is_latest=*/true);
  EXPECT_EQ(stored<FirstBuild>().xp, 13);
}

TEST_F(StoredProfiles, OneThatCannotBeReadIsNeverOverwritten) {
  connection->run("INSERT INTO profiles VALUES ('ada', '{\"xp\": 9000', 0)");
  EXPECT_THROW(stored<FirstBuild>(), UnreadableProfile);
  EXPECT_THROW(share<FirstBuild>(1, 10, {}, {.xp = 1}), UnreadableProfile);
  connection->run("UPDATE profiles SET fields = fields || '}'");
  share<FirstBuild>(1, 20, {}, {.xp = 2});
  EXPECT_EQ(stored<FirstBuild>().xp, 9002);
}

TEST_F(StoredProfiles, SharesOfSeveralSeatsInAnyOrderAndRepeatedGiveTheSumOfTheirGains) {
  check_property(
      [&] {
        connection = new_connection();
        std::vector<std::tuple<int, Tick, int, int>> shares;
        int expected = 0;
        for (int stint = any_from(1, 4); stint > 0; --stint) {
          const int base = any_from(0, 50);
          int value = base;
          for (Tick tick = 1; tick <= any_from(1, 5); ++tick) {
            value += any_from(-5, 9);
            shares.emplace_back(stint, tick, base, value);
            const auto repeated = shares[any_from(0, static_cast<int>(shares.size()) - 1)];
            shares.push_back(repeated);
          }
          expected += value - base;
        }
        for (const auto& [stint, tick, base, value] : shares)
          share<FirstBuild>(stint, tick, {.xp = base}, {.xp = value});
        RC_ASSERT(stored<FirstBuild>().xp == expected);
      },
      100);
}

TEST_F(StoredProfiles, OnlyStintsThatClosedLongBeforeTheNewestAreForgotten) {
  constexpr std::int64_t year_s = std::int64_t{365} * 24 * 3600;
  share<FirstBuild>(1, 1, {}, {.xp = 1}, /*is_latest=*/true);
  share<FirstBuild>(2, 1, {}, {.xp = 1});
  const auto stints_a_year_later = [&] {
    drop_closed_stints(*connection, unix_time_s() + year_s);
    return connection->value("SELECT count(*) FROM stints").number();
  };
  EXPECT_EQ(stints_a_year_later(), 2);
  connection->run("INSERT INTO stints VALUES ('bob', 3, 0, '{}', '{}', $1)", {unix_time_s() + year_s});
  EXPECT_EQ(stints_a_year_later(), 2);
  EXPECT_THAT(connection->run("SELECT 1 FROM stints WHERE id = 1"), IsEmpty());
}

}  // namespace
}  // namespace mastaba::test
