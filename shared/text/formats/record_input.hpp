#pragma once

#include <optional>

#include "text/formats/json.hpp"

// Reads described structs from JSON, in the form that record_json writes.

namespace mastaba {

// The value as the field holds it, whether or not it is in the field's range. Nothing if it is of another
// type, and for a text.
std::optional<std::int64_t> number_for_field(const Field& field, const Json& value);

// Sets the fields that the object names, and leaves the others. A list is replaced as a whole. Throws
// InputError, naming the field, for an unknown key or a value that the field cannot hold.
void read_record_json(const Description& type, const Json& object, std::byte* record);

// Adds each of the object's numbers to its field. Throws InputError as above, also if a sum is out of range.
void add_record_json(const Description& type, const Json& object, std::byte* record);

}  // namespace mastaba
