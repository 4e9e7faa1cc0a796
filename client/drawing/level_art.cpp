#include "client/drawing/level_art.hpp"

#include <SDL_image.h>

#include <algorithm>

#include "client/sdl.hpp"
#include "level/image.hpp"
#include "level/limits.hpp"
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

}  // namespace

LevelArt::LevelArt(const Level& level, std::span<const EmbeddedFile> editor_only) : level_(&level) {
  LevelTally pixels(level_limits::image_pixels);
  const auto load = [&](const std::string& url) -> Point {
    const std::optional<LevelImage> image = LevelImage::from_url(url);
    if (!image || std::ranges::count(editor_only, image->png, &EmbeddedFile::bytes) > 0) return {};
    std::optional<Sprite> sprite = decode_level_image(*image, pixels);
    return sprite ? (images_[&url] = std::move(*sprite)).size : Point{};
  };
  for (const Tileset& tileset : level.tilesets) {
    if (load(tileset.image) != Point{})
      longest_tile_px_ = std::max({longest_tile_px_, tileset.tile_width_px, tileset.tile_height_px});
    for (const Tile& tile : tileset.tiles) {
      const Point size = load(tile.image);
      longest_tile_px_ = std::max({longest_tile_px_, size.x, size.y});
    }
  }
  for (const LevelObject& object : level.objects) {
    if (object.traits.class_name.empty() && has_picture(object.cell) && objects_.size() < max_objects)
      objects_.push_back(&object);
  }
}

LevelArt::Source LevelArt::source_of(Cell cell) const {
  const Tileset* tileset = images_.empty() ? nullptr : level_->tileset_of(cell);
  if (tileset == nullptr) return {};
  if (const auto sheet = images_.find(&tileset->image); sheet != images_.end() && tileset->columns > 0) {
    const std::int64_t id = cell.gid() - tileset->first_gid;
    const Point size{tileset->tile_width_px, tileset->tile_height_px};
    const std::int64_t x = tileset->margin_px + id % tileset->columns * (size.x + tileset->spacing_px);
    const std::int64_t y = tileset->margin_px + id / tileset->columns * (size.y + tileset->spacing_px);
    if (size.x == 0 || size.y == 0 || x + size.x > sheet->second.size.x || y + size.y > sheet->second.size.y)
      return {};
    return {&sheet->second, {static_cast<int>(x), static_cast<int>(y), size.x, size.y}};
  }
  const Tile* tile = level_->tile_of(cell);
  const auto own = tile != nullptr ? images_.find(&tile->image) : images_.end();
  if (own == images_.end()) return {};
  return {&own->second, {0, 0, own->second.size.x, own->second.size.y}};
}

std::int64_t LevelArt::paint_tile(Sprite& picture, const Source& source, Cell cell, const Rect& target) {
  const Rect shown = target.within({0, 0, picture.size.x, picture.size.y});
  const bool swapped = (cell.bits & Cell::flip_diagonal) != 0;
  const Rect& area = source.area;
  const auto sample = [&](std::int64_t at, int length, int source_length, std::uint32_t flip) {
    const auto index = static_cast<int>(at * source_length / length);
    return (cell.bits & flip) != 0 ? source_length - 1 - index : index;
  };
  for (int y = shown.y; y < shown.bottom(); ++y) {
    const int down = sample(y - target.y, target.height, swapped ? area.width : area.height, Cell::flip_y);
    for (int x = shown.x; x < shown.right(); ++x) {
      const int across = sample(x - target.x, target.width, swapped ? area.height : area.width, Cell::flip_x);
      const Point from = Point{area.x, area.y} + (swapped ? Point{down, across} : Point{across, down});
      picture.at({x, y}) = source.image->at(from).over(picture.at({x, y}));
    }
  }
  return std::int64_t{shown.width} * shown.height;
}

std::int64_t LevelArt::paint_layer(Sprite& picture, Point corner, const TileLayer& layer,
                                   std::int64_t budget) const {
  const Point grid{level_->tile_width_px, level_->tile_height_px};
  const Point start = corner - Point::of(layer.offset_px);
  // A tile stands on its cell's bottom left corner, so a large one reaches in from the left or from below.
  const int first_column = std::max(0, floor_divide(start.x - longest_tile_px_ + 1, grid.x));
  const int last_column =
      std::min(level_->width_tiles - 1, floor_divide(start.x + picture.size.x - 1, grid.x));
  const int last_row =
      std::min(level_->height_tiles - 1, floor_divide(start.y + picture.size.y + longest_tile_px_, grid.y));
  std::int64_t work = 0;
  for (int row = std::max(0, floor_divide(start.y, grid.y)); row <= last_row; ++row) {
    for (int column = first_column; column <= last_column && work < budget; ++column, ++work) {
      const Cell cell = layer.cells[static_cast<std::size_t>(row) * level_->width_tiles + column];
      const Source source = source_of(cell);
      if (source.image == nullptr) continue;
      Point size{source.area.width, source.area.height};
      if ((cell.bits & Cell::flip_diagonal) != 0) std::swap(size.x, size.y);
      work += paint_tile(picture, source, cell,
                         {column * grid.x - start.x, (row + 1) * grid.y - size.y - start.y, size.x, size.y});
    }
  }
  return work;
}

void LevelArt::paint_layers(Sprite& picture, Point corner, std::size_t first, std::size_t end) const {
  std::int64_t budget = images_.empty() ? 0 : max_overdraw * std::ssize(picture.pixels);
  for (std::size_t index = first; index < end && budget > 0; ++index) {
    const TileLayer& layer = level_->layers[index];
    if (layer.visible) budget -= paint_layer(picture, corner, layer, budget);
  }
}

void LevelArt::paint_objects(Sprite& picture, Point corner) const {
  std::int64_t budget = max_overdraw * std::ssize(picture.pixels);
  for (const LevelObject* object : objects_) {
    const Rect target = Rect::of(object->bounds).moved(Point{} - corner);
    if (budget > 0 && target.overlaps({0, 0, picture.size.x, picture.size.y}))
      budget -= paint_tile(picture, source_of(object->cell), object->cell, target);
  }
}

}  // namespace mastaba
