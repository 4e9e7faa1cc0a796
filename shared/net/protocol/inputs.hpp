#pragma once

#include <bitset>

#include "codec/words.hpp"

// The bits of an Inputs message: a header, and then the inputs, newest first, each after a set flag.

namespace mastaba {

constexpr int tick_wire_bits = 32;
constexpr int sequence_wire_bits = 16;
// With this many snapshots unacknowledged, about four seconds' worth, the server sends everything again.
constexpr std::size_t max_snapshots_in_flight = 128;
// Each message repeats the latest inputs, so that losing one loses nothing. An unchanged one takes 3 bits.
constexpr int max_inputs_in_message = 32;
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
  Tick arrival_tick = 0;  // the first tick for which the message came in time
  bool was_late = false;  // whether an input has missed its tick since the last snapshot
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
  serialize_counter(bits, header.newest_tick, tick_wire_bits, near);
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

}  // namespace mastaba
