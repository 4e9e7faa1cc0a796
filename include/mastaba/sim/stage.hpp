#pragma once

#include "mastaba/sim/level.hpp"
#include "mastaba/sim/terrain.hpp"
#include "mastaba/sim/tuning.hpp"

namespace mastaba {

namespace detail {

// Puts the present names of classes, properties and their values in place of former ones.
Level with_present_names(const Game& game, Level level);

}  // namespace detail

// The immutable inputs beside a world: the rules, the level and the tuning.
class Stage {
 public:
  Stage(const Game& game, Level level) : Stage(game, std::move(level), Tuning(game)) {}
  Stage(const Game& game, Level level, Tuning tuning)
      : game_(&game),
        level_(detail::with_present_names(game, std::move(level))),
        tuning_(std::move(tuning)),
        terrain_(level_, game.definition().tile_classes) {}

  const Game& game() const { return *game_; }
  const Level& level() const { return level_; }
  const Tuning& tuning() const { return tuning_; }
  const Terrain& terrain() const { return terrain_; }

 private:
  const Game* game_;
  Level level_;
  Tuning tuning_;
  Terrain terrain_;
};

}  // namespace mastaba
