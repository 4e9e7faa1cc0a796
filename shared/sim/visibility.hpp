#pragma once

#include <optional>

#include "mastaba/sim/stage.hpp"

namespace mastaba {

// Whether the game's visibility rule keeps the target from that player, even with the margin. What a player
// owns or rides on is never hidden from it, and what is attached to a hidden entity is hidden too. With a
// `place`, the target is taken to stand there. The game must have a rule, and the target must be alive.
bool is_hidden(const Stage& stage, const WorldState& world, EntityId player, EntityId target,
               std::optional<Vec2> place = {});
// The same for a place at which nothing stands. The rule's target is then the world's own entity.
bool is_place_hidden(const Stage& stage, const WorldState& world, EntityId player, Vec2 place);

// The entity with Reach::Team that the target is, or is a part of. None if there is no such entity.
EntityId team_secret_of(const WorldState& world, EntityId target);
// Whether the player owns the entity, or is on its team.
bool is_insider(const WorldState& world, EntityId player, EntityId entity);

}  // namespace mastaba
