#pragma once

#include "tomb/rules/common.hpp"

// What the world tells those outside it. Each event also carries its subject and the subject's position.

namespace tomb {

struct Jumped {
  bool off_wall = false;

  static constexpr auto describe() {
    return event("jumped", Audience::Nearby, field("off_wall", &Jumped::off_wall));
  }
};

struct Landed {
  Fixed px_per_tick;

  static constexpr auto describe() {
    return event("landed", Audience::Nearby, field("px_per_tick", &Landed::px_per_tick).precision(1));
  }
};

struct Whipped {
  static constexpr auto describe() { return event("whipped", Audience::Nearby); }
};

struct Blasted {
  static constexpr auto describe() { return event("blasted", Audience::Nearby); }
};

struct Damaged {
  std::int32_t points = 0;
  EntityId attacker;

  static constexpr auto describe() {
    return event("damaged", Audience::Nearby, field("points", &Damaged::points),
                 field("attacker", &Damaged::attacker));
  }
};

// A hero's death. It carries names, because those who hear of it may see neither party.
struct Died {
  PlayerName victim_name;
  PlayerName killer_name;  // a player's, or a kind of enemy; empty when there is none
  EntityId killer;

  static constexpr auto describe() {
    return event("died", Audience::Witnesses, field("victim_name", &Died::victim_name),
                 field("killer_name", &Died::killer_name), field("killer", &Died::killer));
  }
};

struct Respawned {
  static constexpr auto describe() { return event("respawned", Audience::Nearby); }
};

struct Scored {
  std::int32_t total = 0;

  static constexpr auto describe() {
    return event("scored", Audience::Owner, field("total", &Scored::total));
  }
};

struct EnemySlain {
  static constexpr auto describe() { return event("enemy_slain", Audience::Nearby); }
};

struct Shot {
  static constexpr auto describe() { return event("shot", Audience::Nearby); }
};

struct Healed {
  std::int32_t points = 0;

  static constexpr auto describe() {
    return event("healed", Audience::Nearby, field("points", &Healed::points));
  }
};

struct RelicFound {
  PlayerName finder_name;

  static constexpr auto describe() {
    return event("relic_found", Audience::Everyone, field("finder_name", &RelicFound::finder_name));
  }
};

struct CheckpointLit {
  static constexpr auto describe() { return event("checkpoint_lit", Audience::Everyone); }
};

struct DoorOpened {
  static constexpr auto describe() { return event("door_opened", Audience::Nearby); }
};

struct GateShut {
  static constexpr auto describe() { return event("gate_shut", Audience::Nearby); }
};

struct SwitchPressed {
  static constexpr auto describe() { return event("switch_pressed", Audience::Nearby); }
};

// What everyone is told of a raid's team, or of a team's relic.
enum class Deed : std::uint8_t { Entombed, Freed, ReachedExit, Took, Dropped, Returned, Captured };
constexpr std::array<std::string_view, 7> enum_names(Deed /*tag*/) {
  return {"entombed", "freed", "reached_exit", "took", "dropped", "returned", "captured"};
}

struct News {
  Deed deed = Deed::Entombed;
  PlayerName name;  // empty for a relic that returns by itself, or whose carrier has left
  std::uint8_t relic_team = 0;

  static constexpr auto describe() {
    return event("news", Audience::Everyone, field("deed", &News::deed), field("name", &News::name),
                 field("relic_team", &News::relic_team).range(sun_team, moon_team));
  }
};

struct PhaseChanged {
  StateId phase{};

  static constexpr auto describe() {
    return event("phase_changed", Audience::Everyone, field("phase", &PhaseChanged::phase));
  }
};

}  // namespace tomb
