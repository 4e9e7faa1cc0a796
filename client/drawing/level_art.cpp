#include "mastaba/client/level_art.hpp"

#include <SDL_image.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "client/drawing/tile_picture.hpp"
#include "client/sdl.hpp"
#include "level/codec.hpp"
#include "level/image.hpp"
#include "level/limits.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::int64_t max_overdraw = 64;  // for each call that paints, as a multiple of the picture's area

// A server or a recording may hold anything, so the reader's limits are applied again before decoding.
std::optional<Sprite> decode_level_image(const LevelImage& image, LevelTally& pixels) {
  try {
    const bool is_within_limit = pixels.add(image.pixel_count());
    if (!is_within_limit) return std::nullopt;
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

bool becomes_entity(const LevelObject& object, const Game& game) {
  const std::string& name = object.traits.class_name;
  if (name.empty() || tile_class_named(name, {}) != 0) return false;
  return std::ranges::any_of(game.kinds(), [&](const Kind& kind) {
    return kind.archetype->placing != Placing::Never && same_name(kind.archetype->name, name);
  });
}

}  // namespace

struct LevelArt::Impl {
  struct ShownObject {
    const LevelObject* object = nullptr;
    Rect extent;
    std::uint32_t tint_rgba = no_tint;
    std::size_t layers_below = 0;
  };
  // How far any tile's picture reaches beyond its cell, in pixels.
  struct Overhang {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
  };

  Impl(const Stage& stage, std::span<const EmbeddedFile> editor_only) : level(stage.level()) {
    load_images(editor_only);
    list_objects(stage.game());
  }

  void load_images(std::span<const EmbeddedFile> editor_only);
  void widen_overhang(TilePicture tile);
  void list_objects(const Game& game);
  TilePicture picture_of(Cell cell) const;
  // Both return the work that they did, in pixels.
  std::int64_t paint_layer(Sprite& picture, Point corner, const TileLayer& layer, std::int64_t budget) const;
  std::int64_t paint_objects_on(Sprite& picture, Point corner, std::size_t layers_below,
                                std::int64_t budget) const;

  const Level& level;
  std::map<const std::string*, Sprite> images;  // by the address of each image's URL in the level
  std::vector<ShownObject> objects;             // in the order of drawing
  Overhang overhang;
};

void LevelArt::Impl::load_images(std::span<const EmbeddedFile> editor_only) {
  LevelTally pixels(level_limits::image_pixels);
  const auto load = [&](const std::string& url) {
    const std::optional<LevelImage> image = LevelImage::from_url(url);
    if (!image || std::ranges::count(editor_only, image->png, &EmbeddedFile::bytes) > 0) return;
    std::optional<Sprite> sprite = decode_level_image(*image, pixels);
    if (sprite) images[&url] = std::move(*sprite);
  };
  for (const Tileset& tileset : level.tilesets) {
    load(tileset.image);
    widen_overhang(picture_of({tileset.first_gid}));
    for (const Tile& tile : tileset.tiles) {
      load(tile.image);
      widen_overhang(picture_of({tileset.first_gid + tile.id}));
    }
  }
}

void LevelArt::Impl::widen_overhang(TilePicture tile) {
  if (tile.image == nullptr) return;
  const Rect cell_area{0, 0, level.tile_width_px, level.tile_height_px};
  for (const std::uint32_t flips : {0U, Cell::flip_diagonal}) {
    tile.cell.bits = flips;
    const Rect target = tile.target_in(cell_area);
    overhang.left = std::max(overhang.left, -target.x);
    overhang.top = std::max(overhang.top, -target.y);
    overhang.right = std::max(overhang.right, target.right() - cell_area.right());
    overhang.bottom = std::max(overhang.bottom, target.bottom() - cell_area.bottom());
  }
}

void LevelArt::Impl::list_objects(const Game& game) {
  for (const LevelObject& object : level.objects) {
    const TilePicture tile = picture_of(object.cell);
    if (tile.image == nullptr || !object.visible || becomes_entity(object, game)) continue;
    const ObjectLayer* layer = level.layer_of(object);
    objects.push_back({.object = &object,
                       .extent = tile.extent_as(object),
                       .tint_rgba = layer != nullptr ? layer->tint_rgba : no_tint,
                       .layers_below = layer != nullptr ? layer->layers_below : level.layers.size()});
  }
  std::ranges::stable_sort(objects, {}, [](const ShownObject& shown) {
    return std::tuple(shown.layers_below, shown.object->layer, shown.object->draw_order);
  });
}

TilePicture LevelArt::Impl::picture_of(Cell cell) const {
  const Tileset* tileset = images.empty() ? nullptr : level.tileset_of(cell);
  if (tileset == nullptr) return {};
  if (const auto sheet = images.find(&tileset->image); sheet != images.end() && tileset->columns > 0) {
    const std::int64_t id = cell.gid() - tileset->first_gid;
    const Point size{tileset->tile_width_px, tileset->tile_height_px};
    const std::int64_t x = tileset->margin_px + id % tileset->columns * (size.x + tileset->spacing_px);
    const std::int64_t y = tileset->margin_px + id / tileset->columns * (size.y + tileset->spacing_px);
    if (size.x == 0 || size.y == 0 || x + size.x > sheet->second.size.x || y + size.y > sheet->second.size.y)
      return {};
    return {&sheet->second, {static_cast<int>(x), static_cast<int>(y), size.x, size.y}, tileset, cell};
  }
  const Tile* tile = level.tile_of(cell);
  const auto own = tile != nullptr ? images.find(&tile->image) : images.end();
  if (own == images.end()) return {};
  const Rect whole{0, 0, own->second.size.x, own->second.size.y};
  const Rect area = tile->image_area == Box{} ? whole : Rect::of(tile->image_area).within(whole);
  if (area.width == 0 || area.height == 0) return {};
  return {&own->second, area, tileset, cell};
}

std::int64_t LevelArt::Impl::paint_layer(Sprite& picture, Point corner, const TileLayer& layer,
                                         std::int64_t budget) const {
  const Point grid{level.tile_width_px, level.tile_height_px};
  const Point start = corner - Point::of(layer.offset_px);
  const Point end = start + picture.size;
  const int first_column = std::max(0, floor_divide(start.x - overhang.right, grid.x));
  const int last_column = std::min(level.width_tiles - 1, floor_divide(end.x - 1 + overhang.left, grid.x));
  const int first_row = std::max(0, floor_divide(start.y - overhang.bottom, grid.y));
  const int last_row = std::min(level.height_tiles - 1, floor_divide(end.y - 1 + overhang.top, grid.y));
  std::int64_t work = 0;
  for (int down = 0; down <= last_row - first_row && work < budget; ++down) {
    const int row = level.draws_upward ? last_row - down : first_row + down;
    for (int across = 0; across <= last_column - first_column && work < budget; ++across, ++work) {
      const int column = level.draws_leftward ? last_column - across : first_column + across;
      const TilePicture tile =
          picture_of(layer.cells[static_cast<std::size_t>(row) * level.width_tiles + column]);
      if (tile.image == nullptr) continue;
      const Rect cell_area{column * grid.x - start.x, row * grid.y - start.y, grid.x, grid.y};
      work += tile.paint(picture, tile.target_in(cell_area), layer.tint_rgba);
    }
  }
  return work;
}

std::int64_t LevelArt::Impl::paint_objects_on(Sprite& picture, Point corner, std::size_t layers_below,
                                              std::int64_t budget) const {
  const Rect area{corner.x, corner.y, picture.size.x, picture.size.y};
  std::int64_t work = 0;
  for (const ShownObject& shown :
       std::ranges::equal_range(objects, layers_below, {}, &ShownObject::layers_below)) {
    if (work >= budget) break;
    if (!shown.extent.overlaps(area)) continue;
    work += picture_of(shown.object->cell).paint_as(picture, corner, *shown.object, shown.tint_rgba);
  }
  return work;
}

LevelArt::LevelArt(const Stage& stage, std::span<const EmbeddedFile> editor_only)
    : impl_(std::make_unique<Impl>(stage, editor_only)) {}

LevelArt::~LevelArt() = default;

std::uint64_t LevelArt::level_id() const {
  std::uint64_t id = 1;
  for (const std::uint8_t byte : LevelHash::of(impl_->level).bytes) id = picture_id({byte}, id);
  return id;
}

bool LevelArt::has_picture(Cell cell) const { return impl_->picture_of(cell).image != nullptr; }

std::vector<const LevelObject*> LevelArt::shown_objects() const {
  std::vector<const LevelObject*> objects;
  for (const Impl::ShownObject& shown : impl_->objects) objects.push_back(shown.object);
  return objects;
}

void LevelArt::paint_layers(Sprite& picture, Point corner, std::size_t first, std::size_t end) const {
  const std::vector<TileLayer>& layers = impl_->level.layers;
  std::int64_t budget = impl_->images.empty() ? 0 : max_overdraw * std::ssize(picture.pixels);
  for (std::size_t index = first; index < std::min(end, layers.size()) && budget > 0; ++index) {
    budget -= impl_->paint_objects_on(picture, corner, index, budget);
    if (layers[index].visible) budget -= impl_->paint_layer(picture, corner, layers[index], budget);
  }
}

void LevelArt::paint_objects(Sprite& picture, Point corner) const {
  impl_->paint_objects_on(picture, corner, impl_->level.layers.size(),
                          max_overdraw * std::ssize(picture.pixels));
}

}  // namespace mastaba
