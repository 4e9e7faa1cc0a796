#include "sim/map/terrain_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_set>

#include "sim/map/marks.hpp"
#include "sim/map/quoted_name.hpp"
#include "sim/map/shape_cells.hpp"

namespace mastaba {
namespace {

constexpr TileFlags ground_tiles = solid_tile | one_way_tile;

// Less than a pixel does not count: it cannot be seen, and shapes drawn by hand are often that far off.
bool is_off_grid(Fixed coordinate, int cell_px) {
  const std::int64_t cell = Fixed(cell_px).raw();
  const std::int64_t past = (coordinate.raw() % cell + cell) % cell;
  return std::min(past, cell - past) >= Fixed::raw_one;
}

Vec2 picture_size(const Tileset& tileset, const Tile* tile) {
  const bool has_own = tile != nullptr && tile->image_area.size() != Vec2{};
  return has_own ? tile->image_area.size() : Vec2{tileset.tile_width_px, tileset.tile_height_px};
}

class TerrainCheck {
 public:
  TerrainCheck(const Stage& stage, MapProblemList& problems)
      : stage_(stage),
        level_(stage.level()),
        classes_(stage.game().definition().tile_classes),
        marks_(level_, classes_),
        problems_(problems) {}

  void run() {
    check_for_ground();
    if (marks_.of(level_.traits) != 0)
      remark("the map", "has a tile class, which does nothing there; give it to a layer");
    for (const Tileset& tileset : level_.tilesets)
      check_holder(tileset.traits, "the tileset " + quoted_name(tileset.name));
    for (const ObjectLayer& layer : level_.object_layers)
      check_holder(layer.traits, "the layer " + quoted_name(layer.name));
    for (const TileLayer& layer : level_.layers) check_layer(layer);
    for (const LevelObject& object : level_.objects) check_object(object);
  }

 private:
  // Problems with the same words are of one kind.
  void remark(const std::string& title, const std::string& words) {
    problems_.add(words, title, {title + " " + words});
  }

  std::string class_names() const {
    return fmt::format("solid, one_way{}{}", classes_.empty() ? "" : ", ", fmt::join(classes_, ", "));
  }

  void check_for_ground() {
    const auto is_painted = [](Cell cell) { return cell.gid() != 0; };
    const auto has_tiles = [&](const TileLayer& layer) {
      return std::ranges::any_of(layer.cells, is_painted);
    };
    if (std::ranges::none_of(level_.layers, has_tiles) &&
        std::ranges::none_of(level_.objects, is_painted, &LevelObject::cell))
      return;
    if ((stage_.terrain().under(stage_.terrain().bounds()) & ground_tiles) != 0) return;
    remark("the map",
           "has painted tiles, but nothing solid. To mark the ground, give the class \"solid\" to its tiles, "
           "to their layer, or to rectangles drawn over them");
  }

  void check_class(const Traits& traits, const std::string& title) {
    if (traits.class_name.empty() || tile_class_named(traits.class_name, classes_) != 0) return;
    const std::string name = quoted_name(traits.class_name);
    problems_.add("unknown tile class", name,
                  {fmt::format("{} has the unknown class {}; it can be: {}", title, name, class_names())});
  }

  // Whether a name is one of our classes, or what other engines call solid.
  bool suggests_terrain(std::string_view name) const {
    constexpr std::array words{"collision",  "collisions", "collides",  "collide",
                               "collidable", "collider",   "colliders", "solids"};
    return tile_class_named(name, classes_) != 0 || std::ranges::count(words, name_key(name)) > 0;
  }

  // On a part without a tile class, reports a property that looks like one. Returns whether there is one.
  bool check_properties(const Traits& traits, const std::string& title) {
    const auto looks_like_mark = [&](const Property& property) {
      if (const bool* ticked = std::get_if<bool>(&property.value))
        return *ticked && suggests_terrain(property.name);
      const auto* text = std::get_if<std::string>(&property.value);
      return suggests_terrain(property.name) || (text != nullptr && tile_class_named(*text, classes_) != 0);
    };
    const auto found = std::ranges::find_if(traits.properties, looks_like_mark);
    if (found == traits.properties.end()) return false;
    problems_.add("property that marks nothing", title,
                  {fmt::format("{} has the property {}, which marks nothing. Use a class, or a bool property "
                               "that is true, named one of: {}",
                               title, quoted_name(found->name), class_names())});
    return true;
  }

  // Checks a layer or a tileset, whose tile classes apply to all that it holds.
  void check_holder(const Traits& traits, const std::string& title) {
    check_class(traits, title);
    if (marks_.of(traits) == 0) check_properties(traits, title);
  }

  void check_layer(const TileLayer& layer) {
    const std::string title = "the layer " + quoted_name(layer.name);
    check_holder(layer.traits, title);
    const TileFlags of_layer = marks_.of(layer.traits);
    const int shift_x = (layer.offset_px.x / level_.tile_width_px).round();
    const int shift_y = (layer.offset_px.y / level_.tile_height_px).round();
    bool marks_any = false;
    bool marks_all = true;
    bool marks_outside = false;
    for (int index = 0; index < std::ssize(layer.cells); ++index) {
      const Cell cell = layer.cells[index];
      if (cell.gid() == 0) continue;
      const int column = index % level_.width_tiles + shift_x;
      const int row = index / level_.width_tiles + shift_y;
      const TileFlags flags = of_layer | marks_.of(cell);
      const bool is_inside =
          column >= 0 && row >= 0 && column < level_.width_tiles && row < level_.height_tiles;
      marks_any = marks_any || flags != 0;
      marks_all = marks_all && flags != 0;
      marks_outside = marks_outside || (flags != 0 && !is_inside);
      check_cell(cell, flags, column, row);
    }
    if (marks_any && (is_off_grid(layer.offset_px.x, level_.tile_width_px) ||
                      is_off_grid(layer.offset_px.y, level_.tile_height_px))) {
      remark(title,
             "has an offset that is not a whole number of tiles, so its terrain lies in the nearest cells");
    }
    if (marks_outside) remark(title, "has an offset that moves some of its terrain out of the map");
    if (!marks_all && suggests_terrain(layer.name)) {
      remark(title, "has tiles without a class, and its name marks nothing. Give it one of the classes: " +
                        class_names());
    }
  }

  // Each tile is reported once for each thing, at the first cell that shows it.
  void check_cell(Cell cell, TileFlags flags, int column, int row) {
    const bool is_bare = flags == 0 && stage_.terrain().at(column, row) == 0;
    const std::uint64_t use = std::uint64_t{cell.gid()} << 9 | flags << 1 | (is_bare ? 1 : 0);
    const bool is_new = checked_uses_.insert(use).second;
    if (!is_new) return;
    const std::string title =
        fmt::format("tile ({}, {})", column + level_.origin_column, row + level_.origin_row);
    check_tile(cell, title);
    const Tileset* tileset = level_.tileset_of(cell);
    const Tile* tile = level_.tile_of(cell);
    if (is_bare && tile != nullptr) check_properties(tile->traits, title);
    if (tileset == nullptr || (flags == 0 && !is_bare)) return;
    check_collision_shapes(cell, flags, title);

    const Vec2 size = picture_size(*tileset, tile);
    const bool fits =
        tileset->fits_grid || size == Vec2{} || size == Vec2{level_.tile_width_px, level_.tile_height_px};
    if (flags != 0 && (!fits || tileset->offset_px != Vec2{})) {
      remark(title, "is drawn at another size or place than its cell, and marks just that cell");
    }
  }

  void check_tile(Cell cell, const std::string& title) {
    const bool is_new = checked_gids_.insert(cell.gid()).second;
    if (!is_new) return;
    if (level_.tileset_of(cell) == nullptr) remark(title, "belongs to no tileset");
    const Tile* tile = level_.tile_of(cell);
    if (tile == nullptr) return;
    check_class(tile->traits, title);
    for (const LevelObject& shape : tile->shapes) check_class(shape.traits, "a collision shape of " + title);
  }

  // Only the top edge of a one-way floor matters.
  bool shapes_fill(const Tileset& tileset, const Tile& tile, bool top_only) {
    const auto [known, is_new] = filled_.try_emplace({&tile, top_only});
    if (!is_new) return known->second;
    const Vec2 size = picture_size(tileset, &tile);
    known->second = std::ranges::any_of(tile.shapes, [&](const LevelObject& shape) {
      const auto& [min, max] = shape.bounds;
      return !has_slanted_edge(shape) && shape.outline.size() <= 4 && min.x < 1 && min.y < 1 &&
             max.x > size.x - 1 && (top_only || max.y > size.y - 1);
    });
    return known->second;
  }

  void check_collision_shapes(Cell cell, TileFlags flags, const std::string& title) {
    const Tile* tile = level_.tile_of(cell);
    if (tile == nullptr || tile->shapes.empty()) return;
    if (flags == 0) {
      remark(title, "has collision shapes that mark nothing. Give them or their tile one of the classes: " +
                        class_names());
    } else if (!shapes_fill(*level_.tileset_of(cell), *tile, flags == one_way_tile)) {
      remark(title, "has collision shapes that do not fill it, but all of it is marked");
    }
  }

  void check_object(const LevelObject& object) {
    const TileFlags flags = marks_.of(object);
    if (flags == 0 && !object.traits.class_name.empty()) return;  // it is placed, or reported as unknown
    const std::string title = "the object at " + tile_text(stage_, object.bounds.feet());
    if (object.cell.gid() != 0 && level_.tileset_of(object.cell) == nullptr)
      remark(title, "belongs to no tileset");
    check_collision_shapes(object.cell, flags, title);
    if (flags != 0) {
      check_marked_object(object, flags, title);
      return;
    }
    const bool is_reported = check_properties(object.traits, title);
    if (is_reported) return;
    const ObjectLayer* layer = level_.layer_of(object);
    const bool is_shape = object.cell.gid() == 0 && object.bounds.size() != Vec2{};
    if (is_shape || suggests_terrain(object.name) || (layer != nullptr && suggests_terrain(layer->name))) {
      remark(
          title,
          "has no class, so it marks nothing. To make it terrain, give it or its layer one of the classes: " +
              class_names());
    }
  }

  bool fits_grid(const LevelObject& object, TileFlags flags) const {
    const auto is_off = [&](Vec2 point) {
      return is_off_grid(point.x, level_.tile_width_px) || is_off_grid(point.y, level_.tile_height_px);
    };
    const auto& [min, max] = object.bounds;
    // Only the top edge of a one-way floor matters.
    if (flags == one_way_tile && object.outline.size() <= 4) return !is_off(min) && !is_off({max.x, min.y});
    const bool has_inside = !object.is_line && min.x != max.x && min.y != max.y;
    return has_inside && !is_off(min) && !is_off(max) && std::ranges::none_of(object.outline, is_off);
  }

  void check_marked_object(const LevelObject& object, TileFlags flags, const std::string& title) {
    const Terrain& terrain = stage_.terrain();
    const Tileset* tileset = level_.tileset_of(object.cell);
    if (object.bounds.size() == Vec2{}) {
      remark(title, "has a tile class but no size, so it marks nothing. Draw a rectangle instead");
    } else if (!object.bounds.overlaps(terrain.bounds())) {
      remark(title, "lies outside the map, so it marks nothing");
    } else if (object.outline.empty() && cells_in(terrain, object.bounds).empty()) {
      remark(title, "covers the centre of no cell, so it marks nothing. Make it larger");
    } else if (has_slanted_edge(object)) {
      remark(title, "has slanted or curved edges, but terrain is made of whole cells, so they become steps");
    } else if (!fits_grid(object, flags)) {
      remark(title,
             fmt::format("does not fit the grid of {} x {} pixels, so it marks the nearest whole cells",
                         level_.tile_width_px, level_.tile_height_px));
    } else if (tileset != nullptr && tileset->offset_px != Vec2{}) {
      remark(title, "is drawn with its tileset's offset, but marks the cells where it would be without");
    }
  }

  const Stage& stage_;
  const Level& level_;
  std::span<const std::string_view> classes_;
  Marks marks_;
  MapProblemList& problems_;
  std::unordered_set<std::uint32_t> checked_gids_;
  std::unordered_set<std::uint64_t> checked_uses_;
  std::map<std::pair<const Tile*, bool>, bool> filled_;
};

}  // namespace

void check_terrain(const Stage& stage, MapProblemList& problems) { TerrainCheck(stage, problems).run(); }

}  // namespace mastaba
