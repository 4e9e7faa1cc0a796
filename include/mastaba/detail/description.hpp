#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mastaba/detail/small_bytes.hpp"

namespace mastaba {

// Who may see a component.
enum class Sees : std::uint8_t {
  Everyone,
  Owner,  // whoever predicts the entity, which on Timeline::Everyone is every player
  Server,
  Team,  // the entity's owner and its team, on any timeline
};

// Who is told of an event. Those for Nearby are cosmetic and may be lost; the others are sent reliably.
enum class Audience : std::uint8_t {
  Everyone,
  Nearby,
  Owner,
  Witnesses,  // everyone; but in a crowd, where that would drown all else, its owner and those nearby
  Team,       // its subject's owner and team
};

enum class FieldKind : std::uint8_t {
  Bool,
  Signed,
  Unsigned,
  Fixed,
  Enum,
  Entity,
  PlayTick,
  ListCount,
  Text
};

// Where the names of an enum's values come from: its own list, or one of the game's.
enum class NameSource : std::uint8_t { Own, Archetypes, States, Modules, Modes };

namespace detail {

// How a change that one seat made to a profile's field goes into the stored value.
enum class Merge : std::uint8_t { ByKind, Highest, Lowest, Latest };

}  // namespace detail

// One number or text of a described struct. Nested structs and lists are flattened into dotted names, such
// as `size.x`, `victims.count` and `victims.0`. Fixed values are given in raw units.
struct Field {
  struct FormerValue {
    std::string name;
    std::int64_t value = 0;
  };

  std::string name;
  FieldKind kind = FieldKind::Signed;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::int64_t min = 0;
  std::int64_t max = 0;
  std::int64_t wire_step = 1;  // others see the nearest multiple
  bool one_shot = false;       // an input that holds for one tick, such as a key going down
  bool tunable = false;        // tuning files and map objects may set it
  NameSource name_source = NameSource::Own;
  std::vector<std::string> value_names;
  std::vector<std::string> former_names;   // dotted like the name
  std::vector<FormerValue> former_values;  // of an enum
  detail::Merge merge = detail::Merge::ByKind;

  // For every kind but Text. An entity reads as its index plus its generation times 65,536.
  std::int64_t read(const std::byte* record) const {
    return load_integer(record + offset, size, is_signed());
  }
  void write(std::byte* record, std::int64_t value) const {
    copy_small(record + offset, reinterpret_cast<const std::byte*>(&value), size);
  }
  bool is_signed() const { return kind == FieldKind::Signed || kind == FieldKind::Fixed; }

  std::string_view read_text(const std::byte* record) const;
  void write_text(std::byte* record, std::string_view text) const;

  // The value as those who do not predict it see it.
  std::int64_t quantised(std::int64_t value) const { return steps(value) * wire_step; }
  // The same, counted in wire steps.
  std::int64_t steps(std::int64_t value) const;
  // Ends the sentence "it must be ...".
  std::string allowed_values() const;
};

// All that the engine knows of a component, input, command, event, channel or tuning section.
struct Description {
  struct Run {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
  };

  std::string name;
  std::uint32_t key = 0;
  Sees sees = Sees::Everyone;
  Audience audience = Audience::Nearby;
  std::vector<Field> fields;
  std::vector<std::byte> defaults;  // as long as the struct
  std::vector<Run> runs;            // the bytes that are not padding
  std::vector<std::string> former_names;
  bool hashed = true;  // of a component: whether it counts in the world's hash
  bool kept = false;   // of a component: whether it passes to the next match

  std::size_t size() const { return defaults.size(); }
  const Field* find(std::string_view field_name) const;
  void add(Field field);

  // Whether every field is within its range. Ask it of all that comes from outside.
  bool valid(const std::byte* record) const;
  // For what the game itself makes: throws std::logic_error, naming the field that is out of its range.
  void require_valid(const std::byte* record) const;
  // Rounds each field to its precision.
  void quantise(std::byte* record) const;
  bool equal(const std::byte* a, const std::byte* b) const;
};

}  // namespace mastaba
