#pragma once

#include <cstring>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "mastaba/detail/mistakes.hpp"

// Turns a struct's list of fields into its Description.

namespace mastaba {
namespace detail {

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

template <class T>
void flatten(const Place& place, const T& value) {
  if constexpr (std::is_integral_v<T>) {
    place.add(std::is_signed_v<T> ? FieldKind::Signed : FieldKind::Unsigned, &value, sizeof value);
  } else if constexpr (std::is_enum_v<T>) {
    constexpr auto names = enum_names(T{});
    [[maybe_unused]] Field& added = place.add_enum(&value, NameSource::Own, {names.begin(), names.end()});
    if constexpr (requires { former_enum_names(T{}); }) {
      for (const auto& [renamed, former_name] : former_enum_names(T{}))
        added.former_values.push_back({std::string(former_name), static_cast<std::int64_t>(renamed)});
    }
  } else {
    std::apply(
        [&](const auto&... all) { (flatten(place.inside(all.name, all.options), value.*all.member), ...); },
        T::describe().fields);
  }
}

Description begin_description(std::string_view name, std::uint32_t key, Sees seen_by, Audience audience);
void finish_description(Description& description, const void* defaults, std::size_t size);

template <class T>
Description make_description() {
  constexpr auto spec = T::describe();
  const T defaults{};
  Description made = begin_description(spec.name, type_key<T>, spec.sees, spec.audience);
  for (const std::string_view name : spec.former_names) made.former_names.emplace_back(name);
  made.hashed = spec.hashed;
  made.kept = spec.is_kept;
  flatten({&made, &defaults}, defaults);
  finish_description(made, &defaults, sizeof(T));
  return made;
}

}  // namespace detail

// The Game's copies also name its archetypes, states, modules and modes.
template <class T>
const Description& description_of() {
  using Mistake = decltype(detail::first_mistake<T, T>());
  // Flattening a wrong description would bury the one message that helps under many others.
  if constexpr (std::is_same_v<Mistake, detail::NoMistake*>) {
    static const Description description = detail::make_description<T>();
    return description;
  } else {
    static_assert(sizeof(std::remove_pointer_t<Mistake>) > 0);
    throw std::logic_error("this cannot be compiled");
  }
}

using TypeList = std::vector<const Description*>;

template <class... Types>
TypeList types() {
  return {&description_of<Types>()...};
}

}  // namespace mastaba
