#pragma once

#include "server/replication/link_context.hpp"

namespace mastaba {

// Picks the room's recent events that one client hears of.
class EventSender {
 public:
  void start_after(Tick tick) { sent_to_tick_ = tick; }
  // Appends a snapshot's list of events, and drops those that would take `bits` past `max_bytes`.
  void write_cosmetic(const LinkContext& link, BitWriter& bits, std::size_t max_bytes);
  // Call after each snapshot. From then on, the events of both kinds so far count as sent.
  void send_reliable(const LinkContext& link);

 private:
  Tick sent_to_tick_ = 0;
  std::vector<std::size_t> others_events_;  // memory to reuse
};

}  // namespace mastaba
