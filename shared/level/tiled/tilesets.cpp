#include "level/tiled/tilesets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "level/image.hpp"

namespace mastaba::tiled {
namespace {

constexpr std::uint32_t last_gid = Cell{~0U}.gid();
constexpr std::size_t max_named_images = 5;  // a collection may lack thousands of images

Point anchor_of(const Element& tileset) {
  constexpr std::array<std::pair<std::string_view, Point>, 11> anchors{{
      {"", {0, 1}},
      {"unspecified", {0, 1}},
      {"topleft", {0, 0}},
      {"top", {0.5, 0}},
      {"topright", {1, 0}},
      {"left", {0, 0.5}},
      {"center", {0.5, 0.5}},
      {"right", {1, 0.5}},
      {"bottomleft", {0, 1}},
      {"bottom", {0.5, 1}},
      {"bottomright", {1, 1}},
  }};
  const std::string_view alignment = tileset.text("objectalignment");
  for (const auto& [name, anchor] : anchors) {
    if (name == alignment) return anchor;
  }
  tileset.fail(fmt::format("unknown object alignment {}", excerpt(alignment)));
}

// Old tilesets leave this to be worked out from the image.
int columns_in(const Element& image, const Tileset& tileset) {
  if (tileset.tile_width_px == 0) return 0;
  const int width_px = image.whole<int>("width", 0, level_limits::extent_px, 0);
  return std::max(
      0, (width_px - tileset.margin_px + tileset.spacing_px) / (tileset.tile_width_px + tileset.spacing_px));
}

Vec2 offset_of_tiles(const Element& tileset) {
  constexpr int most = level_limits::tile_size_px;
  const Element offset = tileset.child("tileoffset");
  return {offset.whole<int>("x", -most, most, 0), offset.whole<int>("y", -most, most, 0)};
}

// An empty box stands for a whole image of the size that the tileset gives.
Box image_area_of(const Element& tile, Point size_px, const Tileset& tileset) {
  const bool is_usual = size_px.x == tileset.tile_width_px && size_px.y == tileset.tile_height_px;
  if (!tile.child("image") || (is_usual && !tile.has("width"))) return {};
  const Point corner{tile.number("x").value_or(0), tile.number("y").value_or(0)};
  return {level_position(corner, tile), level_position({corner.x + size_px.x, corner.y + size_px.y}, tile)};
}

}  // namespace

Tilesets::Tilesets(const Element& map, Files& files, ContentTallies& tallies)
    : files_(files), tallies_(tallies) {
  map.each("tileset", [&](const Element& reference) {
    add(reference, reference.whole<std::uint32_t>("firstgid", 1, last_gid));
  });
  std::ranges::stable_sort(entries_, {}, [](const Entry& entry) { return entry.tileset.first_gid; });
}

void Tilesets::add(const Element& reference, std::uint32_t first_gid) {
  if (entries_.size() == level_limits::tilesets.most) reference.fail(level_limits::tilesets.refusal());
  if (reference.has("source")) {
    const std::filesystem::path place = reference.document().resolve(reference.text("source"));
    const Document file = files_.open("tileset", place, reference);
    if (file.root().has("source")) {
      file.root().fail("a tileset file cannot include a tileset: that could form an include cycle");
    }
    entries_.push_back(read(file.root()));
    entries_.back().place = place;
  } else {
    entries_.push_back(read(reference));
  }
  entries_.back().tileset.first_gid = first_gid;
}

Tilesets::Entry Tilesets::read(const Element& tileset) {
  constexpr int most = level_limits::tile_size_px;
  Entry entry{.tileset = {.name = std::string(tileset.text("name")),
                          .tile_width_px = tileset.whole<int>("tilewidth", 0, most),
                          .tile_height_px = tileset.whole<int>("tileheight", 0, most),
                          .margin_px = tileset.whole<int>("margin", 0, most, 0),
                          .spacing_px = tileset.whole<int>("spacing", 0, most, 0),
                          .image = image_of(tileset),
                          .traits = TraitsDraft(tileset, tallies_).finish(),
                          .offset_px = offset_of_tiles(tileset),
                          .fits_grid = tileset.text("tilerendersize") == "grid",
                          .keeps_aspect = tileset.text("fillmode") == "preserve-aspect-fit"},
              .id_count = std::max(1U, tileset.whole<std::uint32_t>("tilecount", 0, last_gid, 0)),
              .anchor = anchor_of(tileset)};
  // In a collection of images, "columns" only arranges the editor's palette.
  if (const Element image = tileset.child("image")) {
    entry.tileset.columns = tileset.whole<int>("columns", 0, most, columns_in(image, entry.tileset));
    entry.clear_rgb = parse_rgb(image.text("trans"));
    entry.embeds_images = static_cast<bool>(image.child("data"));
  }
  tileset.each("tile", [&](const Element& tile) { read_tile(tile, entry); });
  return entry;
}

void Tilesets::read_tile(const Element& tile, Entry& entry) {
  const auto id = tile.whole<std::uint32_t>("id", 0, last_gid);
  entry.id_count = std::max(entry.id_count, id + 1);
  const Element image = tile.child("image");
  TileEntry found{
      .traits = TraitsDraft(tile, tallies_),
      .image = image_of(tile),
      .size_px = {
          tile.number("width").value_or(image.number("width").value_or(entry.tileset.tile_width_px)),
          tile.number("height").value_or(image.number("height").value_or(entry.tileset.tile_height_px))}};
  found.image_area = image_area_of(tile, found.size_px, entry.tileset);
  found.shapes = collision_shapes_of(tile);
  if (tile.child("animation").child("frame")) entry.animated_ids.push_back(id);
  if (image.child("data")) entry.embeds_images = true;
  if (found.traits.empty() && found.image.empty() && found.shapes.empty()) return;
  tile.spend(tile_count_, 1);
  entry.tiles.insert_or_assign(id, std::move(found));
}

std::vector<LevelObject> Tilesets::collision_shapes_of(const Element& tile) {
  const Element layer = tile.child("objectgroup");
  const TraitsDraft of_layer(layer, tallies_);
  std::vector<LevelObject> shapes;
  layer.each("object", [&](const Element& object) {
    object.spend(shape_count_, 1);
    TraitsDraft traits(object, tallies_);
    traits.inherit(of_layer, object, tallies_);
    LevelObject& shape = shapes.emplace_back(LevelObject{.traits = traits.finish()});
    const Point position{object.number("x").value_or(0), object.number("y").value_or(0)};
    Shape(object, tallies_.points).place(position, shape, object, tallies_.points);
  });
  return shapes;
}

std::string Tilesets::image_of(const Element& owner) {
  const std::string_view source = owner.child("image").text("source");
  if (source.empty()) return {};
  std::string path = owner.document().resolve(source).generic_string();
  owner.spend(tallies_.text_bytes, path.size());
  return path;
}

Cell Tilesets::adopt(const Element& reference, Cell cell) {
  const auto own_first_gid = reference.whole<std::uint32_t>("firstgid", 1, last_gid);
  const std::filesystem::path place = reference.document().resolve(reference.text("source"));
  auto entry = std::ranges::find(entries_, place, &Entry::place);
  if (!reference.has("source") || entry == entries_.end()) {
    add(reference, entries_.empty() ? 1 : entries_.back().tileset.first_gid + entries_.back().id_count);
    entry = entries_.end() - 1;
  }
  const std::uint32_t gid = entry->tileset.first_gid + cell.gid() - own_first_gid;
  if (cell.gid() < own_first_gid || gid > last_gid || entry_of(Cell{gid}) != &*entry) {
    reference.fail("the template's tile is not in its tileset");
  }
  return {gid | (cell.bits & ~last_gid)};
}

const Tilesets::Entry* Tilesets::entry_of(Cell cell) const {
  const auto after = std::ranges::upper_bound(entries_, cell.gid(), {},
                                              [](const Entry& entry) { return entry.tileset.first_gid; });
  return after == entries_.begin() ? nullptr : &*(after - 1);
}

TileFacts Tilesets::facts(Cell cell) const {
  const Entry* entry = entry_of(cell);
  if (entry == nullptr) return {};
  const Tileset& tileset = entry->tileset;
  const auto tile = entry->tiles.find(cell.gid() - tileset.first_gid);
  if (tile != entry->tiles.end()) return {tile->second.size_px, entry->anchor, &tile->second.traits};
  return {{static_cast<double>(tileset.tile_width_px), static_cast<double>(tileset.tile_height_px)},
          entry->anchor};
}

std::set<std::uint32_t> Tilesets::animated_gids() const {
  std::set<std::uint32_t> gids;
  for (const Entry& entry : entries_) {
    for (const std::uint32_t id : entry.animated_ids) gids.insert(entry.tileset.first_gid + id);
  }
  return gids;
}

std::vector<std::string> Tilesets::names_with_embedded_images() const {
  std::vector<std::string> names;
  for (const Entry& entry : entries_) {
    if (entry.embeds_images) names.push_back(entry.tileset.name);
  }
  return names;
}

void Tilesets::carry_image(std::string& path, std::optional<std::uint32_t> clear_rgb,
                           const MapWarning& warn) {
  if (path.empty()) return;
  try {
    const LevelImage image{files_.read(path, image_bytes_), clear_rgb};
    image_pixels_.spend(image.pixel_count());
    std::string url = image.url();
    tallies_.text_bytes.spend(url.size());
    path = std::move(url);
  } catch (const InputError& error) {
    ++images_left_out_;
    if (warn && images_left_out_ <= max_named_images)
      warn(fmt::format("the image {:?} will not be drawn: {}", path, error.what()));
  }
}

std::vector<Tileset> Tilesets::finish(const MapWarning& warn) {
  std::vector<Tileset> tilesets;
  for (const Entry& entry : entries_) {
    Tileset& tileset = tilesets.emplace_back(entry.tileset);
    carry_image(tileset.image, entry.clear_rgb, warn);
    for (const auto& [id, tile] : entry.tiles) {
      tileset.tiles.push_back({id, tile.traits.finish(), tile.image, tile.image_area, tile.shapes});
      carry_image(tileset.tiles.back().image, std::nullopt, warn);
    }
  }
  if (warn && images_left_out_ > max_named_images)
    warn(fmt::format("{} images in all will not be drawn", images_left_out_));
  return tilesets;
}

}  // namespace mastaba::tiled
