// The table of what the hero can reach in docs/maps.md, by which the built-in maps are laid out.

#include <gtest/gtest.h>

#include <algorithm>

#include "mastaba/sim/step.hpp"
#include "sim/players.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/tomb.hpp"

namespace tomb::test {
namespace {

constexpr int yard_tile_px = 16;
constexpr int yard_tiles = 200;
constexpr int start_px = yard_tile_px * yard_tiles / 2;
constexpr double table_rounding_tiles = 0.1;

LevelObject beside_start(std::string class_name, Box bounds_px = {}) {
  return {.traits = {std::move(class_name)}, .bounds = bounds_px.moved({start_px, start_px})};
}

// A hero at the right end of a ledge in empty air. Distances are in tiles from there, right and up.
class Yard {
 public:
  explicit Yard(std::vector<LevelObject> objects = {}) : stage_(game(), level_with(std::move(objects))) {
    const PlayerId player{.high = 0, .low = 1};
    advance(game().command(Join{.id = player, .name = PlayerName::of("Surveyor")}));
    hero_ = find_player(world_, player);
    for (int tick = 0; tick < ticks_per_second; ++tick) press({}, false);
  }

  struct Stick {
    int right = 0;
    int up = 0;
  };

  void press(Stick stick, bool jump) {
    const Input input{.stick_x = static_cast<std::int8_t>(stick.right * Input::full_tilt),
                      .stick_y = static_cast<std::int8_t>(-stick.up * Input::full_tilt),
                      .jump_held = jump,
                      .jump_pressed = jump && !jump_held()};
    advance(game().command(input, hero_));
    peak_ = std::max(peak_, height());
  }

  // Holds jump, to the end or only until it would open a glide. Returns the distance on sinking to
  // `to_height`.
  double fly(Stick stick, bool glides, double to_height) {
    press(stick, true);
    for (int tick = 0; tick < 10 * ticks_per_second && height() >= to_height; ++tick) {
      press(stick, glides || (jump_held() && world_.get<Velocity>(hero_).px_per_tick.y < 1.2_fx));
    }
    return in_tiles(world_.position(hero_).x - start_px);
  }

  // Kicks off each wall that it gets to, starting on the right.
  void climb(int ticks, bool alternates) {
    int side = 1;
    for (int tick = 0; tick < ticks; ++tick) {
      const bool at_wall = (stage_.terrain().under(world_.box(hero_).moved({4 * side, 0})) & solid_tile) != 0;
      const bool kicks = at_wall && tick > 16 && &state_of(world_, hero_) != &hero::walljumping;
      press({.right = side}, !kicks || !jump_held());
      if (kicks && jump_held() && alternates) side = -side;
    }
  }

  double peak() const { return peak_; }

 private:
  static Level level_with(std::vector<LevelObject> objects) {
    Level level;
    level.width_tiles = level.height_tiles = yard_tiles;
    level.tile_width_px = level.tile_height_px = yard_tile_px;
    level.objects = std::move(objects);
    level.objects.push_back(beside_start("spawn"));
    level.objects.push_back(beside_start("solid", {{-160, 0}, {0, 16}}));
    return level;
  }
  static double in_tiles(Fixed px) { return static_cast<double>(px.raw()) / Fixed::raw_one / yard_tile_px; }

  double height() const { return in_tiles(start_px - world_.position(hero_).y); }
  bool jump_held() const { return world_.get<Input>(hero_).jump_held; }
  void advance(const WorldCommand& command) {
    std::vector<WorldEvent> events;
    step(stage_, world_, {&command, 1}, events, scratch_);
  }

  Stage stage_;
  WorldState world_ = create_world(stage_, {.mode = arena_mode}, 1);
  Scratch scratch_{game()};
  EntityId hero_;
  double peak_ = 0;
};

TEST(Reach, OfAJump) {
  Yard yard;
  EXPECT_NEAR(yard.fly({.right = 1}, false, 0), 6.0, table_rounding_tiles);
  EXPECT_NEAR(yard.peak(), 3.5, table_rounding_tiles);
}

TEST(Reach, OfAGlide) {
  EXPECT_NEAR(Yard().fly({.right = 1}, true, 0), 15.2, table_rounding_tiles);
  EXPECT_NEAR(Yard().fly({.right = 1}, true, -10), 15.2 + 10 * 3.58, table_rounding_tiles);
}

TEST(Reach, OfAFlower) {
  Yard straight_up({beside_start("flower")});
  straight_up.fly({.up = 1}, false, 0);
  EXPECT_NEAR(straight_up.peak(), 9.1, table_rounding_tiles);
  Yard aslant({beside_start("flower")});
  EXPECT_NEAR(aslant.fly({.right = 1, .up = 1}, false, 0), 11.5, table_rounding_tiles);
  EXPECT_NEAR(aslant.peak(), 6.2, table_rounding_tiles);
  EXPECT_NEAR(Yard({beside_start("flower")}).fly({.right = 1}, false, 0), 8.2, table_rounding_tiles);
}

TEST(Reach, OfWallJumps) {
  constexpr int seconds = 5;
  const LevelObject right_wall = beside_start("solid", {{16, -start_px}, {32, 0}});
  Yard one_wall({right_wall});
  one_wall.climb(seconds * ticks_per_second, false);
  EXPECT_NEAR(one_wall.peak() / seconds, 4.4, table_rounding_tiles);
  Yard shaft({right_wall, beside_start("solid", {{-64, -start_px}, {-48, 0}})});
  shaft.climb(seconds * ticks_per_second, true);
  EXPECT_NEAR(shaft.peak() / seconds, 10.4, table_rounding_tiles);
}

}  // namespace
}  // namespace tomb::test
