#pragma once

#include "net/protocol/events.hpp"
#include "net/protocol/inputs.hpp"
#include "net/snapshot/record.hpp"

// The bits of a Snapshot message: a SnapshotHeader, the cosmetic events, a BaselineHeader, the mentions and
// a checksum. server/replication/snapshot/ writes them, and SnapshotReader reads the last three.

namespace mastaba {

constexpr int checksum_wire_bits = 16;
constexpr int slot_gap_order = 2;

struct SnapshotHeader {
  std::uint8_t epoch = 0;
  Moment moment;
  std::uint16_t focus_index = 0;  // zero for none
  InputEcho echo;
};

template <class Stream>
void serialize(Stream& bits, Serialized<Stream, SnapshotHeader> header, Tick near = 0) {
  serialize_bits(bits, header.epoch, 8);
  serialize_counter(bits, header.moment.tick, tick_wire_bits, near);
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
  serialize_bits(bits, header.echo.commands_applied, 8);
}

// Names a snapshot, and the earlier one that its deltas are against.
struct BaselineHeader {
  std::int64_t sequence = 0;
  std::int64_t snapshots_between = 0;
  bool empty_baseline = false;  // the deltas are against no entities at all

  std::int64_t baseline() const { return sequence - 1 - snapshots_between; }
};

template <class Stream>
void serialize(Stream& bits, Serialized<Stream, BaselineHeader> header, std::int64_t near = 0) {
  serialize_counter(bits, header.sequence, sequence_wire_bits, near);
  serialize_number(bits, header.snapshots_between, max_snapshots_in_flight, 1);
  serialize_flag(bits, header.empty_baseline);
}

// What a snapshot says about one entity slot. A slot that it does not mention stays as the client has it.
struct Mention {
  std::uint16_t index = 0;
  RecordRef record;  // none if the slot has been emptied
};

// A mention that starts with a set flag is a change to an entity of the baseline. A clear flag starts this.
struct RareMention {
  enum class Kind : std::uint8_t { End, New, Gone };

  Kind kind = Kind::End;
  std::size_t skipped_slots = 0;  // since the mention before
  // These describe a new entity. Its delta from the archetype's first values follows.
  std::uint16_t generation = 0;
  Detail detail = Detail::Rough;
  ArchetypeId archetype{};

  static RareMention of_new(const Record& record, std::size_t skipped_slots) {
    return {Kind::New, skipped_slots, record.entity.generation, record.detail, record.archetype};
  }
};

template <class Stream>
void serialize(Stream& bits, Serialized<Stream, RareMention> mention, const GameDescription& game) {
  serialize_bits(bits, mention.kind, 2);
  if (mention.kind == RareMention::Kind::End) return;
  serialize_number(bits, mention.skipped_slots, max_entities, slot_gap_order);
  if (mention.kind == RareMention::Kind::Gone) return;
  serialize_number(bits, mention.generation, 1 << 16);
  serialize_bits(bits, mention.detail, 1);
  serialize_number(bits, mention.archetype, game.archetypes.size(), 2);
}

}  // namespace mastaba
