#pragma once

#include "text/formats/json.hpp"

namespace mastaba {

// web/openapi.json, with the schemas of a room's settings made from their table.
Json openapi_document();

}  // namespace mastaba
