#pragma once

#include <span>
#include <vector>

#include "net/session/interpolation.hpp"

namespace mastaba {

// Where predicted entities are drawn: between their last two ticks, and off by the errors that still fade.
class Smoother {
 public:
  // An entity goes on under another id.
  void rename(EntityId before, EntityId after);
  // Call after a replay, with the predicted entities by rising id. What the replay has moved becomes an
  // error.
  void correct(const WorldState& received, const WorldState& predicted, std::span<const EntityId> entities,
               EntityId self);
  // Call after each new tick.
  void advance(const WorldState& predicted, std::span<const EntityId> entities);
  // Puts the entities into `drawn`, `fraction` of the way through the newest tick.
  void draw(const WorldState& predicted, double fraction, WorldState& drawn) const;

 private:
  struct Trail {
    EntityId entity;
    Position position;  // as predicted
    Vec2 error;         // added for drawing, while it fades
    Vec2 drawn_before;  // at the tick before
    // Its behaviour is that of the last snapshot, since a replay may shift a predicted change of state.
    Continuity continuity;
    // The first three again, for an entity with a heading.
    std::optional<Fixed> degrees;
    Fixed error_degrees;
    Fixed degrees_before;
  };

  static Trail new_trail(const WorldState& predicted, EntityId entity);
  const Trail* former_trail(EntityId entity) const;

  std::vector<Trail> trails_;  // by rising id
  std::vector<Trail> former_trails_;
};

}  // namespace mastaba
