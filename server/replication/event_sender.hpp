#pragma once

#include "server/replication/link_context.hpp"

namespace mastaba {

// Picks the room's recent events that one client hears of.
class EventSender {
 public:
  void start_after(Tick tick) { sent_to_tick_ = tick; }
  // Picks a snapshot's events, and drops those past `max_bytes`. Returns the most that their list can take.
  std::size_t choose_cosmetic(const LinkContext& link, std::size_t max_bytes) const;
  // Appends that list, after the snapshot's mentions.
  static void write_cosmetic(const LinkContext& link, BitWriter& bits, std::span<const Mention> mentions);
  // Call after each snapshot. From then on, the events of both kinds so far count as sent.
  void send_reliable(const LinkContext& link);

 private:
  Tick sent_to_tick_ = 0;
};

}  // namespace mastaba
