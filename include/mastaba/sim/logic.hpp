#pragma once

#include <cstdint>

namespace mastaba {

// Where a rule runs. One that takes an Actor or a Context runs on the server, and on each client for what
// that client predicts. One that takes a ServerActor or a ServerContext runs on the server alone, and only
// it may draw from the world's generator, spawn what nobody owns, or touch a component that some clients
// lack.
enum class Side : std::uint8_t { Predicted, Server };

template <Side>
class BasicActor;
template <Side>
class BasicContext;

using Actor = BasicActor<Side::Predicted>;
using ServerActor = BasicActor<Side::Server>;
using Context = BasicContext<Side::Predicted>;
using ServerContext = BasicContext<Side::Server>;

// A function of either side, one of each, or nothing. The predicted one runs first.
template <template <Side> class Handle, class... Arguments>
struct Rule {
  using Predicted = void (*)(Handle<Side::Predicted>, Arguments...);
  using Server = void (*)(Handle<Side::Server>, Arguments...);

  constexpr Rule() = default;
  constexpr Rule(Predicted function) : predicted(function) {}  // NOLINT(google-explicit-constructor)
  constexpr Rule(Server function) : server(function) {}        // NOLINT(google-explicit-constructor)
  constexpr Rule(Predicted everywhere, Server on_server) : predicted(everywhere), server(on_server) {}

  Predicted predicted = nullptr;
  Server server = nullptr;
};

using Logic = Rule<BasicActor>;
using System = Rule<BasicContext>;

// A signal is an entity's own event: any small, trivially copyable struct. The address of its tag names it.
template <class Signal>
inline constexpr char signal_tag = 0;

// Raised on each new entity, after its first state is entered.
struct Spawned {};

class Tuning;
class WorldState;

// Raised on every entity when a match moves to another tuning or another version of its map, between two
// ticks and on the server alone. Tunable fields have their new values by then. A handler mends whatever the
// rules had derived from the old ones. The pointers are good until it returns.
struct Retuned {
  const WorldState* world_before = nullptr;
  const Tuning* tuning_before = nullptr;
};

}  // namespace mastaba
