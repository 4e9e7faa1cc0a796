#pragma once

#include "tomb/rules/common.hpp"

namespace tomb::match {

constexpr int colour_count = 9;

// What a player keeps from match to match in a room. A hero has one only once there is something to keep.
struct Visitor {
  std::uint8_t colour = 0;  // from 1; zero until the player has chosen one
  std::int32_t wins = 0;
  bool is_bot = false;  // a client's own word, by which it can only lose rights

  static constexpr auto describe() {
    return component("visitor", Sees::Everyone, field("colour", &Visitor::colour).range(0, colour_count),
                     field("wins", &Visitor::wins), field("is_bot", &Visitor::is_bot))
        .kept();
  }
};

inline Visitor& visitor_of(ServerActor hero) {
  return hero.has<Visitor>() ? hero.get<Visitor>() : hero.add(Visitor{});
}

constexpr bool is_person(const Player& player, const Visitor* visitor) {
  return !player.server_bot && (visitor == nullptr || !visitor->is_bot);
}
inline bool is_person(Actor hero) { return is_person(hero.get<Player>(), hero.find<Visitor>()); }
inline bool is_person(const WorldState& world, EntityId hero) {
  return is_person(world.get<Player>(hero), world.find<Visitor>(hero));
}

// Zero unless the player has chosen one.
std::uint8_t chosen_colour(const WorldState& world, EntityId hero);

// Gives a hero the colour in its profile.
extern const Service colour_keeping;

}  // namespace tomb::match
