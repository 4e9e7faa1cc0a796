#pragma once

#include <cstring>
#include <optional>
#include <string_view>
#include <vector>

#include "mastaba/detail/describe.hpp"
#include "mastaba/sim/logic.hpp"

namespace mastaba {

struct Handler {
  const char* signal;
  Rule<BasicActor, const std::byte*> run;
};

namespace detail {

template <auto Function, Side Where, class Signal>
constexpr Handler make_handler(void (* /*signature*/)(BasicActor<Where>, const Signal&)) {
  void (*const run)(BasicActor<Where>, const std::byte*) = [](BasicActor<Where> self,
                                                              const std::byte* bytes) {
    Function(self, *reinterpret_cast<const Signal*>(bytes));
  };
  return {&signal_tag<Signal>, run};
}

}  // namespace detail

// on<land> hears the signal that `void land(Actor, const Landed&)` takes.
template <auto Function>
inline constexpr Handler on = detail::make_handler<Function>(Function);

// A state of an entity's state machine. Its handlers listen only while it is active. Archetypes may share it.
struct State {
  std::string_view name;
  Logic enter;
  Logic update;
  Logic exit;
  std::vector<Handler> handlers;
  FormerNames formerly = {};
};

// Stateless logic that outlasts states: it updates before the active one, and its handlers always listen.
struct Service {
  Logic update;
  std::vector<Handler> handlers;
};

// One step of an entity's control pipeline, which turns input or senses into intent. It reads the channels
// that it owns, and writes those of later modules.
struct Module {
  std::string_view name;
  Logic run;
  FormerNames formerly = {};
};

// A tag on an archetype, by which rules find its entities: see Context::all and Context::near.
struct Ref {
  std::string_view name;
};

// A component with its first value. Its tunable fields are tuning keys: archetype.component.field.
struct Ingredient {
  template <class T>
  Ingredient(const T& first)  // NOLINT(google-explicit-constructor)
      : type(&description_of<T>()), value(sizeof(T)) {
    const auto* bytes = reinterpret_cast<const std::byte*>(&first);
    for (const Description::Run& run : type->runs)
      std::memcpy(&value[run.offset], bytes + run.offset, run.size);
  }
  explicit Ingredient(const Description& with_defaults)
      : type(&with_defaults), value(with_defaults.defaults) {}

  const Description* type;
  std::vector<std::byte> value;
  bool enabled = true;
};

inline Ingredient disabled(Ingredient ingredient) {
  ingredient.enabled = false;
  return ingredient;
}

// Which clients are sent an entity. A player is always sent its own.
enum class Reach : std::uint8_t { Nearby, Everyone, Owner, Server, Team };

// At which moment clients show an entity. A player is predicted at least by its owner.
enum class Timeline : std::uint8_t {
  Interpolated,  // sent rounded, and drawn a little in the past
  Owner,         // sent exactly to its owner, who predicts it; the others interpolate it
  Everyone,      // sent exactly to every player, who all predict it, so it can be pushed and shared
};

// How a client hides the errors of its prediction.
struct Easing {
  Fixed share_per_tick = 0.25_fx;  // of the error that is left
  Fixed max_px_per_tick = 8;
  Fixed snap_px = 32;  // a larger error is shown at once
};

// How a map object whose class is the archetype's name becomes an entity.
enum class Placing : std::uint8_t {
  Never,
  AtPoint,    // stands at the middle of the object's lower edge
  Stretched,  // and its Body takes the object's size
};

// A kind of entity: a table of contents, with no logic in it.
struct Archetype {
  std::string_view name;
  std::vector<Ingredient> components;
  std::vector<const Service*> services;
  std::vector<const State*> states;  // the first is initial
  std::vector<const Module*> modules;
  std::vector<const Module*> spare_modules;  // may take the place of another at run time
  std::vector<const Archetype*> parts;       // made with it, as its children
  std::vector<const Ref*> refs;
  Placing placing = Placing::Never;
  Reach reach = Reach::Nearby;
  bool predicted = false;  // scenery that moves by itself, such as a platform: every client steps it
  bool ignores_pause = false;
  FormerNames formerly = {};
  Timeline timeline = Timeline::Interpolated;  // its parts share it
  std::optional<Easing> easing = {};           // by default it suits the timeline
};

}  // namespace mastaba
