#include "client/drawing/level_art.hpp"

#include <SDL_image.h>

#include <algorithm>
#include <tuple>

#include "client/sdl.hpp"
#include "level/image.hpp"
#include "level/limits.hpp"
#include "mastaba/sim/game.hpp"
#include "mastaba/sim/terrain.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// A server or a recording may hold anything, so the reader's limits are applied again before decoding.
std::optional<Sprite> decode_level_image(const LevelImage& image, LevelTally& pixels) {
  try {
    if (!pixels.add(image.pixel_count())) return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
  const SdlPointer<SDL_RWops, SDL_RWclose> file(
      SDL_RWFromConstMem(image.png.data(), static_cast<int>(image.png.size())));
  const Surface decoded(IMG_LoadPNG_RW(file.get()));
  const Surface rgba(decoded ? SDL_ConvertSurfaceFormat(decoded.get(), SDL_PIXELFORMAT_RGBA32, 0) : nullptr);
  if (!rgba) return std::nullopt;
  Sprite sprite = Sprite::blank({rgba->w, rgba->h});
  SDL_ConvertPixels(rgba->w, rgba->h, SDL_PIXELFORMAT_RGBA32, rgba->pixels, rgba->pitch,
                    SDL_PIXELFORMAT_RGBA32, sprite.pixels.data(), rgba->w * 4);
  if (image.clear_rgb) std::ranges::replace(sprite.pixels, Colour::hex(*image.clear_rgb), Colour::clear());
  return sprite;
}

bool becomes_entity(const LevelObject& object, const Game* game) {
  const std::string& name = object.traits.class_name;
  if (name.empty() || tile_class_named(name, {}) != 0) return false;
  return game == nullptr || std::ranges::any_of(game->kinds(), [&](const Kind& kind) {
           return kind.archetype->placing != Placing::Never && same_name(kind.archetype->name, name);
         });
}

}  // namespace

LevelArt::LevelArt(const Level& level, std::span<const EmbeddedFile> editor_only, const Game* game)
    : level_(&level) {
  load_images(editor_only);
  list_objects(game);
}

void LevelArt::load_images(std::span<const EmbeddedFile> editor_only) {
  LevelTally pixels(level_limits::image_pixels);
  const auto load = [&](const std::string& url) {
    const std::optional<LevelImage> image = LevelImage::from_url(url);
    if (!image || std::ranges::count(editor_only, image->png, &EmbeddedFile::bytes) > 0) return;
    std::optional<Sprite> sprite = decode_level_image(*image, pixels);
    if (sprite) images_[&url] = std::move(*sprite);
  };
  for (const Tileset& tileset : level_->tilesets) {
    load(tileset.image);
    allow_for(picture_of({tileset.first_gid}));
    for (const Tile& tile : tileset.tiles) {
      load(tile.image);
      allow_for(picture_of({tileset.first_gid + tile.id}));
    }
  }
}

void LevelArt::allow_for(TilePicture tile) {
  if (tile.image == nullptr) return;
  const Rect cell_area{0, 0, level_->tile_width_px, level_->tile_height_px};
  for (const std::uint32_t flips : {0U, Cell::flip_diagonal}) {
    tile.cell.bits = flips;
    const Rect target = tile.target_in(cell_area);
    overhang_.left = std::max(overhang_.left, -target.x);
    overhang_.top = std::max(overhang_.top, -target.y);
    overhang_.right = std::max(overhang_.right, target.right() - cell_area.right());
    overhang_.bottom = std::max(overhang_.bottom, target.bottom() - cell_area.bottom());
  }
}

void LevelArt::list_objects(const Game* game) {
  for (const LevelObject& object : level_->objects) {
    const TilePicture tile = picture_of(object.cell);
    if (tile.image == nullptr || !object.visible || becomes_entity(object, game)) continue;
    const ObjectLayer* layer = level_->layer_of(object);
    objects_.push_back({.object = &object,
                        .extent = tile.extent_as(object),
                        .tint_rgba = layer != nullptr ? layer->tint_rgba : no_tint,
                        .layers_below = layer != nullptr ? layer->layers_below : layer_count()});
  }
  std::ranges::stable_sort(objects_, {}, [](const ShownObject& shown) {
    return std::tuple(shown.layers_below, shown.object->layer, shown.object->draw_order);
  });
}

std::vector<const LevelObject*> LevelArt::shown_objects() const {
  std::vector<const LevelObject*> objects;
  for (const ShownObject& shown : objects_) objects.push_back(shown.object);
  return objects;
}

TilePicture LevelArt::picture_of(Cell cell) const {
  const Tileset* tileset = images_.empty() ? nullptr : level_->tileset_of(cell);
  if (tileset == nullptr) return {};
  if (const auto sheet = images_.find(&tileset->image); sheet != images_.end() && tileset->columns > 0) {
    const std::int64_t id = cell.gid() - tileset->first_gid;
    const Point size{tileset->tile_width_px, tileset->tile_height_px};
    const std::int64_t x = tileset->margin_px + id % tileset->columns * (size.x + tileset->spacing_px);
    const std::int64_t y = tileset->margin_px + id / tileset->columns * (size.y + tileset->spacing_px);
    if (size.x == 0 || size.y == 0 || x + size.x > sheet->second.size.x || y + size.y > sheet->second.size.y)
      return {};
    return {&sheet->second, {static_cast<int>(x), static_cast<int>(y), size.x, size.y}, tileset, cell};
  }
  const Tile* tile = level_->tile_of(cell);
  const auto own = tile != nullptr ? images_.find(&tile->image) : images_.end();
  if (own == images_.end()) return {};
  const Rect whole{0, 0, own->second.size.x, own->second.size.y};
  const Rect area = tile->image_area == Box{} ? whole : Rect::of(tile->image_area).within(whole);
  if (area.width == 0 || area.height == 0) return {};
  return {&own->second, area, tileset, cell};
}

std::int64_t LevelArt::paint_layer(Sprite& picture, Point corner, const TileLayer& layer,
                                   std::int64_t budget) const {
  const Point grid{level_->tile_width_px, level_->tile_height_px};
  const Point start = corner - Point::of(layer.offset_px);
  const Point end = start + picture.size;
  const int first_column = std::max(0, floor_divide(start.x - overhang_.right, grid.x));
  const int last_column = std::min(level_->width_tiles - 1, floor_divide(end.x - 1 + overhang_.left, grid.x));
  const int first_row = std::max(0, floor_divide(start.y - overhang_.bottom, grid.y));
  const int last_row = std::min(level_->height_tiles - 1, floor_divide(end.y - 1 + overhang_.top, grid.y));
  std::int64_t work = 0;
  for (int down = 0; down <= last_row - first_row && work < budget; ++down) {
    const int row = level_->draws_upward ? last_row - down : first_row + down;
    for (int across = 0; across <= last_column - first_column && work < budget; ++across, ++work) {
      const int column = level_->draws_leftward ? last_column - across : first_column + across;
      const TilePicture tile =
          picture_of(layer.cells[static_cast<std::size_t>(row) * level_->width_tiles + column]);
      if (tile.image == nullptr) continue;
      const Rect cell_area{column * grid.x - start.x, row * grid.y - start.y, grid.x, grid.y};
      work += tile.paint(picture, tile.target_in(cell_area), layer.tint_rgba);
    }
  }
  return work;
}

std::int64_t LevelArt::paint_objects_on(Sprite& picture, Point corner, std::size_t layers_below,
                                        std::int64_t budget) const {
  const Rect area{corner.x, corner.y, picture.size.x, picture.size.y};
  std::int64_t work = 0;
  for (const ShownObject& shown :
       std::ranges::equal_range(objects_, layers_below, {}, &ShownObject::layers_below)) {
    if (work >= budget) break;
    if (!shown.extent.overlaps(area)) continue;
    work += picture_of(shown.object->cell).paint_as(picture, corner, *shown.object, shown.tint_rgba);
  }
  return work;
}

void LevelArt::paint_layers(Sprite& picture, Point corner, std::size_t first, std::size_t end) const {
  std::int64_t budget = images_.empty() ? 0 : max_overdraw * std::ssize(picture.pixels);
  for (std::size_t index = first; index < end && budget > 0; ++index) {
    budget -= paint_objects_on(picture, corner, index, budget);
    const TileLayer& layer = level_->layers[index];
    if (layer.visible) budget -= paint_layer(picture, corner, layer, budget);
  }
}

void LevelArt::paint_objects(Sprite& picture, Point corner) const {
  paint_objects_on(picture, corner, layer_count(), max_overdraw * std::ssize(picture.pixels));
}

}  // namespace mastaba
