#pragma once

#include <compare>
#include <cstdint>

namespace mastaba {

constexpr int ticks_per_second = 60;

// Steps since the world began. 64 bits wide, so it never wraps.
using Tick = std::int64_t;

// A moment on the play clock, which stops during a pause. The default lies before every step.
struct PlayTick {
  std::int64_t count = 0;

  friend constexpr auto operator<=>(const PlayTick&, const PlayTick&) = default;
  friend constexpr PlayTick operator+(PlayTick moment, std::int64_t ticks) { return {moment.count + ticks}; }
  friend constexpr std::int64_t operator-(PlayTick later, PlayTick earlier) {
    return later.count - earlier.count;
  }
};

// The generation tells an entity from later ones in its slot. The default names no entity.
struct EntityId {
  std::uint16_t index = 0;
  std::uint16_t generation = 0;

  constexpr explicit operator bool() const { return generation != 0; }
  friend constexpr auto operator<=>(const EntityId&, const EntityId&) = default;
};

// Positions in the game's lists. Files and messages carry the names beside them.
enum class ArchetypeId : std::uint8_t {};
enum class StateId : std::uint8_t { None };
enum class ModuleId : std::uint8_t {};
enum class ModeId : std::uint8_t {};

}  // namespace mastaba
