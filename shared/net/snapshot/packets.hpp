#pragma once

#include <bitset>
#include <cstdint>

#include "codec/bits.hpp"
#include "net/snapshot/codebook.hpp"

// The bit-packed contents of the Inputs, Snapshot and Events messages, but for a snapshot's entities.

namespace mastaba {

// A tick's top bits are not sent.
constexpr int tick_wire_bits = 32;

// With this many unacknowledged, about four seconds' worth, the server starts again from nothing.
constexpr std::size_t max_snapshots_in_flight = 128;

struct SnapshotAck {
  bool broken = false;         // the client's baseline is wrong, and `sequence` is the origin of its stream
  std::uint16_t sequence = 0;  // of the newest snapshot that was applied
  std::size_t count = 0;
  std::bitset<max_snapshots_in_flight> applied;  // bit i is for sequence - i, and `count` are sent
};

// The inputs follow, newest first, each after a set flag.
struct InputsHeader {
  std::uint8_t epoch = 0;
  std::uint16_t sent_ms = 0;  // by the client's clock, which the next snapshot echoes
  SnapshotAck ack;
  Tick newest_tick = 0;

  void write(BitWriter& bits) const;
  static InputsHeader read(BitReader& bits, Tick near);
};

// An Inputs message repeats this many. One that equals its neighbour takes three bits.
constexpr int max_inputs_in_message = 32;

// A client never draws the others further behind its newest snapshot, and the server believes no more.
constexpr Tick max_interpolation_ticks = 10;

struct TickInput {
  Payload payload;
  std::uint8_t view_lag_ticks = 0;
};

void write_input(BitWriter& bits, const Codebook& codebook, const TickInput& base, const TickInput& input);
// The same for one that equals its base.
void write_repeated_input(BitWriter& bits);
void read_input(BitReader& bits, const Codebook& codebook, TickInput& base_then_result);

struct Moment {
  Tick tick = 0;
  std::int64_t paused_ticks = 0;

  PlayTick play() const { return {tick - paused_ticks}; }
  static Moment of(const WorldState& world) { return {world.tick(), world.tick() - world.now().count}; }
};

// The cosmetic events follow, each after a set flag, and then the entities.
struct SnapshotHeader {
  std::uint8_t epoch = 0;
  Moment moment;
  std::uint16_t focus_index = 0;  // zero for none
  std::uint16_t echoed_ms = 0;
  Tick echo_tick = 0;  // the first for which the echoed message came in time
  bool input_was_late = false;

  void write(BitWriter& bits) const;
  static SnapshotHeader read(BitReader& bits, Tick near);
};

struct TimedEvent {
  Tick tick = 0;
  WorldEvent event;
};

// Roughly, an event's position is in whole pixels and its fields have their precision.
void write_event(BitWriter& bits, const Codebook& codebook, Detail detail, Moment now,
                 const TimedEvent& timed);
TimedEvent read_event(BitReader& bits, const Codebook& codebook, Detail detail, Moment now);

}  // namespace mastaba
