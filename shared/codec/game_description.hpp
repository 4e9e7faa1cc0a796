#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mastaba/sim/tuning.hpp"

namespace mastaba {

// A peer or a file that names a later tick is refused, so sums of ticks cannot overflow.
constexpr Tick max_tick = Tick{1} << 52;
constexpr bool is_valid_tick(Tick tick) { return tick >= 0 && tick <= max_tick; }

// All that a program needs to read a game's data without that game's code.
struct GameDescription {
  struct FirstValues {
    std::string archetype;
    ComponentMask present = 0;  // less what only the server sees
    ComponentMask disabled = 0;
    std::vector<std::byte> bytes;                    // of those present, end to end
    std::optional<std::vector<std::uint8_t>> parts;  // their archetypes; a file may lack the list
  };
  struct TuningValue {
    std::string key;
    std::int64_t value = 0;
  };

  // Every game's list of components starts with these two.
  static constexpr std::size_t behaviour_column = 0;
  static constexpr std::size_t position_column = 1;
  static constexpr ComponentMask on_every_entity = bit_of(behaviour_column) | bit_of(position_column);

  std::string name;
  std::uint32_t rules_revision = 0;
  std::vector<Description> components;
  std::vector<Description> events;
  std::vector<Description> commands;
  std::vector<FirstValues> archetypes;
  std::vector<TuningValue> tuning;

  static GameDescription of(const Game& game, const Tuning& tuning);
};

constexpr std::size_t max_description_bytes = std::size_t{2} * 1024 * 1024;

std::vector<std::byte> encode_description(const GameDescription& game);
// Takes bytes from anywhere. Throws InputError unless every field lies within its struct.
GameDescription decode_description(std::span<const std::byte> bytes);

inline Payload default_payload(const Description& type) {
  Payload payload;
  std::ranges::copy(type.defaults, payload.bytes.begin());
  return payload;
}

}  // namespace mastaba
