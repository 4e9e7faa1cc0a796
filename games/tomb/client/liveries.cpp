#include "tomb/client/liveries.hpp"

#include "mastaba/tools/teams.hpp"
#include "tomb/rules/match/visitor.hpp"

namespace tomb::client {

static_assert(palette::dyes.size() == match::colour_count);

Colour dye_of(const WorldState& world, EntityId hero) {
  return dye_of(world,
                {.entity = hero, .team = teams::of(world, hero), .badge = match::chosen_colour(world, hero)});
}

Colour dye_of(const WorldState& world, const Standing& standing) {
  if (standing.team != teams::none) return dye_of_team(world, standing.team);
  // Heroes come with a whip, so their indices rise in twos. An odd number of colours uses them all.
  const std::size_t number = standing.badge != 0 ? standing.badge - 1 : standing.entity.index;
  return Colour::hex(palette::dyes[number % palette::dyes.size()].rgb);
}

Colour dye_of_team(const WorldState& world, int team) {
  const std::span<const TeamDefinition> all = teams::all(world);
  return team >= 0 && team < std::ssize(all) ? Colour::hex(all[team].rgb) : palette::linen;
}

}  // namespace tomb::client
