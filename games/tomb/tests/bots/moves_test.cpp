// Each map can be crossed by one kind of move. Where there is a barred twin, it shows that no other would do.

#include "tomb/tests/bots/trial.hpp"

namespace tomb::test {
namespace {

void expect_crossed(const std::shared_ptr<const Stage>& stage, std::string_view by_state) {
  EXPECT_TRUE(find_unreachable(*stage, raid_mode).empty());
  Trial trial(stage);
  EXPECT_TRUE(trial.wins_within(2400));
  EXPECT_TRUE(trial.states_seen.contains(by_state)) << by_state;
  EXPECT_EQ(trial.count<Damaged>(), 0);
}

void expect_barred(const std::shared_ptr<const Stage>& stage) {
  EXPECT_FALSE(find_unreachable(*stage, raid_mode).empty());
}

Rows without(Rows rows, char letter) {
  for (std::string& row : rows) std::ranges::replace(row, letter, ' ');
  return rows;
}

const TuningValues no_wall_jumps{{"wall.reach_px", 0}};

// clang-format off

TEST(Moves, Runs) {
  expect_crossed(drawn({"                ",
                        " S            E ",
                        "################"}), "Running");
}

TEST(Moves, JumpsFromPillarToPillarOverSpikes) {
  expect_crossed(drawn({"                      ",
                        "                      ",
                        "                      ",
                        "                      ",
                        "                      ",
                        "                      ",
                        " S        #         E ",
                        "###   #   #    #   ###",
                        "###^^^#^^^#^^^^#^^^###",
                        "######################"}), "Jumping");
}

TEST(Moves, JumpsForARelicInMidAir) {
  expect_crossed(drawn({"              ",
                        "       R      ",
                        "              ",
                        "              ",
                        "              ",
                        " S          E ",
                        "##############"}), "Jumping");
}

TEST(Moves, CrawlsThroughALowPassage) {
  expect_crossed(drawn({"    ######    ",
                        "    ######    ",
                        " S          E ",
                        "##############"}), "Ducking");
}

TEST(Moves, DropsThroughAOneWayFloor) {
  expect_crossed(drawn({"        ",
                        " S      ",
                        "####--##",
                        "        ",
                        "        ",
                        " E      ",
                        "########"}), "Ducking");
}

TEST(Moves, ClimbsAShaftByAChainOfWallJumps) {
  Rows rows{"          ",
            "        E ",
            "    ######"};
  rows.insert(rows.end(), 14, "    ######");
  rows.insert(rows.end(), {" S  ######", "##########"});
  expect_crossed(drawn(rows), "Walljumping");
  expect_barred(drawn(rows, {}, no_wall_jumps));
}

TEST(Moves, GlidesOverAWideGap) {
  const Rows rows{"                        ",
                  "                        ",
                  "                        ",
                  "                        ",
                  " S                      ",
                  "###                     ",
                  "###                   E ",
                  "###^^^^^^^^^^^^^^^^^####",
                  "########################"};
  expect_crossed(drawn(rows), "Gliding");
  expect_barred(drawn(rows, {}, {{"glide.fall_px_per_tick", Fixed(6).raw()}}));
}

// The exit is on a ledge that no wall leads to.
Rows high_ledge(std::string_view filling, std::string_view ground) {
  Rows rows{"               ",
            "             E ",
            "           ####"};
  rows.insert(rows.end(), 7, std::string(filling));
  rows.insert(rows.end(), {std::string(ground), "###############"});
  return rows;
}

TEST(Moves, RidesAnUpdraft) {
  Rows rows = high_ledge("      ~~       ", " S    ~~       ");
  for (const int row : {1, 2}) rows[row].replace(6, 2, "~~");
  expect_crossed(drawn(rows, {}, no_wall_jumps), "Gliding");
  expect_barred(drawn(without(rows, '~'), {}, no_wall_jumps));
}

TEST(Moves, RidesALift) {
  const Rows rows = high_ledge("               ", " S     P       ");
  const Properties lift{{'P', {{"travel_px.x", std::int64_t{0}}, {"travel_px.y", std::int64_t{-112}}}}};
  expect_crossed(drawn(rows, lift, no_wall_jumps), "Jumping");
  expect_barred(drawn(without(rows, 'P'), lift, no_wall_jumps));
}

TEST(Moves, WaitsForAFerry) {
  const Rows rows{"                            ",
                  "                            ",
                  " S                        E ",
                  "###  P                   ###",
                  "###^^^^^^^^^^^^^^^^^^^^^^###",
                  "############################"};
  const Properties ferry{{'P', {{"travel_px.x", std::int64_t{272}}, {"period_ticks", std::int64_t{500}}}}};
  expect_crossed(drawn(rows, ferry), "Standing");
  expect_barred(drawn(without(rows, 'P'), ferry));
}

TEST(Moves, AimsFromFlowerToFlower) {
  const Rows rows{"                            ",
                  "                          E ",
                  "                  F      ###",
                  "                         ###",
                  "                         ###",
                  "                         ###",
                  "                         ###",
                  "           F             ###",
                  " S  F                    ###",
                  "###^^^^^^^^^^^^^^^^^^^^^^###",
                  "############################"};
  expect_crossed(drawn(rows, {}, no_wall_jumps), "Blasting");
  expect_barred(drawn(without(rows, 'F'), {}, no_wall_jumps));
}

TEST(Moves, FollowTheTuning) {
  const Rows rows = high_ledge("               ", " S             ");
  auto springy = no_wall_jumps;
  springy["jump.rise_px_per_tick"] = Fixed(8).raw();
  expect_barred(drawn(rows, {}, no_wall_jumps));
  expect_crossed(drawn(rows, {}, springy), "Jumping");
}

TEST(Moves, FitTilesOfAnySize) {
  const Level original = drawn({"                      ",
                                "                      ",
                                "                      ",
                                "                      ",
                                "                    E ",
                                "                 #####",
                                " S         #     #####",
                                "#####^^########^^#####",
                                "######################"})->level();
  for (const int tile_px : {12, 21, 32}) {
    Level level = original;
    level.tile_width_px = level.tile_height_px = tile_px;
    for (LevelObject& object : level.objects) {
      object.bounds.min = object.bounds.max = object.bounds.min * Fixed::ratio(tile_px, 16);
    }
    SCOPED_TRACE(tile_px);
    expect_crossed(std::make_shared<const Stage>(game(), level), "Jumping");
  }
}

TEST(Moves, FetchesTheLessonThatItNeeds) {
  const Rows rows{"                    ",
                  "                    ",
                  "                  E ",
                  "                ####",
                  " L        S     ####",
                  "####################"};
  const Properties jumping{{'L', {{"teaches", std::string("jump")}}}};
  expect_crossed(drawn(rows, jumping), "Jumping");
}

// clang-format on

}  // namespace
}  // namespace tomb::test
