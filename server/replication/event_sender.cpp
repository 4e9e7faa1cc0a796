#include "server/replication/event_sender.hpp"

#include "mastaba/tools/teams.hpp"
#include "sim/invariant.hpp"

namespace mastaba {

void EventSender::write_cosmetic(const LinkContext& link, BitWriter& bits, std::size_t max_bytes) {
  const EntityId player = link.viewer.player;
  const Box region = link.room.views().region(link.viewer);
  RecentEvents& recent = link.feed.cosmetic_events;
  const auto write_if_it_fits = [&](std::size_t index) {
    const std::size_t start = bits.size_bits();
    recent.write(bits, index);
    if (bits.size_bytes() <= max_bytes) return;
    bits.rewind(start);
    ++link.stats.dropped_cosmetic_events;
  };
  // The player's own come first, since a crowd's may not all fit.
  others_events_.clear();
  const std::span<const RecentEvents::Routing> events = recent.routings();
  for (std::size_t index = 0; index < events.size(); ++index) {
    const RecentEvents::Routing& event = events[index];
    if (event.tick <= sent_to_tick_) continue;
    if (event.owner == player && player) {
      write_if_it_fits(index);
    } else if (region.contains(event.position) && !recent.is_hidden_from(link.viewer, index)) {
      others_events_.push_back(index);
    }
  }
  for (const std::size_t index : others_events_) write_if_it_fits(index);
  bits.put_flag(false);
}

void EventSender::send_reliable(const LinkContext& link) {
  constexpr std::size_t max_event_bytes = 512;  // of the longest, with every field changed
  const Tick sent_to = sent_to_tick_;
  sent_to_tick_ = link.world().tick();
  invariant(sent_to_tick_ - sent_to <= reliable_event_ticks_kept,
            "reliable events are kept until they are sent");
  RecentEvents& recent = link.feed.reliable_events;
  const std::span<const RecentEvents::Routing> events = recent.routings();
  if (events.empty() || events.back().tick <= sent_to) return;

  const Moment now = Moment::of(link.world());
  const Box region = link.room.views().region(link.viewer);
  const bool is_crowd = link.feed.is_crowd();
  const int team = teams::of(link.world(), link.viewer.player);
  BitWriter bits;
  const auto flush = [&] {
    bits.put_flag(false);
    const auto table =
        wire::CreateEvents(link.writer.builder(), now.tick, now.paused_ticks, link.writer.add(bits));
    link.transport.send(link.peer, Delivery::Reliable, link.writer.finish(wire::Type::Events, table));
    bits.rewind();
  };
  for (std::size_t index = 0; index < events.size(); ++index) {
    const RecentEvents::Routing& event = events[index];
    if (event.tick <= sent_to) continue;
    const bool own = link.viewer.player && event.owner == link.viewer.player;
    const bool witnessed =
        event.audience == Audience::Witnesses && (!is_crowd || region.contains(event.position));
    const bool is_public = witnessed || event.audience == Audience::Everyone;
    const bool is_for_team = event.audience == Audience::Team && team != teams::none && event.team == team;
    if (!own && !is_for_team && (!is_public || recent.is_hidden_from(link.viewer, index))) continue;
    recent.write(bits, index);
    if (bits.size_bytes() + max_event_bytes > BitWriter::capacity_bytes) flush();
  }
  if (bits.size_bits() > 0) flush();
}

}  // namespace mastaba
