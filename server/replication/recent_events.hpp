#pragma once

#include <vector>

#include "net/snapshot/packets.hpp"

namespace mastaba {

// The events of a room's last few ticks, oldest first. Each is encoded once a tick, for all who hear of it.
class RecentEvents {
 public:
  // What decides who hears of one. These lie close together, since every client looks at all of them.
  struct Heading {
    Tick tick = 0;
    Vec2 position;
    EntityId owner;
    Audience audience = Audience::Nearby;
  };

  explicit RecentEvents(Detail detail) : detail_(detail) {}

  // Call after each step, and then add its events. The codebook must last until the next call.
  void advance(const Codebook& codebook, Moment now, Tick ticks_kept);
  void add(const WorldEvent& event, Audience audience);
  void clear();

  std::span<const Heading> headings() const { return headings_; }
  // A set flag, and then the event.
  void write(BitWriter& bits, std::size_t index);

 private:
  struct Encoded {
    std::size_t first_byte = 0;
    std::size_t size_bits = 0;  // zero until someone needs it
  };

  Detail detail_;
  const Codebook* codebook_ = nullptr;
  Moment now_;
  std::vector<Heading> headings_;
  std::vector<TimedEvent> events_;
  std::vector<Encoded> encoded_;
  std::vector<std::uint8_t> bytes_;
  BitWriter scratch_;
};

}  // namespace mastaba
