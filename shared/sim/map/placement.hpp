#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "mastaba/sim/map_problems.hpp"

// What a level's objects mean to a game. An object's class names an archetype, and its properties name that
// archetype's tunable fields.

namespace mastaba {

struct Placement {
  const Archetype* archetype = nullptr;
  Vec2 position;
  std::map<std::size_t, std::vector<std::byte>> components;  // by column, where the map changes them
  const LevelObject* object = nullptr;                       // in the stage's level
};

std::vector<Placement> place_objects(const Stage& stage);

// Lists the problems of the terrain and the objects, and what the mode needs that the map lacks.
std::vector<MapProblem> check_map(const Stage& stage, ModeId mode);

// The mode with this name. For no name, the one in the map's `mode` property, or else the game's first.
// Throws InputError.
ModeId choose_mode(const Stage& stage, std::string_view name);

// Throws InputError with the fatal problems, if there are any.
void require_playable(const Stage& stage, ModeId mode);

// The value of an enum field whose name a designer typed.
std::optional<std::int64_t> value_named(const Field& field, std::string_view name);

}  // namespace mastaba
