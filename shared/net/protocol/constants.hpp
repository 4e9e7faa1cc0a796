#pragma once

#include <cstddef>
#include <cstdint>

namespace mastaba {

constexpr std::uint16_t default_port = 27600;
constexpr std::size_t max_password_bytes = 128;

}  // namespace mastaba
