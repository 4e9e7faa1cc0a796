#pragma once

#include <bitset>

#include "codec/game_description.hpp"
#include "codec/words.hpp"

// The bits of an Inputs message: a header, the commands, oldest first, and the inputs, newest first. Each
// command and input comes after a set flag.

namespace mastaba {

constexpr int input_tick_wire_bits = 16;
constexpr int sequence_wire_bits = 16;
// With this many snapshots unacknowledged, about four seconds' worth, the server sends everything again.
constexpr std::size_t max_snapshots_in_flight = 128;
// Each message repeats the unacknowledged inputs, so that losing one loses nothing. An unchanged one takes 3
// bits.
constexpr int max_inputs_in_message = 32;
// The server takes an input for up to this many ticks ahead of its own, or behind.
constexpr Tick max_early_input_ticks = 64;
constexpr Tick max_late_input_ticks = 30;
// A client sends commands at no more than this rate, and has no more than so many unacknowledged.
constexpr int commands_per_second = 20;
constexpr int command_burst = 60;
constexpr std::size_t max_commands_in_flight = 128;
constexpr int command_sequence_wire_bits = 16;
// A client draws others at most this far behind its newest snapshot, and the server believes no more.
constexpr Tick max_interpolation_ticks = 10;

struct SnapshotAck {
  bool broken = false;         // the client's baseline is wrong, and `sequence` is the origin of its stream
  std::uint16_t sequence = 0;  // of the newest snapshot that was applied
  std::size_t count = 0;
  std::bitset<max_snapshots_in_flight> applied;  // bit i is for sequence - i, and `count` are sent
};

struct InputsHeader {
  std::uint8_t epoch = 0;
  std::uint16_t sent_ms = 0;  // by the client's clock
  SnapshotAck ack;
  Tick newest_tick = 0;
};

// What a snapshot reports about the latest Inputs message. The client sets its clock by it.
struct InputEcho {
  std::uint16_t sent_ms = 0;
  Tick arrival_tick = 0;              // the first tick for which the message came in time
  bool was_late = false;              // whether an input has missed its tick since the last snapshot
  Tick newest_input_tick = 0;         // acknowledges the inputs up to this one
  std::uint8_t commands_applied = 0;  // the low bits of the last one's sequence number
};

struct TickCommand {
  Tick tick = 0;  // it follows that tick's input
  WorldCommand command;
};

struct TickInput {
  Payload payload;
  std::uint8_t view_lag_ticks = 0;
};

template <class Stream>
void serialize(Stream& bits, Serialized<Stream, InputsHeader> header, Tick near = 0) {
  serialize_bits(bits, header.epoch, 8);
  serialize_bits(bits, header.sent_ms, 16);
  serialize_flag(bits, header.ack.broken);
  serialize_bits(bits, header.ack.sequence, sequence_wire_bits);
  serialize_number(bits, header.ack.count, max_snapshots_in_flight + 1, 2);
  for (std::size_t i = 0; i < header.ack.count; ++i) serialize_flag(bits, header.ack.applied[i]);
  serialize_counter(bits, header.newest_tick, input_tick_wire_bits, near);
}

// The base is the input before it in the message, or else the neutral one. It may be the same object.
template <class Stream>
void serialize(Stream& bits, Serialized<Stream, TickInput> input, const TickInput& base,
               const WordLayout& layout) {
  std::int64_t lag_ticks = input.view_lag_ticks;
  serialize_difference(bits, lag_ticks, base.view_lag_ticks);
  if constexpr (is_reading<Stream>) input.view_lag_ticks = saturate<std::uint8_t>(lag_ticks);
  serialize_payload(bits, input.payload, base.payload, layout, {});
}

// The first command of a message comes after its sequence number, and the others count on from that.
// `layouts` has one for each type of command.
template <class Stream>
void serialize(Stream& bits, Serialized<Stream, TickCommand> timed, std::span<const WordLayout> layouts,
               Tick newest_tick) {
  serialize_number(bits, timed.command.type, layouts.size(), 2);
  serialize_difference(bits, timed.tick, newest_tick, 1);
  const WordLayout& layout = layouts[timed.command.type];
  serialize_payload(bits, timed.command.payload, default_payload(layout.type()), layout, {});
}

}  // namespace mastaba
