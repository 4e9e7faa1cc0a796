#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>

#include "mastaba/detail/description.hpp"
#include "mastaba/sim/bounded.hpp"
#include "mastaba/sim/former_names.hpp"
#include "mastaba/sim/geometry.hpp"
#include "mastaba/sim/ids.hpp"

// How a struct lists its fields, once:
//
//   static constexpr auto describe() {
//     return component("gravity", Sees::Owner, field("px_per_tick2", &Gravity::px_per_tick2).tunable(0, 8));
//   }
//
// A field is a bool, a fixed-width integer, Fixed, Vec2, Box, EntityId, PlayTick, Text, a List or std::array
// of fields, a described struct, or an enum beside which stands `constexpr std::array enum_names(Enum)`.
// An enum whose values were renamed also has `former_enum_names(Enum)`, an array of pairs of value and name.

namespace mastaba {

// One end of a field's range: a whole number or, for a Fixed, also a fraction such as 0.25.
struct RangeEnd {
  constexpr RangeEnd() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  constexpr RangeEnd(std::integral auto whole) : raw(static_cast<int>(whole) * Fixed::raw_one) {}
  constexpr RangeEnd(Fixed value) : raw(value.raw()) {}
  // Scaling by a power of two is exact, so every compiler gets the same result.
  constexpr RangeEnd(std::floating_point auto value)
      : raw((static_cast<std::int64_t>(value * 2 * Fixed::raw_one) + (value < 0 ? -1 : 1)) / 2) {}
  // NOLINTEND(google-explicit-constructor)

  std::int64_t raw = 0;  // in the units of Fixed
};

struct FieldOptions {
  bool has_range = false;
  RangeEnd min;
  RangeEnd max;
  Fixed precision;
  bool one_shot = false;
  bool tunable = false;
  FormerNames formerly = {};
  detail::Merge merge = detail::Merge::ByKind;
};

template <class Struct, class Member>
struct FieldSpec {
  std::string_view name;
  Member Struct::*member;
  FieldOptions options;

  // Values from outside the range are refused.
  constexpr FieldSpec range(RangeEnd min, RangeEnd max) {
    options.has_range = true;
    options.min = min;
    options.max = max;
    return *this;
  }
  // Tuning files and map objects may set it.
  constexpr FieldSpec tunable() {
    options.tunable = true;
    return *this;
  }
  constexpr FieldSpec tunable(RangeEnd min, RangeEnd max) { return range(min, max).tunable(); }
  // Those who do not predict the entity see a Fixed rounded to this. In an input, everyone does.
  constexpr FieldSpec precision(Fixed step) {
    options.precision = step;
    return *this;
  }
  // An input that holds for one tick. It is never repeated, and still counts when it arrives late.
  constexpr FieldSpec one_shot() {
    options.one_shot = true;
    return *this;
  }
  // Saves that know the field by this name keep its value. Call it once for each earlier name.
  constexpr FieldSpec formerly(std::string_view former_name) {
    options.formerly.add(former_name);
    return *this;
  }
  // In a profile, the gains of one account's seats add up. These three are for numbers that are no totals.
  // To keeps_lowest, the field's default means that there is no value yet.
  constexpr FieldSpec keeps_highest() { return merged_by(detail::Merge::Highest); }
  constexpr FieldSpec keeps_lowest() { return merged_by(detail::Merge::Lowest); }
  constexpr FieldSpec keeps_latest() { return merged_by(detail::Merge::Latest); }

 private:
  constexpr FieldSpec merged_by(detail::Merge merge) {
    options.merge = merge;
    return *this;
  }
};

template <class Struct, class Member>
constexpr FieldSpec<Struct, Member> field(std::string_view name, Member Struct::*member) {
  return {name, member, {}};
}

template <class... Fields>
struct StructSpec {
  std::string_view name;
  Sees sees;
  Audience audience;
  std::tuple<Fields...> fields;
  FormerNames former_names = {};
  bool hashed = true;
  bool is_kept = false;

  // Saves that know the struct by this name keep its values. Call it once for each earlier name.
  constexpr StructSpec formerly(std::string_view former_name) {
    former_names.add(former_name);
    return *this;
  }
  // For a component that only reports what follows from the rest of the world. It is sent and saved, but left
  // out of the world's hash, so recordings from before it was added can still be verified.
  constexpr StructSpec unhashed() {
    hashed = false;
    return *this;
  }
  // For a component of a player or of the match. It keeps its value when the room goes on to its next match.
  constexpr StructSpec kept() {
    is_kept = true;
    return *this;
  }
};

template <class... Fields>
constexpr StructSpec<Fields...> component(std::string_view name, Sees sees, Fields... fields) {
  return {name, sees, Audience::Nearby, {fields...}};
}

template <class... Fields>
constexpr StructSpec<Fields...> event(std::string_view name, Audience audience, Fields... fields) {
  return {name, Sees::Everyone, audience, {fields...}};
}

// A command, a channel, a section of the tuning, or a part of another struct.
template <class... Fields>
constexpr StructSpec<Fields...> record(std::string_view name, Fields... fields) {
  return {name, Sees::Everyone, Audience::Nearby, {fields...}};
}

template <class T>
inline constexpr Sees sees = T::describe().sees;

// Finds T in the game's lists. It comes from the name, so it is the same in every program and every run.
template <class T>
inline constexpr std::uint32_t type_key = [] {
  auto hash = static_cast<std::uint32_t>(2166136261U + sizeof(T));
  for (const char letter : T::describe().name) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 16777619U;
  return hash | 1U;
}();

}  // namespace mastaba
