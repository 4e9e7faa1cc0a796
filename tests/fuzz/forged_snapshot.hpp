#pragma once

#include "net/protocol/message.hpp"

namespace mastaba::fuzz {

// One change to an entity. Mutating packed bits rarely gives an extreme value and a sound snapshot at once.
struct Forgery {
  enum class Kind : std::uint8_t { Nothing, SetWord, AddToWord, ToggleComponent, Disable, Omit, Count };

  std::uint8_t kind = 0;
  std::uint8_t entity = 0;
  std::uint16_t place = 0;  // a word or a component
  std::int32_t value = 0;   // its top byte shifts the rest to the left
};

// A well-formed snapshot of the first epoch, from an empty baseline, of a world that has been tampered with.
// `forgeries` holds any number of Forgery. Higher numbers give later snapshots.
Bytes forged_snapshot(MessageWriter& writer, int number, Bytes forgeries);

}  // namespace mastaba::fuzz
