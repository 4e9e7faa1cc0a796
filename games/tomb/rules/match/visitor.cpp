#include "tomb/rules/match/visitor.hpp"

#include "mastaba/tools/profiles.hpp"
#include "tomb/rules/match/career.hpp"

namespace tomb::match {
namespace {

// A colour that was chosen in this room stays, so that two windows of one account can differ.
template <class Signal>
void wear_stored_colour(ServerActor self, const Signal& /*signal*/) {
  const auto* career = self.find<Career>();
  if (career == nullptr || career->colour == 0) return;
  Visitor& visitor = visitor_of(self);
  if (visitor.colour == 0) visitor.colour = career->colour;
}

}  // namespace

const Service colour_keeping{
    .handlers = {on<wear_stored_colour<Spawned>>, on<wear_stored_colour<profiles::Changed>>}};

std::uint8_t chosen_colour(const WorldState& world, EntityId hero) {
  const auto* visitor = world.find<Visitor>(hero);
  return visitor != nullptr ? visitor->colour : 0;
}

}  // namespace tomb::match
