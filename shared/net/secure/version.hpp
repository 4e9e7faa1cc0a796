#pragma once

#include <cstdint>

namespace mastaba {

// Rises whenever the two sides could misread each other.
constexpr std::uint32_t protocol_version = 2;

}  // namespace mastaba
