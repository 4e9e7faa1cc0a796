#include "tomb/bots/footing_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/map/placement.hpp"
#include "tomb/bots/navigation/sandbox.hpp"

namespace tomb {
namespace {

// Measured in an empty yard, since it follows from the tuning in many ways.
Fixed jump_height_px(const Stage& stage) {
  constexpr int yard_px = 4'096;
  const Vec2 start{yard_px / 2, yard_px};
  const Stage yard(stage.game(),
                   {.width_tiles = 16,
                    .height_tiles = 16,
                    .tile_width_px = yard_px / 16,
                    .tile_height_px = yard_px / 16,
                    .objects = {{.traits = {"spawn"}, .bounds = {start, start}}}},
                   stage.tuning());
  const navigation::Landmarks landmarks(yard);
  navigation::Sandbox sandbox(yard, landmarks);
  sandbox.start_at({.x_px = yard_px / 2, .y_px = yard_px}, {}, PlayTick{1});
  Fixed height_px = 0;
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick) {
    sandbox.advance({.jump_held = true, .jump_pressed = tick == 0});
    height_px = std::max(height_px, start.y - sandbox.pose().feet.y);
  }
  return height_px;
}

bool is_painted_at(const Level& level, const TileLayer& layer, Vec2 point) {
  const Vec2 place = point - layer.offset_px;
  const int column = (place.x / level.tile_width_px).floor();
  const int row = (place.y / level.tile_height_px).floor();
  return column >= 0 && row >= 0 && column < level.width_tiles && row < level.height_tiles &&
         layer.cells[static_cast<std::size_t>(row) * level.width_tiles + column].gid() != 0;
}

// Whether a layer shows a tile just under the feet and none just above, and yet the hero falls.
bool stands_on_scenery(const Stage& stage, Vec2 feet) {
  const Level& level = stage.level();
  const Vec2 half_tile{0, Fixed(level.tile_height_px) / 2};
  const auto shows_floor = [&](const TileLayer& layer) {
    return layer.visible && is_painted_at(level, layer, feet + half_tile) &&
           !is_painted_at(level, layer, feet - half_tile);
  };
  return stage.terrain().at(feet + half_tile) == 0 && std::ranges::any_of(level.layers, shows_floor) &&
         navigation::floor_below(stage, feet).y > feet.y + half_tile.y;
}

}  // namespace

void check_footing(const Stage& stage, ProblemList& problems) {
  const int tile_px = stage.level().tile_height_px;
  const Fixed jump_px = jump_height_px(stage);
  if (jump_px < tile_px) {
    problems.add("high tiles", {}, [&] {
      return fmt::format(
          "the map's tiles are {} pixels high, but the hero jumps only {}, so not onto a single tile. "
          "The game is made for tiles of 16 x 16",
          tile_px, jump_px.floor());
    });
  }
  // A map with no ground at all is reported as such.
  if ((stage.terrain().under(stage.terrain().bounds()) & (solid_tile | one_way_tile)) == 0) return;
  for (const Placement& placement : place_objects(stage).placements) {
    if (placement.archetype != &props::spawn || !stands_on_scenery(stage, placement.position)) continue;
    const std::string place = tile_text(stage, placement.position);
    problems.add("spawn on scenery", place, [&] {
      return fmt::format(
          "the spawn at {} stands on a painted tile that is not ground, so the hero falls through. "
          "Give that tile or its layer the class \"solid\" or \"one_way\"",
          place);
    });
  }
}

}  // namespace tomb
