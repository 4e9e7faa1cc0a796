#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/physics.hpp"
#include "mastaba/sim/step.hpp"
#include "tests/support/worlds.hpp"

// A tiny game, to which each test adds the archetypes that it is about.

namespace mastaba::test {

struct Keys {
  std::int8_t push = 0;
  bool fire = false;

  static constexpr auto describe() {
    return component("keys", Sees::Owner, field("push", &Keys::push).range(-3, 3),
                     field("fire", &Keys::fire).one_shot());
  }
};

// Has padding between its fields.
struct Counter {
  std::uint8_t step = 1;
  std::int64_t total = 0;

  static constexpr auto describe() {
    return component("counter", Sees::Everyone, field("step", &Counter::step).tunable(1, 9),
                     field("total", &Counter::total));
  }
};

struct Secret {
  std::int32_t ticks = 0;

  static constexpr auto describe() {
    return component("secret", Sees::Server, field("ticks", &Secret::ticks));
  }
};

// A channel.
struct Throttle {
  std::int32_t px = 1;
  bool vetoed = false;

  static constexpr auto describe() {
    return record("throttle", field("px", &Throttle::px), field("vetoed", &Throttle::vetoed));
  }
};

struct Note {
  Text<32> text;

  static constexpr auto describe() { return event("note", Audience::Nearby, field("text", &Note::text)); }
};

using Notes = std::vector<std::string>;

inline void note(Actor self, std::string_view text) { self.emit(Note{Text<32>::of(text)}); }

template <std::size_t Size>
struct Words {
  constexpr Words(const char (&text)[Size]) { std::copy_n(text, Size, letters); }
  char letters[Size]{};
};

// A rule, and a handler, that only leave a note.
template <Words What>
void says(Actor self) {
  note(self, What.letters);
}
template <class Signal, Words What>
void answers(Actor self, const Signal& /*signal*/) {
  note(self, What.letters);
}

// Its player moves by Keys::push, notes "fire", counts Secret::ticks on the server, and has one part.
GameDefinition toy_definition(std::vector<const Archetype*> archetypes = {});

class Toy {
 public:
  explicit Toy(std::vector<const Archetype*> archetypes = {});

  // Changes the world between two ticks, as a rule would.
  void arrange(const std::function<void(ServerContext)>& change);
  EntityId spawn(const Archetype& archetype, Vec2 position = {});
  void change_state(EntityId entity, const State& next);
  EntityId join(std::uint64_t player);
  void run(int ticks = 1, std::vector<WorldCommand> first_commands = {});
  // Those since the last call.
  Notes notes();

  const Game game;
  const Stage stage;
  WorldState world;
  std::vector<WorldEvent> events;
  Scratch scratch{game};
};

// A toy whose game has one more archetype, and whose world has one entity of it.
struct ToyWith : Toy {
  explicit ToyWith(const Archetype& archetype, Vec2 position = {})
      : Toy({&archetype}), entity(spawn(archetype, position)) {}

  const EntityId entity;
};

}  // namespace mastaba::test
