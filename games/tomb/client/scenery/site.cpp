#include "tomb/client/scenery/site.hpp"

namespace tomb::client::scenery {
namespace {

Setting setting_of(const Stage& stage) {
  const Terrain& terrain = stage.terrain();
  int roofed = 0;
  for (int column = 0; column < terrain.columns(); ++column) roofed += terrain.at(column, 0) & solid_tile;
  if (2 * roofed < terrain.columns()) return Setting::Desert;
  const Property* mode = stage.level().traits.find("mode");
  const auto* name = mode != nullptr ? std::get_if<std::string>(&mode->value) : nullptr;
  return name != nullptr && same_name(*name, "raid") ? Setting::Hall : Setting::Court;
}

// The terrain of the tile objects alone, such as solid crates. Their own pictures replace the stone.
Terrain terrain_of_pictured_objects(const Stage& stage, const LevelArt& art) {
  const Level& level = stage.level();
  Level pictured{.width_tiles = level.width_tiles,
                 .height_tiles = level.height_tiles,
                 .tile_width_px = level.tile_width_px,
                 .tile_height_px = level.tile_height_px,
                 .tilesets = level.tilesets,
                 .object_layers = level.object_layers};
  for (const LevelObject* object : art.shown_objects()) pictured.objects.push_back(*object);
  return {pictured, stage.game().definition().tile_classes};
}

}  // namespace

Site::Site(const Stage& stage, const LevelArt& art)
    : tiles_{stage.level().width_tiles, stage.level().height_tiles},
      tile_px_{stage.level().tile_width_px, stage.level().tile_height_px},
      walled_at_sides_(tiles_.x * tile_px_.x < stage.game().definition().view_size.x.round()),
      walled_at_ends_(tiles_.y * tile_px_.y < stage.game().definition().view_size.y.round()),
      setting_(setting_of(stage)) {
  const Terrain pictured = terrain_of_pictured_objects(stage, art);
  flags_.reserve(static_cast<std::size_t>(tiles_.x) * tiles_.y);
  for (int row = 0; row < tiles_.y; ++row) {
    for (int column = 0; column < tiles_.x; ++column)
      flags_.push_back(static_cast<TileFlags>(stage.terrain().at(column, row) & ~pictured.at(column, row)));
  }
  leave_out_pictured(stage.level(), art);
}

// Clears the cells that the tile layers' images cover. Tomb still paints a cell that has no image on it, or
// that also has a visible tile without one.
void Site::leave_out_pictured(const Level& level, const LevelArt& art) {
  constexpr std::uint8_t pictured = 1;
  constexpr std::uint8_t marked = 2;
  std::vector<std::uint8_t> seen(flags_.size());
  std::uint8_t seen_anywhere = 0;
  for (std::size_t index = 0; index < level.layers.size(); ++index) {
    const TileLayer& layer = level.layers[index];
    const Point shift{(layer.offset_px.x / tile_px_.x).round(), (layer.offset_px.y / tile_px_.y).round()};
    for (int at = 0; layer.visible && at < std::ssize(layer.cells); ++at) {
      if (layer.cells[at].gid() == 0) continue;
      const std::uint8_t kind = art.has_picture(layer.cells[at]) ? pictured : marked;
      seen_anywhere |= kind;
      if (kind == marked) first_front_layer_ = index + 1;
      const Point cell = Point{at % tiles_.x, at / tiles_.x} + shift;
      if (Rect{0, 0, tiles_.x, tiles_.y}.overlaps({cell.x, cell.y, 1, 1}))
        seen[static_cast<std::size_t>(cell.y) * tiles_.x + cell.x] |= kind;
    }
  }
  for (std::size_t at = 0; at < flags_.size(); ++at) {
    if (seen[at] == pictured) flags_[at] = 0;
  }
  decorated_ = seen_anywhere != pictured;
  if (!decorated_) first_front_layer_ = level.layers.size();
}

bool Site::is_clear(const Rect& area) const {
  bool clear = true;
  each_cell(area, {cell_px, cell_px}, [&](int /*column*/, int /*row*/, const Rect& cell) {
    clear = clear && at(cell.centre().x, cell.centre().y) == 0;
  });
  return clear;
}

int Site::cells_to_stone(Point from, Point direction, int most) const {
  int cells = 0;
  while (cells < most && !is_solid(from.x + direction.x * (cells + 1) * cell_px,
                                   from.y + direction.y * (cells + 1) * cell_px))
    ++cells;
  return cells;
}

double Site::distance_px(Point from, bool to_solid, int most_cells) const {
  const int most_px = most_cells * cell_px;
  int least = most_px * most_px;
  each_cell(Rect{from.x, from.y, 0, 0}.grown(most_px), {cell_px, cell_px},
            [&](int /*column*/, int /*row*/, const Rect& cell) {
              const Point gap = from - Point{std::clamp(from.x, cell.x, cell.right()),
                                             std::clamp(from.y, cell.y, cell.bottom())};
              const int squared = gap.x * gap.x + gap.y * gap.y;
              if (squared < least && is_solid(cell.centre().x, cell.centre().y) == to_solid) least = squared;
            });
  return std::sqrt(least);
}

}  // namespace tomb::client::scenery
