#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "mastaba/detail/scratch.hpp"
#include "mastaba/sim/stage.hpp"

namespace mastaba {

// The entity of GameDefinition::match. Its state is the match's phase.
constexpr EntityId match_entity{1, 1};

// A world with the match and the level's objects in it, and no player yet.
WorldState create_world(const Stage& stage, Setup setup, std::uint64_t seed, Tick first_tick = 0);

// Advances the world by one tick: the commands in order, then the game's systems. Appends to `events`.
// Commands must be valid by their descriptions. One whose target is gone does nothing.
// `scratch` is working memory. Make one with `Scratch scratch(game)` and reuse it; its members are no part of
// the public interface.
void step(const Stage& stage, WorldState& world, std::span<const WorldCommand> commands,
          std::vector<WorldEvent>& events, Scratch& scratch);

// The same for a client's partial view, under one input. Only what the input's player predicts advances,
// and only by predicted rules. The view holds at least the world's own entity.
void predict(const Stage& stage, WorldState& view, const WorldCommand& input, std::vector<WorldEvent>& events,
             Scratch& scratch);

inline std::string_view phase_of(const WorldState& world) { return state_of(world, match_entity).name; }

}  // namespace mastaba
