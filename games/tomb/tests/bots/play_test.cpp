#include "tomb/bots/navigation/route_search.hpp"
#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/tests/bots/trial.hpp"

namespace tomb::test {
namespace {

using enum Skill;

constexpr mastaba::Setup raid{.mode = raid_mode};
constexpr mastaba::Setup endless_arena{.mode = arena_mode, .endless = true};

Rows hall(const std::string& ground) {
  Rows rows(6, std::string(ground.size(), ' '));
  rows.insert(rows.end(), {ground, std::string(ground.size(), '#')});
  return rows;
}

TEST(PlayBrain, WinsTheRaidsAndUsesEveryStateButGod) {
  Trial arena(built_in("arena"), endless_arena, players(std::vector(8, Normal)));
  arena.run(3000);
  std::set<std::string_view> seen = arena.states_seen;
  for (const char* map : {"crypt", "oasis"}) {
    Trial trial(built_in(map), raid, players({Normal, Normal}));
    EXPECT_TRUE(trial.wins_within(36000)) << map;
    seen.merge(trial.states_seen);
  }
  for (const State* state : hero::archetype.states) {
    EXPECT_EQ(seen.contains(state->name), state != &hero::god) << state->name;
  }
}

TEST(PlayBrain, FinishesTheTutorialAtEverySkill) {
  for (const Skill skill : {Easy, Normal, Hard})
    EXPECT_TRUE(Trial(built_in("training"), skill).wins_within(6000));
}

TEST(PlayBrain, WinsWhenItSeesLateAndIsCorrected) {
  Trial trial(built_in("crypt"), raid, players({Normal, Normal}));
  trial.lag_ticks = 9;
  Random random{trial.world.hash()};
  for (int second = 0; second < 600 && !trial.wins_within(ticks_per_second); ++second) {
    Vec2& speed = trial.world.get<Velocity>(trial.hero(second % 2)).px_per_tick;
    speed.x += Fixed::ratio(random.between(-15, 15), 10);
  }
  EXPECT_TRUE(trial.wins_within(0));
}

TEST(PlayBrain, PlaysTheSameFromTheSameSeed) {
  const auto hash_of_run = [](std::uint64_t seed_offset) {
    std::vector<BrainOptions> brains = players(std::vector(4, Normal));
    brains.back().seed += seed_offset;
    Trial trial(built_in("arena"), endless_arena, brains);
    trial.run(900);
    return trial.world.hash();
  };
  EXPECT_EQ(hash_of_run(0), hash_of_run(0));
  EXPECT_NE(hash_of_run(0), hash_of_run(1));
}

TEST(PlayBrain, GoesOnWhenTheLevelChangesOrBeginsAgain) {
  const auto second = drawn(hall(" E   R   S "));
  Trial trial(drawn(hall(" S   R   E ")));
  EXPECT_TRUE(trial.wins_within(600));
  for (int round = 0; round < 2; ++round) {
    trial.change_stage(second);
    EXPECT_TRUE(trial.wins_within(600));
  }
}

TEST(PlayBrain, TurnsAsideForAnAnkhOnlyWhenHurt) {
  for (const int lost_points : {0, 3}) {
    Trial trial(drawn(hall(" A     S         E ")));
    trial.run(100);
    trial.world.get<Health>(trial.hero()).lost_points = lost_points;
    Fixed leftmost = 1000;
    while (!trial.wins_within(1) && trial.world.tick() < 900) {
      leftmost = std::min(leftmost, trial.world.position(trial.hero()).x);
    }
    EXPECT_EQ(leftmost<48, lost_points> 0);
    EXPECT_EQ(trial.count<Healed>(), lost_points > 0 ? 1 : 0);
  }
}

TEST(PlayBrain, TurnsAsideForACheckpoint) {
  Trial trial(drawn(hall(" C     S         E ")));
  EXPECT_TRUE(trial.wins_within(900));
  EXPECT_EQ(trial.count<CheckpointLit>(), 1);
}

TEST(PlayBrain, SlaysWhatStandsInItsWay) {
  Trial trial(drawn(hall(" S            B           J            G          E ")), Hard);
  EXPECT_TRUE(trial.wins_within(1500));
  EXPECT_EQ(trial.count<EnemySlain>(), 3);
}

TEST(PlayBrain, DodgesDartsByItsSkill) {
  // Out of reach: the guard stands beyond a long bed of spikes under a low roof.
  const auto stage = drawn({"   ######   ", "   ######   ", "   ######   ", "   ######   ", "            ",
                            " S ^^^^^^G# ", "############"},
                           {{'G', {{"range_px", std::int64_t{300}}}}});
  const auto hits_on = [&](Skill skill) {
    Trial trial(stage, {.mode = raid_mode, .endless = true}, players({skill}));
    trial.run(6000);
    EXPECT_GT(trial.count<Shot>(), 25);
    return trial.count<Damaged>(trial.hero());
  };
  EXPECT_LT(2 * hits_on(Hard), hits_on(Easy));
}

TEST(PlayBrain, FindsARivalWhoIsOutOfSight) {
  Trial trial(drawn(hall(" S" + std::string(120, ' ') + "S ")), endless_arena, players({Normal, Normal}));
  trial.world.get<Position>(trial.hero(0)).local = mastaba::test::feet_in(1, 6);
  trial.world.get<Position>(trial.hero(1)).local = mastaba::test::feet_in(122, 6);
  trial.run(3000);
  EXPECT_GT(trial.count<Died>(), 0);
}

TEST(PlayBrain, EachSkillBeatsTheOneBelow) {
  for (const auto& [better, worse] : {std::pair{Normal, Easy}, std::pair{Hard, Normal}}) {
    Trial trial(built_in("arena"), endless_arena, players({better, worse}));
    trial.run(30000);
    const int wins = trial.world.get<Score>(trial.hero(0)).points;
    const int losses = trial.world.get<Score>(trial.hero(1)).points;
    std::cout << "kills: " << wins << " to " << losses << '\n';
    EXPECT_GT(2 * wins, 3 * losses);
  }
}

TEST(Navigation, SurveysNoMoreThanItIsAllowedOnTheLargestMap) {
  Rows rows(1024, std::string(4096, ' '));
  rows.back()[1] = 'S';
  rows.back()[4090] = 'E';
  const auto stage = drawn(rows);
  navigation::Graph graph(*stage);
  const navigation::NodeId start = graph.node_at({.x_px = 24, .y_px = 1024 * 16}).value();
  navigation::RouteSearch search(graph, {&start, 1}, {.landmarks = graph.landmarks().of_kind(props::exit)},
                                 {});
  auto status = navigation::RouteSearch::Status::Searching;
  int calls = 0;
  for (; status == navigation::RouteSearch::Status::Searching; ++calls) {
    const std::int64_t before = graph.sandbox().ticks_run();
    graph.allow_work(navigation::Graph::survey_ticks_per_tick);
    status = search.advance(400, {});
    ASSERT_LE(graph.sandbox().ticks_run() - before,
              navigation::Graph::survey_ticks_per_tick + navigation::longest_move_ticks + 2);
  }
  EXPECT_EQ(status, navigation::RouteSearch::Status::Found);
  EXPECT_GT(calls, 10);
  EXPECT_GT(search.route().size(), 4000U);
}

TEST(LoadBrain, KeepsMovingAndAttackingInACrowd) {
  constexpr int bots = 64;
  constexpr int seconds = 30;
  std::vector<BrainOptions> brains = players(std::vector(bots, Normal));
  for (BrainOptions& brain : brains) brain.kind = BrainKind::Load;
  Trial trial(built_in("colosseum"), endless_arena, brains);
  std::vector<Vec2> places(bots);
  int moves = 0;
  for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
    trial.run(1);
    for (int bot = 0; bot < bots; ++bot) {
      const Vec2 place = trial.world.position(trial.hero(bot));
      if (places[bot] != place) ++moves;
      places[bot] = place;
    }
  }
  EXPECT_GT(trial.count<Died>(), bots);
  EXPECT_GE(moves * 100, 70 * bots * seconds * ticks_per_second);
  EXPECT_GE(trial.count<Whipped>() * 10, 14 * bots * seconds);
}

}  // namespace
}  // namespace tomb::test
