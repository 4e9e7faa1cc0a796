#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mastaba/sim/game.hpp"

namespace mastaba {

// The values of the game's tunable numbers. Keys come from Game::tuning_keys.
class Tuning {
 public:
  explicit Tuning(const Game& game)
      : game_(&game), bytes_(game.default_tuning().begin(), game.default_tuning().end()) {}

  std::int64_t get(const Field& key) const { return key.read(bytes_.data()); }
  // False, and no change, when the value is out of the key's range.
  [[nodiscard]] bool set(const Field& key, std::int64_t value) {
    if (value < key.min || value > key.max) return false;
    key.write(bytes_.data(), value);
    return true;
  }

  template <class Section>
  const Section& section() const {
    const TypeTable& sections = game_->tuning_sections();
    return *reinterpret_cast<const Section*>(&bytes_[sections.offsets[sections.index.of<Section>()]]);
  }

  // The value with which an entity of this kind starts a component.
  const std::byte* first_value(const Kind& kind, std::size_t column) const {
    if ((kind.present & bit_of(column)) == 0) return game_->components().types[column].defaults.data();
    return &bytes_[kind.offsets[column]];
  }
  template <class Component>
  const Component& first_value(const Archetype& archetype) const {
    return *reinterpret_cast<const Component*>(
        first_value(game_->kind(game_->id_of(archetype)), game_->components().index.of<Component>()));
  }

  friend bool operator==(const Tuning&, const Tuning&) = default;

 private:
  const Game* game_;
  std::vector<std::byte> bytes_;
};

}  // namespace mastaba
