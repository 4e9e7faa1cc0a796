#include "tomb/client/hud/hud.hpp"

#include <gtest/gtest.h>

#include "tomb/client/figures/name_tags.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/match/career.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/props/props.hpp"
#include "tomb/tests/client/studio.hpp"

namespace tomb::client {
namespace {

// The most that each part can be asked to show.
class Hud : public testing::Test, protected Studio {
 protected:
  struct Part {
    const char* name;
    std::function<void(Canvas&, const Scene&)> draw;
  };

  Hud() : Studio({640, 360}) {
    scene.self = scene.focus = viewer;
    scene.key_name = [](std::string_view /*action*/) { return "Keypad Hexadecimal"; };
    world.get<Health>(viewer).max_points = 12;
    world.get<match::PauseVote>(viewer).wanted = true;
    world.get<match::Match>(match_entity) = {.phase_ends = PlayTick{longest_ticks}, .winner_name = widest};
    leaderboard.player_count = 1000;
    for (int rank = 1; rank <= leaderboard.player_count; ++rank) {
      const EntityId entity = rank == 700 ? viewer : EntityId{static_cast<std::uint16_t>(100 + rank), 1};
      leaderboard.leaders.push_back({rank, entity, std::string(widest.view()), 20'000 - rank, true});
    }
    leaderboard.own = leaderboard.leaders[699];
    const EntityId lesson = add(props::lesson, hero::standing, {320, 180});
    world.get<props::Caption>(lesson).text = Text<160>::of(std::string(160, 'W'));
    for (std::size_t line = 0; line < KillFeed::max_lines; ++line) announce(Died{widest, widest}, viewer);
    feed.update(at(0));
  }

  void expect_apart(const std::vector<Part>& parts) {
    std::vector<const char*> painter(std::size_t{640} * 360);
    for (const Part& part : parts) {
      const std::vector<std::uint32_t> pixels = picture([&] { part.draw(canvas, scene); });
      int painted = 0;
      for (std::size_t place = 0; place < pixels.size(); ++place) {
        if (pixels[place] == 0) continue;
        ++painted;
        const std::size_t x = place % 640;
        if (painter[place] != nullptr) FAIL() << part.name << " covers " << painter[place] << " at x " << x;
        if (x == 0 || x == 639) FAIL() << part.name << " runs out of the view";
        painter[place] = part.name;
      }
      EXPECT_GT(painted, 0) << part.name;
    }
  }

  void draw_name_tags() {
    world.get<Player>(viewer).name = widest;
    picture([&] { tags.draw(canvas, scene, tracker.update(at(0))); });
  }

  const PlayerName widest = PlayerName::of(std::string(48, 'W'));
  EntityId viewer = add(hero::archetype, hero::standing, {320, 180});
  KillFeed feed;
  NameTags tags;
  std::vector<Part> in_play{{"gauges", draw_gauges},
                            {"leaders", draw_leaders},
                            {"notice", draw_notice},
                            {"caption", draw_caption},
                            {"keys", draw_key_reminder},
                            {"feed", [this](Canvas& on, const Scene& shown) { feed.draw(on, shown); }}};
};

TEST_F(Hud, NothingOverlapsInAnArena) {
  enter(match_entity, match::playing);
  expect_apart(in_play);
}

TEST_F(Hud, NothingOverlapsInARaidWhereverTheCompassPoints) {
  world.get<mastaba::Setup>(world_entity).mode = raid_mode;
  world.add(match_entity, match::Raid{.relics_found = 999, .relics_in_all = 1000, .lives = 1000});
  enter(match_entity, match::playing);
  std::vector<Vec2> places;
  for (int along = -2000; along <= 2000; along += 100)
    places.insert(places.end(), {{along, -600}, {along, 900}, {-2000, along}, {2000, along}});
  const EntityId relic = add(props::relic, hero::standing, {});
  std::erase_if(in_play, [](const Part& part) { return part.name == std::string_view("caption"); });
  in_play.push_back({"compass", [&](Canvas& on, const Scene& shown) {
                       for (const Vec2 place : places) {
                         world.get<Position>(relic).local = place;
                         draw_pointers(on, shown);
                       }
                     }});
  expect_apart(in_play);
}

TEST_F(Hud, NothingOverlapsWhileTheMatchIsHalted) {
  for (const State* phase : {&match::countdown, &match::paused, &match::game_over}) {
    SCOPED_TRACE(phase->name);
    enter(match_entity, *phase);
    for (const Part& middle : {Part{"scoreboard", draw_scoreboard}, Part{"caption", draw_caption}})
      expect_apart({{"gauges", draw_gauges}, {"banner", draw_banner}, {"keys", draw_key_reminder}, middle});
  }
}

TEST_F(Hud, NothingOverlapsWithTeamsOrInTheFullestResults) {
  world.get<mastaba::Setup>(world_entity).mode = capture_mode;
  world.add(world_entity, teams::Scores{{99, 99}});
  enter(match_entity, match::playing);
  expect_apart(in_play);

  enter(match_entity, match::game_over);
  world.get<match::Match>(match_entity) = {.winning_team = moon_team};
  for (int rank = 1; rank <= match::ResultRow::max_rows; ++rank)
    world.get<match::ResultRow>(add(match::result_row, hero::standing, {})) = {.rank = rank, .name = widest};
  world.get<match::Raid>(match_entity) = {.run = match::RunStatus::TeamChanged,
                                          .bests = {0, 16, 35'999, 35'999}};
  world.get<Progress>(world_entity).outcome = Outcome::Won;
  for (const ModeId mode : {capture_mode, raid_mode}) {
    world.get<mastaba::Setup>(world_entity).mode = mode;
    expect_apart({{"gauges", draw_gauges},
                  {"banner", draw_banner},
                  {"keys", draw_key_reminder},
                  {"results", draw_results}});
  }
}

TEST_F(Hud, TheResultsOfARaidTellItsTimeAndTheRecords) {
  world.get<mastaba::Setup>(world_entity).mode = raid_mode;
  world.get<Progress>(world_entity).outcome = Outcome::Won;
  world.set_tick(5000 + 180);
  world.get<match::Match>(match_entity) = {.began = PlayTick{180}};
  enter(match_entity, match::game_over);
  EXPECT_EQ(banner_of(scene).value().heading, "You escaped in 1:23.33");
  auto& raid = world.get<match::Raid>(match_entity);
  raid = {.run = match::RunStatus::Counts, .bests = {.people = 2, .of_team = 83.333_fx, .of_server = 61}};
  EXPECT_EQ(records_line(scene),
            "This team's best: 1:23.33, new!   ·   The server's best for a team of 2: 1:01.00");
  raid = {.run = match::RunStatus::HadBots};
  EXPECT_EQ(records_line(scene), "A raid with bots sets no record");
}

TEST_F(Hud, ArrowsPointToTeammatesOutOfSightInARaidOnly) {
  add(hero::archetype, hero::standing, {400, 180});
  const EntityId far = add(hero::archetype, hero::standing, {-900, 180});
  world.add(far, match::Visitor{.colour = 3});
  EXPECT_TRUE(pointers_of(scene).empty());
  world.get<mastaba::Setup>(world_entity).mode = raid_mode;
  const std::vector<Pointer> pointers = pointers_of(scene);
  ASSERT_EQ(pointers.size(), 1U);
  EXPECT_LT(pointers[0].way.x, -1000);
  EXPECT_EQ(pointers[0].dye.green, Colour::hex(palette::dyes[2].rgb).green);
}

TEST_F(Hud, TheScoresShowTheViewerAtAnyRank) {
  for (const std::size_t max_rows : {5, 68}) {
    for (const Standing& own : leaderboard.leaders) {
      leaderboard.own = own;
      const std::vector<const Standing*> rows = score_rows(leaderboard, max_rows, max_rows / 10);
      ASSERT_LE(rows.size(), max_rows);
      ASSERT_EQ(rows.front()->rank, 1);
      ASSERT_EQ(std::ranges::count(rows, &own), 1) << own.rank;
    }
  }
}

TEST_F(Hud, ALongNameEndsInAnEllipsisAfterAWholeLetter) {
  EXPECT_EQ(shortened(canvas, "Нефертити", 8, 200), "Нефертити");
  EXPECT_EQ(shortened(canvas, "Нефертити", 8, 0), "…");
  for (int width_px = 10; width_px < 45; ++width_px) {
    const std::string name = shortened(canvas, "Нефертити", 8, width_px);
    EXPECT_LE(canvas.measure(name).x, width_px);
    EXPECT_TRUE(name.ends_with("…"));
    EXPECT_EQ((name.size() - std::string_view("…").size()) % 2, 0) << name;
  }
}

TEST_F(Hud, ACaptionNamesThePlayersOwnKeys) {
  scene.key_name = [](std::string_view action) { return action == "jump" ? "Pad A" : ""; };
  EXPECT_EQ(with_key_names(scene, "{jump} jumps. Hold {jump}."), "Pad A jumps. Hold Pad A.");
  EXPECT_EQ(with_key_names(scene, "} {} {fly} {{jump}} {jump"), "} {} {fly} {Pad A} {jump");
}

TEST_F(Hud, FadesOverTheFollowedHero) {
  scene.view.x = 1000;
  const Rect corner{6, 30, 150, 40};
  double last = 0;
  for (int x = 1100; x < 1200; ++x) {
    world.get<Position>(viewer).local = {x, 60};
    const double opacity = opacity_over_hero(scene, corner);
    EXPECT_NEAR(opacity, x < 1160 ? 0.25 : last, 0.05) << x;
    last = opacity;
  }
  EXPECT_EQ(last, 1);
}

TEST_F(Hud, ANameAtTheEdgeStaysInView) {
  world.get<Position>(viewer).local.x = 636;
  draw_name_tags();
  EXPECT_EQ(tags.shown().at(0).area.right(), 640);
}

TEST_F(Hud, AFewWhoStandTogetherAreAllNamed) {
  leaderboard.player_count = 4;
  for (int other = 1; other < 4; ++other)
    world.get<Player>(add(hero::archetype, hero::standing, {320 + other, 180})).name = widest;
  draw_name_tags();
  ASSERT_EQ(tags.shown().size(), 4);
  for (int row = 1; row < 4; ++row) EXPECT_EQ(tags.shown()[row].area.bottom(), tags.shown()[row - 1].area.y);
}

TEST_F(Hud, NameTagsInACrowdAreFewAndApartAndIncludeTheViewers) {
  for (int other = 0; other < 100; ++other) {
    const Vec2 feet{20 + other * 37 % 600, 100 + other % 10 * 20};
    world.get<Player>(add(hero::archetype, hero::standing, feet)).name = widest;
  }
  draw_name_tags();
  EXPECT_EQ(tags.shown().size(), NameTags::max_names);
  EXPECT_EQ(tags.shown().front().hero, viewer);
  for (const NameTags::Tag& tag : tags.shown()) {
    const auto covers = [&](const NameTags::Tag& other) { return other.area.overlaps(tag.area); };
    EXPECT_EQ(std::ranges::count_if(tags.shown(), covers), 1);
  }
}

TEST(PauseVotes, PlayersAndSpectatorsSeeTheCount) {
  Studio studio({640, 360});
  Scene& scene = studio.scene;
  scene.key_name = [](std::string_view /*action*/) { return "P"; };
  scene.focus = studio.add(hero::archetype, hero::standing, {320, 180});
  studio.enter(match_entity, match::playing);
  studio.world.add(match_entity, match::PauseTally{.votes = 2, .voters = 5});
  EXPECT_EQ(notice_of(scene), "2 of 5 voted for a pause");

  scene.self = scene.focus;
  EXPECT_EQ(notice_of(scene), "2 of 5 voted for a pause   ·   P agrees");
  studio.world.get<match::PauseVote>(scene.self).wanted = true;
  EXPECT_EQ(notice_of(scene), "2 of 5 voted for a pause   ·   P takes yours back");

  scene.self = {};
  studio.world.add(match_entity, match::PauseTally{.votes = 3, .voters = 5});
  studio.enter(match_entity, match::paused);
  EXPECT_EQ(banner_of(scene).value().detail, "3 of 5 voted for a pause");
}

}  // namespace
}  // namespace tomb::client
