// The game's data. From each `describe`, the engine derives snapshots, saves, replays and JSON.
#pragma once

#include <mastaba/bots.hpp>
#include <mastaba/rules.hpp>

namespace starter_game {
using namespace mastaba;

struct Input {
  Vec2 run;

  static constexpr auto describe() {
    return component("input", Sees::Owner, field("run", &Input::run).range(-1, 1).precision(0.03125_fx));
  }
};

struct Coin {
  PlayTick back_at;  // it is gone until then

  static constexpr auto describe() {
    return component("coin", Sees::Everyone, field("back_at", &Coin::back_at));
  }
};

const Game& game();
BotSupport bots();
std::span<const EmbeddedFile> map_files();

}  // namespace starter_game
