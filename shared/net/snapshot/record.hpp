#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "codec/game_description.hpp"
#include "mastaba/sim/random.hpp"
#include "sim/view.hpp"

// Snapshots treat an entity as two parts. Its pose changes all the time, and is small enough to copy. Its row
// is all the rest, and rarely changes.

namespace mastaba {

// In steps of the precision: pixels for a rough entity, and raw fixed point for an exact one.
struct WirePoint {
  std::int32_t x = 0;
  std::int32_t y = 0;

  // These wrap, so that no value from a peer can cause an overflow.
  static constexpr WirePoint of(std::int64_t x, std::int64_t y) {
    return {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)};
  }
  friend constexpr WirePoint operator+(WirePoint a, WirePoint b) {
    return of(std::int64_t{a.x} + b.x, std::int64_t{a.y} + b.y);
  }
  friend constexpr WirePoint operator-(WirePoint a, WirePoint b) {
    return of(std::int64_t{a.x} - b.x, std::int64_t{a.y} - b.y);
  }
  friend constexpr bool operator==(WirePoint, WirePoint) = default;
};

struct Pose {
  // Its words in Behaviour, and in Position.
  static constexpr std::size_t state_word = 1;
  static constexpr std::size_t since_word = 2;
  static constexpr std::size_t x_word = 0;
  static constexpr std::size_t y_word = 1;

  static constexpr bool has_word(std::size_t column, std::size_t word) {
    if (column == GameDescription::behaviour_column) return word == state_word || word == since_word;
    return column == GameDescription::position_column && word <= y_word;
  }

  WirePoint place;
  StateId state = StateId::None;
  PlayTick since;

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

struct Row {
  ComponentMask present = 0;
  ComponentMask disabled = 0;
  std::vector<std::int64_t> words;  // of the components that are present, end to end; the pose's mean nothing
  std::uint64_t hash = 0;           // the sum of hash_of_change from each word's default, and of both masks
};

// A row's masks count as the two words of this column, which no game has.
constexpr std::size_t masks_column = 64;
constexpr std::size_t present_word = 0;
constexpr std::size_t disabled_word = 1;

// What a row's hash grows by when one word changes. So the server never has to hash a whole row.
constexpr std::uint64_t hash_of_change(std::size_t column, std::size_t word, std::int64_t before,
                                       std::int64_t after) {
  const std::uint64_t weight = Random{std::uint64_t{column} << 32 | word}.next() | 1;
  return (static_cast<std::uint64_t>(after) - static_cast<std::uint64_t>(before)) * weight;
}

constexpr std::uint16_t entity_checksum(EntityId entity, Detail detail, const Pose& pose,
                                        std::uint64_t row_hash) {
  const auto low = [](std::int32_t value) { return std::uint64_t{static_cast<std::uint32_t>(value)}; };
  const std::uint64_t identity = entity.index | low(entity.generation) << 16 |
                                 static_cast<std::uint64_t>(detail) << 32 |
                                 static_cast<std::uint64_t>(pose.state) << 40;
  const std::uint64_t of_place = Random{row_hash + (low(pose.place.x) | low(pose.place.y) << 32)}.next();
  const std::uint64_t of_since = static_cast<std::uint64_t>(pose.since.count) * 0x9E37'79B9'7F4A'7C15;
  return static_cast<std::uint16_t>(Random{of_place + of_since + identity}.next());
}

// One entity at one moment, as a client holds it.
struct Record {
  EntityId entity;
  Detail detail = Detail::Rough;
  ArchetypeId archetype{};
  std::uint16_t checksum = 0;
  Pose pose;
  WirePoint moved;                 // since the snapshot that was applied before
  std::shared_ptr<const Row> row;  // shared by all the frames in which it is the same
};

}  // namespace mastaba
