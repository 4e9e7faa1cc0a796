#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "mastaba/sim/level.hpp"

namespace mastaba {

constexpr std::uint32_t level_format_version = 1;

// The level as it is sent, cached and recorded: at most level_limits::encoded_bytes.
std::vector<std::byte> encode_level(const Level& level);

// Takes bytes from anywhere. Throws InputError unless they hold a level that passes validate_level.
Level decode_level(std::span<const std::byte> bytes);

// Names a level by its content: BLAKE2b-256 of the encoding before compression.
struct LevelHash {
  std::array<std::uint8_t, 32> bytes{};

  static LevelHash of(const Level& level);
  std::string hex() const;

  friend auto operator<=>(const LevelHash&, const LevelHash&) = default;
};

}  // namespace mastaba
