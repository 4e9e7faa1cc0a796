#include "tests/support/worlds.hpp"

#include <ostream>
#include <stdexcept>

namespace mastaba {

void PrintTo(Fixed value, std::ostream* out) { *out << static_cast<double>(value.raw()) / Fixed::raw_one; }

void PrintTo(Vec2 value, std::ostream* out) {
  PrintTo(value.x, out);
  *out << ", ";
  PrintTo(value.y, out);
}

void PrintTo(EntityId value, std::ostream* out) { *out << value.index << '.' << value.generation; }

namespace test {

Level level_from(const Rows& rows, const std::map<char, Traits>& objects) {
  Level level{.name = "rows",
              .width_tiles = static_cast<int>(rows.front().size()),
              .height_tiles = static_cast<int>(rows.size()),
              .tile_width_px = 16,
              .tile_height_px = 16};
  level.tilesets.push_back({.tiles = {{0, {"solid"}}, {1, {"one_way"}}, {2, {"spikes"}}, {3, {"updraft"}}}});
  std::vector<Cell>& cells = level.layers.emplace_back().cells;
  for (int row = 0; row < level.height_tiles; ++row) {
    for (int column = 0; column < level.width_tiles; ++column) {
      const char letter = rows[row].at(column);
      const std::size_t tile = std::string_view("#-^~").find(letter);
      cells.push_back({tile == std::string_view::npos ? 0 : static_cast<std::uint32_t>(tile + 1)});
      if (!objects.contains(letter)) continue;
      const Vec2 point = feet_in(column, row);
      level.objects.push_back({.traits = objects.at(letter), .bounds = {point, point}});
    }
  }
  return level;
}

WorldState rebuilt(const WorldState& world) {
  WorldState loaded(world.game());
  loaded.set_tick(world.tick());
  const auto& types = world.game().components().types;
  for (std::size_t index = world.slots().size(); index-- > 0;) {
    const WorldState::Slot& slot = world.slots()[index];
    const EntityId entity = world.id_at(index);
    loaded.restore(entity);
    if (!slot.alive) loaded.destroy(entity);
    for (std::size_t column = 0; column < types.size(); ++column) {
      if (!world.has(entity, column)) continue;
      const std::byte* saved = world.bytes(entity, column);
      std::vector<std::byte> record(types[column].size(), std::byte{0xA5});
      for (const Field& field : types[column].fields) {
        if (field.kind == FieldKind::Text) {
          field.write_text(record.data(), field.read_text(saved));
        } else {
          field.write(record.data(), field.read(saved));
        }
      }
      loaded.add(entity, column, record.data());
      loaded.set_enabled(entity, column, (slot.disabled & bit_of(column)) == 0);
    }
  }
  return loaded;
}

std::string invalid_component(const WorldState& world) {
  const auto& types = world.game().components().types;
  for (std::size_t index = 0; index < world.slots().size(); ++index) {
    const EntityId entity = world.id_at(index);
    for (std::size_t column = 0; column < types.size(); ++column) {
      if (world.has(entity, column) && !types[column].valid(world.bytes(entity, column)))
        return types[column].name;
    }
  }
  return {};
}

const Field& tuning_key(const Game& game, std::string_view name) {
  for (const Field& key : game.tuning_keys()) {
    if (key.name == name) return key;
  }
  throw std::logic_error("no tuning key " + std::string(name));
}

}  // namespace test
}  // namespace mastaba
