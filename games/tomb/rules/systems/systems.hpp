#pragma once

#include "tomb/rules/common.hpp"

namespace tomb {

// While it is enabled, its box hits targets on behalf of its parent.
struct Strike {
  PlayTick swing_began;
  std::int32_t damage = 0;
  Vec2 knockback_px_per_tick;

  static constexpr auto describe() {
    return component("strike", Sees::Owner, field("swing_began", &Strike::swing_began),
                     field("damage", &Strike::damage),
                     field("knockback_px_per_tick", &Strike::knockback_px_per_tick));
  }
};

// Whom a swing has hit already. It hits no more than the list holds.
struct Victims {
  PlayTick swing_began;
  List<EntityId, 16> entities;

  static constexpr auto describe() {
    return component("victims", Sees::Server, field("swing_began", &Victims::swing_began),
                     field("entities", &Victims::entities));
  }
};

// Hurts heroes who touch it.
struct Sting {
  std::int32_t damage = 1;
  Vec2 knockback_px_per_tick;  // away from it
  EntityId shooter;            // gets the credit in its place

  static constexpr auto describe() {
    return component("sting", Sees::Server, field("damage", &Sting::damage).tunable(0, 1000),
                     field("knockback_px_per_tick", &Sting::knockback_px_per_tick).tunable(-16, 16),
                     field("shooter", &Sting::shooter));
  }
};

// Raised on what has just stung.
struct Stung {};

void move_platforms(Context world);
void touch_props(Context world);
void resolve_hits(ServerContext world);

}  // namespace tomb
