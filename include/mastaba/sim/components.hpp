#pragma once

#include <array>
#include <cstdint>

#include "mastaba/sim/fields.hpp"

// The components that the engine itself gives to entities.

namespace mastaba {

// Holds Clock, Setup, Extent, Progress and Random, so that they are hashed, sent and saved like all else.
constexpr EntityId world_entity{0, 1};

struct Clock {
  bool paused = false;
  bool held = false;  // by the server, and not by the rules
  std::int64_t paused_ticks = 0;

  constexpr bool stopped() const { return paused || held; }

  static constexpr auto describe() {
    return component("clock", Sees::Everyone, field("paused", &Clock::paused), field("held", &Clock::held),
                     field("paused_ticks", &Clock::paused_ticks));
  }
};

struct Setup {
  ModeId mode{};
  bool endless = false;  // the match starts at once and never ends

  static constexpr auto describe() {
    return component("setup", Sees::Everyone, field("mode", &Setup::mode), field("endless", &Setup::endless));
  }
};

// The level's size in pixels. A camera stops at its edges, and so does what a player is sent.
struct Extent {
  Vec2 size;

  static constexpr auto describe() {
    return component("extent", Sees::Everyone, field("size", &Extent::size));
  }
};

enum class Outcome : std::uint8_t { None, Won, Lost };
constexpr std::array<std::string_view, 3> enum_names(Outcome /*tag*/) { return {"none", "won", "lost"}; }

// How the rules tell the server that a match is over, and when to load the next level.
struct Progress {
  bool over = false;
  Outcome outcome = Outcome::None;
  bool wants_next_level = false;
  std::int32_t refused_spawns = 0;

  static constexpr auto describe() {
    return component("progress", Sees::Everyone, field("over", &Progress::over),
                     field("outcome", &Progress::outcome),
                     field("wants_next_level", &Progress::wants_next_level),
                     field("refused_spawns", &Progress::refused_spawns));
  }
};

// On every entity: its archetype, its active state, and when it entered that state.
struct Behaviour {
  ArchetypeId archetype{};
  StateId state = StateId::None;
  PlayTick since;

  static constexpr auto describe() {
    return component("behaviour", Sees::Everyone, field("archetype", &Behaviour::archetype),
                     field("state", &Behaviour::state), field("since", &Behaviour::since));
  }
};

// On every entity: the middle of its feet, measured from its parent's if it has one.
struct Position {
  Vec2 local;
  EntityId parent;

  static constexpr auto describe() {
    return component("position", Sees::Everyone, field("local", &Position::local).precision(1),
                     field("parent", &Position::parent));
  }
};

// The box that stands on the position.
struct Body {
  Vec2 size;

  static constexpr auto describe() { return component("body", Sees::Everyone, field("size", &Body::size)); }
};

// The control modules in running order.
struct Pipeline {
  List<ModuleId, 8> modules;

  static constexpr auto describe() {
    return component("pipeline", Sees::Owner, field("modules", &Pipeline::modules));
  }
};

// Entities that were made with this one, and go with it.
struct Parts {
  List<EntityId, 4> entities;

  static constexpr auto describe() {
    return component("parts", Sees::Owner, field("entities", &Parts::entities));
  }
};

// On a player's entity and its parts. That player sees them exactly, and predicts them.
struct Owner {
  EntityId player;

  static constexpr auto describe() {
    return component("owner", Sees::Owner, field("player", &Owner::player));
  }
};

using PlayerName = Text<48>;

struct Player {
  PlayerName name;
  bool server_bot = false;
  bool connected = true;

  static constexpr auto describe() {
    return component("player", Sees::Everyone, field("name", &Player::name),
                     field("server_bot", &Player::server_bot), field("connected", &Player::connected));
  }
};

// Who a player is, across connections, levels and restarts.
struct PlayerId {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  friend constexpr auto operator<=>(const PlayerId&, const PlayerId&) = default;

  static constexpr auto describe() {
    return component("player_id", Sees::Server, field("high", &PlayerId::high), field("low", &PlayerId::low));
  }
};

struct Score {
  std::int32_t points = 0;

  constexpr void add(int more) { points = saturate<std::int32_t>(std::int64_t{points} + more); }

  static constexpr auto describe() {
    return component("score", Sees::Everyone, field("points", &Score::points));
  }
};

// Lag compensation looks back at most 400 ms, for the round trip, interpolation delay and input margin.
constexpr int max_view_lag_ticks = 24;

// How far behind the present tick this player saw the others.
struct Viewpoint {
  std::uint8_t lag_ticks = 0;

  static constexpr auto describe() {
    return component("viewpoint", Sees::Server, field("lag_ticks", &Viewpoint::lag_ticks));
  }
};

}  // namespace mastaba
