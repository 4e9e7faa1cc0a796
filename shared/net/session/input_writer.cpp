#include "net/session/input_writer.hpp"

#include <algorithm>

namespace mastaba {
namespace {

// Past these, later commands wait for another message, and older inputs are left out. Each list may overrun
// its limit by one item of up to 350 bytes, and both still fit a message.
constexpr std::size_t max_commands_bytes = 120;
constexpr std::size_t max_inputs_bytes = 200;

TickInput input_for_server(const ServerRules& rules, TickInput input) {
  if (rules.same()) return input;
  if (const auto command = rules.to_server({.payload = input.payload})) input.payload = command->payload;
  return input;
}

TickInput with_presses_of(const TickInput& input, TickInput base, const Description& type) {
  for (const Field& field : type.fields) {
    if (field.one_shot)
      copy_small(&base.payload.bytes[field.offset], &input.payload.bytes[field.offset], field.size);
  }
  return base;
}

}  // namespace

void write_commands(BitWriter& bits, const ServerRules& rules, const CommandLog& log, Tick newest_tick) {
  bool is_first = true;
  for (const CommandLog::Entry& entry : log.unacknowledged()) {
    // The server must have a tick's input no later than its commands.
    const std::optional<WorldCommand> command = rules.to_server(entry.timed.command);
    if (!command || entry.timed.tick > newest_tick || bits.size_bytes() >= max_commands_bytes) break;
    bits.put_flag(true);
    if (is_first) serialize_counter(bits, std::int64_t{log.applied()} + 1, command_sequence_wire_bits, 0);
    is_first = false;
    serialize(bits, TickCommand{entry.timed.tick, *command}, rules.codebook().commands(), newest_tick);
  }
  bits.put_flag(false);
}

void write_inputs(BitWriter& bits, const ServerRules& rules, const InputHistory& inputs,
                  Tick acknowledged_tick, Tick timely_tick) {
  const WordLayout& layout = rules.codebook().input();
  const std::size_t end_bytes = bits.size_bytes() + max_inputs_bytes;
  const Tick newest = inputs.newest();
  const Tick oldest = std::max(
      {inputs.oldest(), newest - max_inputs_in_message + 1, std::min(acknowledged_tick + 1, newest)});
  TickInput base{default_payload(layout.type())};
  for (Tick tick = newest; tick >= oldest && bits.size_bytes() < end_bytes; --tick) {
    bits.put_flag(true);
    if (tick < newest && inputs.repeats(tick + 1)) {
      serialize(bits, base, base, layout);
      continue;
    }
    TickInput input = input_for_server(rules, inputs.at(tick));
    if (tick < std::min(newest, timely_tick)) input = with_presses_of(input, base, layout.type());
    serialize(bits, input, base, layout);
    base = input;
  }
  bits.put_flag(false);
}

}  // namespace mastaba
