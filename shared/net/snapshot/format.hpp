#pragma once

#include "mastaba/sim/step.hpp"
#include "net/protocol/events.hpp"
#include "net/protocol/inputs.hpp"
#include "net/snapshot/record.hpp"

// The bits of a Snapshot message: a header, each group's changes and turnovers, a checksum, and the cosmetic
// events. server/replication/snapshot/ writes them, and SnapshotReader reads them.

namespace mastaba {

constexpr int checksum_wire_bits = 16;

struct SnapshotHeader {
  std::uint8_t epoch = 0;
  bool empty_baseline = false;  // the deltas are against no entities at all
  std::int64_t sequence = 0;
  std::int64_t snapshots_between = 0;  // the baseline and this one
  Moment moment;
  std::uint16_t focus_index = 0;  // zero for none
  InputEcho echo;

  std::int64_t baseline() const { return sequence - 1 - snapshots_between; }
};

// `last` is the header of the newest snapshot that the client has applied.
template <class Stream>
void serialize(Stream& bits, Serialized<Stream, SnapshotHeader> header, const SnapshotHeader& last = {}) {
  serialize_bits(bits, header.epoch, 8);
  serialize_flag(bits, header.empty_baseline);
  // A client that has the baseline is at most max_snapshots_in_flight behind, so a few bits tell the rest.
  serialize_counter(bits, header.sequence, header.empty_baseline ? sequence_wire_bits : 10, last.sequence);
  serialize_number(bits, header.snapshots_between, max_snapshots_in_flight);
  serialize_counter(bits, header.moment.tick, header.empty_baseline ? 32 : 12, last.moment.tick);
  serialize_number(bits, header.moment.paused_ticks, max_tick);
  serialize_number(bits, header.focus_index, max_entities, entity_index_order);
  serialize_bits(bits, header.echo.sent_ms, 16);
  serialize_past_tick(bits, header.echo.arrival_tick, header.moment.tick);
  serialize_flag(bits, header.echo.was_late);
  auto lead_ticks = std::clamp<Tick>(header.echo.newest_input_tick - header.moment.tick,
                                     -max_inputs_in_message, max_early_input_ticks + 1);
  serialize_difference(bits, lead_ticks, 0, 2);
  if constexpr (is_reading<Stream>)
    header.echo.newest_input_tick = header.moment.tick + saturate<std::int8_t>(lead_ticks);
  bool has_commands = header.echo.commands_applied != 0;
  serialize_flag(bits, has_commands);
  if (has_commands) serialize_bits(bits, header.echo.commands_applied, 8);
}

// What a client needs in order to play comes first, so that a bot which only makes load can stop after it.
enum class Group : std::uint8_t { Core, Others };

constexpr Group group_of(std::uint16_t index, Detail detail) {
  return detail == Detail::Exact || index <= match_entity.index ? Group::Core : Group::Others;
}

// A slot that has been emptied, or whose entity is sent whole. The entity's delta from its archetype's first
// values follows.
struct Turnover {
  std::size_t skipped_slots = 0;  // since the turnover before
  bool is_gone = false;
  std::uint16_t generation = 0;
  Detail detail = Detail::Rough;
  ArchetypeId archetype{};
};

template <class Stream>
void serialize(Stream& bits, Serialized<Stream, Turnover> turnover, const GameDescription& game) {
  serialize_number(bits, turnover.skipped_slots, max_entities, 3);
  serialize_flag(bits, turnover.is_gone);
  if (turnover.is_gone) return;
  serialize_number(bits, turnover.generation, 1 << 16);
  serialize_bits(bits, turnover.detail, 1);
  serialize_number(bits, turnover.archetype, game.archetypes.size(), 2);
}

// A cosmetic event mostly happens beside an entity that its snapshot mentions, and is then placed by that.
struct EventAnchor {
  static constexpr int max_offset_px = 15;  // so that an anchor is never longer than an id and a position

  std::size_t mention = 0;  // counted by rising index
  WirePoint offset_px;
};

constexpr WirePoint whole_px(WirePoint place, Detail detail) {
  const int shift = detail == Detail::Exact ? Fixed::fraction_bits : 0;
  return {place.x >> shift, place.y >> shift};
}

template <class Stream>
void serialize(Stream& bits, Serialized<Stream, EventAnchor> anchor, std::size_t mentions) {
  serialize_bits(bits, anchor.mention, static_cast<int>(std::bit_width(mentions - 1)));
  serialize_difference(bits, anchor.offset_px.x, 0, 2);
  serialize_difference(bits, anchor.offset_px.y, 0, 2);
}

}  // namespace mastaba
