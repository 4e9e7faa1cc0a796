// Orchard: gardeners pick fruit and pelt each other with it. This is all of its data.
#pragma once

#include <mastaba/bots.hpp>
#include <mastaba/rules.hpp>

namespace orchard {
using namespace mastaba;

enum class Fruit : std::uint8_t { Apple, Plum, Pumpkin };
constexpr std::array<std::string_view, 3> enum_names(Fruit /*tag*/) { return {"apple", "plum", "pumpkin"}; }

struct Input {
  Vec2 walk;
  Vec2 aim;  // zero keeps the last
  bool throws = false;

  static constexpr auto describe() {
    return component("input", Sees::Owner, field("walk", &Input::walk).range(-1, 1).precision(0.03125_fx),
                     field("aim", &Input::aim).range(-1, 1).precision(0.0078125_fx),
                     field("throws", &Input::throws));
  }
};

struct Equip {
  Fruit fruit = Fruit::Apple;

  static constexpr auto describe() { return record("equip", field("fruit", &Equip::fruit)); }
};

struct Basket {
  std::array<std::uint8_t, 3> counts{};  // by fruit
  PlayTick next_throw;

  static constexpr auto describe() {
    return component("basket", Sees::Owner, field("counts", &Basket::counts).range(0, 9),
                     field("next_throw", &Basket::next_throw));
  }
};

struct Hand {
  Fruit fruit = Fruit::Apple;
  Vec2 aim{1, 0};

  static constexpr auto describe() {
    return component("hand", Sees::Everyone, field("fruit", &Hand::fruit),
                     field("aim", &Hand::aim).precision(0.125_fx));
  }
};

struct Crop {
  Fruit fruit = Fruit::Apple;
  PlayTick ripe_at;

  static constexpr auto describe() {
    return component("crop", Sees::Everyone, field("fruit", &Crop::fruit).tunable(),
                     field("ripe_at", &Crop::ripe_at));
  }
};

struct Flight {
  Fruit fruit = Fruit::Apple;
  EntityId thrower;

  static constexpr auto describe() {
    return component("flight", Sees::Everyone, field("fruit", &Flight::fruit),
                     field("thrower", &Flight::thrower));
  }
};

struct Splat {
  Fruit fruit = Fruit::Apple;

  static constexpr auto describe() { return event("splat", Audience::Nearby, field("fruit", &Splat::fruit)); }
};

constexpr TileFlags mud_tile = game_tile(0);
constexpr std::size_t slot(Fruit fruit) { return static_cast<std::size_t>(fruit); }

extern const State dizzy;

const Game& game();
BotSupport bots();
std::span<const EmbeddedFile> map_files();

}  // namespace orchard
