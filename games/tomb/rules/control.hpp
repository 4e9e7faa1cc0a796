#pragma once

#include <array>

#include "tomb/rules/common.hpp"

// From a player's keys to what a hero means to do.

namespace tomb {

struct Input {
  static constexpr int full_tilt = 15;
  static constexpr int walk_tilt = 7;  // what a walk key sends

  std::int8_t stick_x = 0;
  std::int8_t stick_y = 0;  // down is positive
  bool jump_held = false;
  bool jump_pressed = false;
  bool whip_pressed = false;

  static constexpr auto describe() {
    return component("input", Sees::Owner, field("stick_x", &Input::stick_x).range(-full_tilt, full_tilt),
                     field("stick_y", &Input::stick_y).range(-full_tilt, full_tilt),
                     field("jump_held", &Input::jump_held),
                     field("jump_pressed", &Input::jump_pressed).one_shot(),
                     field("whip_pressed", &Input::whip_pressed).one_shot());
  }
};

// What the tutorial can hold back.
enum class Move : std::uint8_t { Nothing, Jump, Duck, Whip, WallJump, Glide };
constexpr std::array<std::string_view, 6> enum_names(Move /*tag*/) {
  return {"nothing", "jump", "duck", "whip", "wall_jump", "glide"};
}

using MoveSet = std::array<bool, enum_names(Move{}).size()>;

// A channel, read by the module that turns input or senses into action.
struct Veto {
  bool everything = false;
  MoveSet moves{};

  constexpr bool allows(Move move) const { return !everything && !moves[static_cast<std::size_t>(move)]; }

  static constexpr auto describe() {
    return record("veto", field("everything", &Veto::everything), field("moves", &Veto::moves));
  }
};

// The channel at the end of a hero's pipeline. States and services read this, and never the input.
struct Intent {
  Vec2 stick;  // each axis from -1 to 1
  bool jump_held = false;
  bool jump_pressed = false;
  bool whip_pressed = false;
  bool glides = false;
  bool grips_walls = false;
  bool puppet = false;  // a script is in charge, or nobody is

  static constexpr auto describe() {
    return record("intent", field("stick", &Intent::stick), field("jump_held", &Intent::jump_held),
                  field("jump_pressed", &Intent::jump_pressed), field("whip_pressed", &Intent::whip_pressed),
                  field("glides", &Intent::glides), field("grips_walls", &Intent::grips_walls),
                  field("puppet", &Intent::puppet));
  }
};

}  // namespace tomb
