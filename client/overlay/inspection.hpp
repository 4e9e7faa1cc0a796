#pragma once

#include <string>
#include <vector>

#include "net/session/session.hpp"

// What the overlay says of a world, all of it derived from the game's descriptions.
namespace mastaba {

struct FieldText {
  std::string name;
  std::string value;

  friend bool operator==(const FieldText&, const FieldText&) = default;
};

// A line for each member of the struct. One that has members of its own gives them in a row, so a Vec2 reads
// "3, -0.5". Enums go by name, an entity is "index.generation", and a list ends at its count.
std::vector<FieldText> record_text(const Description& type, const std::byte* record);

// Such as "hero 3.1 Ada".
std::string entity_label(const WorldState& world, EntityId entity);

// False for an entity without a Body, and for a part that has a component disabled, like a weapon at rest.
bool has_hit_box(const WorldState& world, EntityId entity);
// The one with the smallest hit box at that point or next to it, if any.
EntityId entity_at(const WorldState& world, Vec2 point);

}  // namespace mastaba
