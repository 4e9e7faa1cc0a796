#pragma once

#include "record/migration/recorded_stage.hpp"

namespace mastaba {

// Makes a stored world into one of this build. New fields and components get their archetype's first values.
// What this build lacks is left out, and an entity whose state is gone is in its first. A new part has its
// place, but no entity yet. Throws InputError if that leaves no world. Without `losses`, none are looked for.
void restore_world(const RecordedStage& recorded, const StoredWorld& stored, Scope scope, Tick tick,
                   WorldState& world, Losses* losses = nullptr);

}  // namespace mastaba
