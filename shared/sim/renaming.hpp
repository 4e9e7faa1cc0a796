#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mastaba/sim/game.hpp"

// Finds a game's things by a name that another build gave them: the present one, or a former one.

namespace mastaba {

template <class Names>
bool holds_name(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != std::ranges::end(names);
}

// The position among fields, tuning keys or types.
template <class List>
std::optional<std::size_t> position_known_as(const List& list, std::string_view name) {
  for (std::size_t position = 0; position < list.size(); ++position) {
    if (list[position].name == name || holds_name(list[position].former_names, name)) return position;
  }
  return std::nullopt;
}

std::optional<std::int64_t> value_known_as(const Field& field, std::string_view name);
// Null if there is none.
const Kind* kind_known_as(const Game& game, std::string_view name);

// Every earlier spelling of `outer.inner`. The outer name may be empty.
template <class OuterNames, class InnerNames>
std::vector<std::string> former_dotted_names(std::string_view outer, const OuterNames& former_outers,
                                             std::string_view inner, const InnerNames& former_inners) {
  std::vector<std::string> names;
  const auto add = [&](std::string_view first, std::string_view second) {
    names.push_back(std::string(first).append(first.empty() ? "" : ".").append(second));
  };
  for (const std::string_view former_inner : former_inners) add(outer, former_inner);
  for (const std::string_view former_outer : former_outers) {
    add(former_outer, inner);
    for (const std::string_view former_inner : former_inners) add(former_outer, former_inner);
  }
  return names;
}

// Throws std::logic_error if a name in a save could mean two things.
void require_distinct_former_names(const Game& game);

}  // namespace mastaba
