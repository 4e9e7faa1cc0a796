#pragma once

#include <span>
#include <vector>

#include "mastaba/sim/messages.hpp"
#include "record/format/bytes.hpp"

// The commands and the events of one tick. Readers replace the list, and throw InputError for malformed data.

namespace mastaba {

constexpr std::size_t max_messages_in_tick = std::size_t{1} << 20;

void write_commands(Buffer& out, std::span<const Description> types, std::span<const WorldCommand> commands);
void read_commands(ByteReader& in, std::span<const Description> types, std::vector<WorldCommand>& commands);

// Positions are rounded down to whole pixels.
void write_events(Buffer& out, std::span<const Description> types, std::span<const WorldEvent> events);
void read_events(ByteReader& in, std::span<const Description> types, std::vector<WorldEvent>& events);

}  // namespace mastaba
