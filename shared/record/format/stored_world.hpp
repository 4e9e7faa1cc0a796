#pragma once

#include <span>
#include <vector>

#include "mastaba/sim/world.hpp"
#include "record/format/field_codec.hpp"

namespace mastaba {

// A world as a file has told it so far, laid out by the file's own descriptions. A keyframe is the change
// from an empty one, and each frame of the track is the change since the last.
class StoredWorld {
 public:
  static constexpr std::size_t max_bytes = std::size_t{256} << 20;

  // The descriptions must outlive it.
  explicit StoredWorld(std::span<const Description> components);

  void clear() { slots_.clear(); }
  // Appends how `world` differs, and becomes like it. The descriptions must be its game's.
  void write_changes(Buffer& out, const WorldState& world, Scope scope);
  // Throws InputError for malformed data. Values may be out of their ranges.
  void read_changes(ByteReader& in, Scope scope);

  std::span<const WorldState::Slot> slots() const { return slots_; }
  const std::byte* bytes(std::size_t index, std::size_t column) const { return columns_[column].at(index); }
  ComponentMask columns_in(Scope scope) const { return scope == Scope::Whole ? all_ : tracked_; }

 private:
  void reshape(std::size_t index, const WorldState::Slot& shape);

  std::span<const Description> types_;
  ComponentMask all_ = 0;
  ComponentMask tracked_ = 0;
  std::size_t entity_bytes_ = 0;
  std::vector<std::size_t> first_numbers_;  // of each component's fields, when all are counted in a row
  std::vector<std::uint8_t> column_of_field_;
  std::vector<WorldState::Slot> slots_;
  std::vector<Column> columns_;
};

}  // namespace mastaba
