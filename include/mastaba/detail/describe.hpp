#pragma once

#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "mastaba/sim/fields.hpp"

// Turns a struct's list of fields into its Description.

namespace mastaba {
namespace detail {

template <std::size_t>
struct AnyValue {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

// Padding can hide a member from sizeof, but not from a count of initialisers.
template <class T, std::size_t... Index>
constexpr bool takes_initialisers(std::index_sequence<Index...> /*count*/) {
  return requires { T{AnyValue<Index>{}...}; };
}

template <class A, class B>
constexpr int same_member(const A& a, const B& b) {
  if constexpr (std::is_same_v<A, B>) return a.member == b.member ? 1 : 0;
  return 0;
}

template <class... Fields>
constexpr bool all_distinct(const Fields&... fields) {
  [[maybe_unused]] const auto listed_once = [&](const auto& one) {
    return (same_member(one, fields) + ... + 0) == 1;
  };
  return (listed_once(fields) && ...);
}

// Where the walk over a struct's members has got to.
struct Place {
  Description* description;
  const void* root;
  std::string name;
  FieldOptions options;
  std::vector<std::string> former_names;

  Place inside(std::string_view part, const FieldOptions& own = {}) const;
  Field& add(FieldKind kind, const void* member, std::size_t size) const;
  Field& add_enum(const void* member, NameSource source, std::vector<std::string> names = {}) const;
};

void flatten(const Place& place, const bool& value);
void flatten(const Place& place, const Fixed& value);
void flatten(const Place& place, const Vec2& value);
void flatten(const Place& place, const Box& value);
void flatten(const Place& place, const EntityId& value);
void flatten(const Place& place, const PlayTick& value);
void flatten(const Place& place, const ArchetypeId& value);
void flatten(const Place& place, const StateId& value);
void flatten(const Place& place, const ModuleId& value);
void flatten(const Place& place, const ModeId& value);

template <std::size_t Capacity>
void flatten(const Place& place, const Text<Capacity>& text) {
  place.add(FieldKind::Text, &text, Capacity);
}

template <class T, std::size_t Count>
void flatten(const Place& place, const std::array<T, Count>& items) {
  for (std::size_t i = 0; i < Count; ++i) flatten(place.inside(std::to_string(i)), items[i]);
}

template <class T, std::size_t Capacity>
void flatten(const Place& place, const List<T, Capacity>& list) {
  place.inside("count").add(FieldKind::ListCount, &list.count, 1).max = Capacity;
  flatten(place, list.items);
}

}  // namespace detail

template <class T>
inline constexpr bool lists_every_field = [] {
  constexpr auto fields = T::describe().fields;
  constexpr std::size_t listed = std::tuple_size_v<decltype(fields)>;
  return !detail::takes_initialisers<T>(std::make_index_sequence<listed + 1>{}) &&
         std::apply([](const auto&... all) { return detail::all_distinct(all...); }, fields);
}();

namespace detail {

template <class T>
void flatten(const Place& place, const T& value) {
  if constexpr (std::is_integral_v<T>) {
    place.add(std::is_signed_v<T> ? FieldKind::Signed : FieldKind::Unsigned, &value, sizeof value);
  } else if constexpr (std::is_enum_v<T>) {
    static_assert(sizeof(T) == 1, "an enum in a described struct is one byte wide");
    constexpr auto names = enum_names(T{});
    [[maybe_unused]] Field& added = place.add_enum(&value, NameSource::Own, {names.begin(), names.end()});
    if constexpr (requires { former_enum_names(T{}); }) {
      for (const auto& [renamed, former_name] : former_enum_names(T{}))
        added.former_values.push_back({std::string(former_name), static_cast<std::int64_t>(renamed)});
    }
  } else {
    static_assert(std::is_aggregate_v<T> && std::is_trivially_copyable_v<T>,
                  "a described struct is plain data");
    static_assert(lists_every_field<T>, "describe() must list each of the struct's fields once");
    std::apply(
        [&](const auto&... all) { (flatten(place.inside(all.name, all.options), value.*all.member), ...); },
        T::describe().fields);
  }
}

Description begin_description(std::string_view name, std::uint32_t key, Sees seen_by, Audience audience);
void finish_description(Description& description, const void* defaults, std::size_t size);

}  // namespace detail

// The Game's copies also name its archetypes, states, modules and modes.
template <class T>
const Description& description_of() {
  static const Description description = [] {
    constexpr auto spec = T::describe();
    const T defaults{};
    Description made = detail::begin_description(spec.name, type_key<T>, spec.sees, spec.audience);
    for (const std::string_view name : spec.former_names) made.former_names.emplace_back(name);
    made.hashed = spec.hashed;
    detail::flatten({&made, &defaults}, defaults);
    detail::finish_description(made, &defaults, sizeof(T));
    return made;
  }();
  return description;
}

using TypeList = std::vector<const Description*>;

template <class... Types>
TypeList types() {
  return {&description_of<Types>()...};
}

}  // namespace mastaba
