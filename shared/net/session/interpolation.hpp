#pragma once

#include <span>

#include "net/session/server_rules.hpp"
#include "net/snapshot/reader.hpp"

namespace mastaba {

// The same place, as a child of `parent`. Unchanged if the world lacks either parent.
Position measured_from(EntityId parent, const Position& position, const WorldState& world);
// Whether an entity of that kind can have moved from one place to the other in that time. If not, it was
// teleported.
bool is_continuous(const Kind& kind, const Position& from, const Position& to, Tick ticks);

// What tells, by changing, that an entity has been put somewhere else, however near.
struct Continuity {
  Behaviour behaviour;
  std::uint8_t teleports = 0;

  static Continuity of(const WorldState& world, EntityId entity);
  // Whether a rule has teleported it since, or it is a player who has entered its first state again.
  bool is_broken_in(const WorldState& world, EntityId entity) const;
};

Vec2 blend(Vec2 from, Vec2 to, double fraction);
std::optional<Fixed> heading_of(const WorldState& world, EntityId entity);
// The short way round.
Fixed blend_headings(Fixed from, Fixed to, double fraction);

// Moves each entity that share of its way to where `later` has it.
void blend_positions(WorldState& drawn, const WorldState& later, Tick ticks_apart, double fraction);

// The last frame that is not after the tick, or else the first.
const Frame& frame_at(std::span<const Frame> frames, double tick);
// Fills `drawn` with the world at a tick between frames: the earlier frame, with positions on their way to
// the later one. Outside the frames, it is the nearest. `scratch` is overwritten. Returns the play clock.
double interpolate(const ServerRules& rules, std::span<const Frame> frames, double tick, WorldState& drawn,
                   WorldState& scratch);

// Removes children whose parent a snapshot has deferred. They would be drawn at the level's corner.
void remove_orphans(WorldState& drawn);

}  // namespace mastaba
