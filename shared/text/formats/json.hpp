#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "mastaba/sim/world.hpp"

// Worlds as JSON, derived from the descriptions. Enums go by name, and an entity is "index.generation" or
// null.

namespace mastaba {

using Json = nlohmann::ordered_json;

Json field_json(const Field& field, const std::byte* record);
Json record_json(const Description& type, const std::byte* record);
Json entity_json(const WorldState& world, EntityId entity);
Json world_json(const WorldState& world);
Json entity_id_json(EntityId entity);
// A list of {entity, archetype, field, a, b}, by rising entity. A side that lacks the entity or the component
// is null. Both worlds must be of one game.
Json differences_json(const WorldState& a, const WorldState& b, std::size_t most);

// One line. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);

// Prints a program's result on standard output: as one JSON object, or as a line for each key.
void print_report(const Json& report, bool as_json);

}  // namespace mastaba
