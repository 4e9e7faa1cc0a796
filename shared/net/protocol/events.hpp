#pragma once

#include "codec/game_description.hpp"
#include "codec/words.hpp"

// The bits of an event. An Events message and a snapshot each hold a list of them, each after a set flag.

namespace mastaba {

constexpr int entity_index_order = 6;

// A tick, with what is needed to tell the play clock at it.
struct Moment {
  Tick tick = 0;
  std::int64_t paused_ticks = 0;

  PlayTick play() const { return {tick - paused_ticks}; }
  static Moment of(const WorldState& world) { return {world.tick(), world.tick() - world.now().count}; }
};

struct TimedEvent {
  Tick tick = 0;
  WorldEvent event;
};

template <class Stream>
void serialize_past_tick(Stream& bits, Serialized<Stream, Tick> tick, Tick now) {
  constexpr std::uint64_t limit_ticks = 1 << 16;
  auto age_ticks = std::min<std::uint64_t>(now - tick, limit_ticks - 1);
  serialize_number(bits, age_ticks, limit_ticks);
  if constexpr (is_reading<Stream>) tick = now - static_cast<Tick>(age_ticks);
}

template <class Stream>
void serialize(Stream& bits, Serialized<Stream, EntityId> entity) {
  serialize_number(bits, entity.index, max_entities, entity_index_order);
  serialize_number(bits, entity.generation, 1 << 16);
}

// Whom an event is about, and where. A rough position is rounded to whole pixels.
template <class Stream>
void serialize_origin(Stream& bits, Serialized<Stream, WorldEvent> event, Detail detail) {
  serialize(bits, event.subject);
  const bool rough = detail == Detail::Rough;
  for (const Axis axis : {Axis::X, Axis::Y}) {
    std::int64_t coordinate = rough ? event.position[axis].round() : event.position[axis].raw();
    serialize_difference(bits, coordinate, 0, /*order=*/10);
    if constexpr (is_reading<Stream>) {
      const auto value = saturate<std::int32_t>(coordinate);
      event.position[axis] = rough ? Fixed(value) : Fixed::from_raw(value);
    }
  }
}

// The rest, which follows the origin. `layouts` has one for each type of event.
template <class Stream>
void serialize_content(Stream& bits, Serialized<Stream, TimedEvent> timed,
                       std::span<const WordLayout> layouts, Moment now) {
  auto& event = timed.event;
  serialize_number(bits, event.type, layouts.size(), 2);
  if (layouts.empty()) return;  // the read has failed
  serialize_past_tick(bits, timed.tick, now.tick);
  if constexpr (is_reading<Stream>) event.owner = event.subject;
  bool has_other_owner = event.owner != event.subject;
  serialize_flag(bits, has_other_owner);
  if (has_other_owner) serialize(bits, event.owner);
  const WordLayout& layout = layouts[event.type];
  serialize_payload(bits, event.payload, default_payload(layout.type()), layout, now.play());
}

// Reads the list of an Events message.
inline void read_exact_events(BitReader& bits, std::span<const WordLayout> layouts, Moment now,
                              std::vector<TimedEvent>& events) {
  while (bits.get_flag()) {
    TimedEvent& timed = events.emplace_back();
    serialize_origin(bits, timed.event, Detail::Exact);
    serialize_content(bits, timed, layouts, now);
  }
}

}  // namespace mastaba
