#pragma once

#include <span>

#include "net/session/server_rules.hpp"
#include "net/snapshot/reader.hpp"

namespace mastaba {

constexpr double error_kept_per_tick = 0.75;  // a sixth is left after 100 ms

// The same place, as a child of `parent`. Unchanged if the world lacks either parent.
Position measured_from(EntityId parent, const Position& position, const WorldState& world);
// Whether an entity can have moved from one place to the other in that time. If not, it was teleported.
bool is_continuous(const Position& from, const Position& to, Tick ticks);
// Whether a player's entity has entered its first state again. That is a respawn, however near its place.
bool starts_anew(const WorldState& world, EntityId entity, const Behaviour& before);
Vec2 blend(Vec2 from, Vec2 to, double fraction);

// Moves each entity that share of its way to where `later` has it.
void blend_positions(WorldState& drawn, const WorldState& later, Tick ticks_apart, double fraction);

// Fills `drawn` with the world at a tick between frames: the earlier frame, with positions on their way to
// the later one. Outside the frames, it is the nearest. `scratch` is overwritten. Returns the play clock.
double interpolate(const ServerRules& rules, std::span<const Frame> frames, double tick, WorldState& drawn,
                   WorldState& scratch);

// Removes children whose parent a snapshot has deferred. They would be drawn at the level's corner.
void remove_orphans(WorldState& drawn);

}  // namespace mastaba
