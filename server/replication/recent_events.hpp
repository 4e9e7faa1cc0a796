#pragma once

#include <algorithm>
#include <vector>

#include "net/protocol/events.hpp"
#include "server/replication/event_visibility.hpp"

namespace mastaba {

// The events of a room's last few ticks, oldest first. Each is encoded once a tick, for all who hear of it.
class RecentEvents {
 public:
  // What decides who hears of an event. These lie close together, since every client looks at all of them.
  struct Routing {
    Tick tick = 0;
    Vec2 position;
    EntityId subject;
    EntityId owner;
    Audience audience = Audience::Nearby;
    std::int8_t team = -1;
    bool may_be_hidden = false;
  };

  // Call after each step, and then add its events. The layouts must last until the next call.
  void advance(std::span<const WordLayout> layouts, Moment now, Tick ticks_kept);
  void add(const WorldEvent& event, Audience audience, EventWitnesses witnesses);
  void clear();

  std::span<const Routing> routings() const { return routings_; }
  bool is_hidden_from(const Viewer& viewer, std::size_t index) const {
    if (!routings_[index].may_be_hidden) return false;
    const EventWitnesses& witnesses = events_[index].witnesses;
    return viewer.spectates ? !witnesses.has_spectators
                            : !std::ranges::binary_search(witnesses.players, viewer.player);
  }
  // Of its origin and its content together.
  std::size_t size_bits(std::size_t index) { return encoded(index).end_bit - encoded(index).origin_bit; }
  void write(BitWriter& bits, std::size_t index) {
    copy(bits, encoded(index).origin_bit, encoded(index).end_bit);
  }
  void write_content(BitWriter& bits, std::size_t index) {
    copy(bits, encoded(index).content_bit, encoded(index).end_bit);
  }

 private:
  struct Held : TimedEvent {
    EventWitnesses witnesses;
  };
  // Places in `bytes_`. The end is zero until someone needs the event.
  struct Encoded {
    std::size_t origin_bit = 0;
    std::size_t content_bit = 0;
    std::size_t end_bit = 0;
  };

  const Encoded& encoded(std::size_t index) {
    if (encoded_[index].end_bit == 0) encode(index);
    return encoded_[index];
  }
  void encode(std::size_t index);
  void copy(BitWriter& bits, std::size_t first_bit, std::size_t end_bit) const;

  std::span<const WordLayout> layouts_;
  Moment now_;
  std::vector<Routing> routings_;
  std::vector<Held> events_;
  std::vector<Encoded> encoded_;
  std::vector<std::uint8_t> bytes_;
  BitWriter scratch_;
};

}  // namespace mastaba
