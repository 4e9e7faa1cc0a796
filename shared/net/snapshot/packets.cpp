#include "net/snapshot/packets.hpp"

#include <algorithm>

namespace mastaba {
namespace {

constexpr int entity_index_order = 6;
constexpr int pixel_order = 10;
constexpr std::size_t max_age_ticks = 1 << 16;

void write_entity_id(BitWriter& bits, EntityId entity) {
  bits.put_number(entity.index, entity_index_order);
  bits.put_number(entity.generation);
}

EntityId read_entity_id(BitReader& bits) {
  const auto index = static_cast<std::uint16_t>(bits.get_number_below(max_entities, entity_index_order));
  return {index, static_cast<std::uint16_t>(bits.get_number_below(1 << 16))};
}

}  // namespace

void InputsHeader::write(BitWriter& bits) const {
  bits.put(epoch, 8);
  bits.put(sent_ms, 16);
  bits.put_flag(ack.broken);
  bits.put(ack.sequence, 16);
  bits.put_number(ack.count, 2);
  for (std::size_t i = 0; i < ack.count; ++i) bits.put_flag(ack.applied[i]);
  bits.put(newest_tick, tick_wire_bits);
}

InputsHeader InputsHeader::read(BitReader& bits, Tick near) {
  InputsHeader header;
  header.epoch = static_cast<std::uint8_t>(bits.get(8));
  header.sent_ms = static_cast<std::uint16_t>(bits.get(16));
  header.ack.broken = bits.get_flag();
  header.ack.sequence = static_cast<std::uint16_t>(bits.get(16));
  header.ack.count = bits.get_number_below(max_snapshots_in_flight + 1, 2);
  for (std::size_t i = 0; i < header.ack.count; ++i) header.ack.applied[i] = bits.get_flag();
  header.newest_tick = widen(bits.get(tick_wire_bits), tick_wire_bits, near);
  return header;
}

void write_input(BitWriter& bits, const Codebook& codebook, const TickInput& base, const TickInput& input) {
  bits.put_signed(input.view_lag_ticks - base.view_lag_ticks);
  if (input.payload.bytes == base.payload.bytes) {
    ChangeWriter(bits, {}).finish();  // the usual case, without unpacking either
  } else {
    write_payload(bits, codebook.input(), base.payload.bytes.data(), input.payload, {});
  }
}

void write_repeated_input(BitWriter& bits) {
  bits.put_signed(0);
  ChangeWriter(bits, {}).finish();
}

void read_input(BitReader& bits, const Codebook& codebook, TickInput& base_then_result) {
  const std::int64_t lag_ticks = wrapping_add(base_then_result.view_lag_ticks, bits.get_signed());
  base_then_result.view_lag_ticks = saturate<std::uint8_t>(lag_ticks);
  read_payload(bits, codebook.input(), base_then_result.payload, {});
}

void SnapshotHeader::write(BitWriter& bits) const {
  bits.put(epoch, 8);
  bits.put(moment.tick, tick_wire_bits);
  bits.put_number(moment.paused_ticks);
  bits.put_number(focus_index, entity_index_order);
  bits.put(echoed_ms, 16);
  bits.put_number(std::min<std::uint64_t>(moment.tick - echo_tick, max_age_ticks - 1));
  bits.put_flag(input_was_late);
}

SnapshotHeader SnapshotHeader::read(BitReader& bits, Tick near) {
  SnapshotHeader header;
  header.epoch = static_cast<std::uint8_t>(bits.get(8));
  header.moment.tick = widen(bits.get(tick_wire_bits), tick_wire_bits, near);
  header.moment.paused_ticks = static_cast<std::int64_t>(bits.get_number_below(max_tick));
  header.focus_index = static_cast<std::uint16_t>(bits.get_number_below(max_entities, entity_index_order));
  header.echoed_ms = static_cast<std::uint16_t>(bits.get(16));
  header.echo_tick = header.moment.tick - static_cast<Tick>(bits.get_number_below(max_age_ticks));
  header.input_was_late = bits.get_flag();
  if (header.moment.tick < 0 || header.moment.tick > max_tick) bits.fail();
  return header;
}

void write_event(BitWriter& bits, const Codebook& codebook, Detail detail, Moment now,
                 const TimedEvent& timed) {
  const WorldEvent& event = timed.event;
  bits.put_number(event.type, 2);
  bits.put_number(now.tick - timed.tick);
  write_entity_id(bits, event.subject);
  bits.put_flag(event.owner != event.subject);
  if (event.owner != event.subject) write_entity_id(bits, event.owner);
  for (const Fixed coordinate : {event.position.x, event.position.y}) {
    bits.put_signed(detail == Detail::Rough ? coordinate.round() : coordinate.raw(), pixel_order);
  }
  write_payload(bits, codebook.event(event.type, detail), codebook.game().events[event.type].defaults.data(),
                event.payload, now.play());
}

TimedEvent read_event(BitReader& bits, const Codebook& codebook, Detail detail, Moment now) {
  WorldEvent event;
  event.type = static_cast<std::uint8_t>(bits.get_number_below(codebook.game().events.size(), 2));
  if (bits.failed()) return {};
  const Tick tick = now.tick - static_cast<Tick>(bits.get_number_below(max_age_ticks));
  event.subject = read_entity_id(bits);
  event.owner = bits.get_flag() ? read_entity_id(bits) : event.subject;
  for (const Axis axis : {Axis::X, Axis::Y}) {
    const auto coordinate = saturate<std::int32_t>(bits.get_signed(pixel_order));
    event.position[axis] = detail == Detail::Rough ? Fixed(coordinate) : Fixed::from_raw(coordinate);
  }
  event.payload = default_payload(codebook.game().events[event.type]);
  read_payload(bits, codebook.event(event.type, detail), event.payload, now.play());
  return {tick, event};
}

}  // namespace mastaba
