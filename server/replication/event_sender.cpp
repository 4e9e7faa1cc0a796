#include "server/replication/event_sender.hpp"

#include "mastaba/tools/teams.hpp"
#include "sim/invariant.hpp"

namespace mastaba {
namespace {

std::optional<EventAnchor> anchor_of(const RecentEvents::Routing& event, std::span<const Mention> mentions,
                                     const WorldState& world) {
  const auto mention = std::ranges::lower_bound(mentions, event.subject.index, {}, &Mention::index);
  if (mention == mentions.end() || mention->index != event.subject.index) return std::nullopt;
  if (mention->sight == Sight::None || !world.alive(event.subject)) return std::nullopt;
  const WirePoint offset = WirePoint{event.position.x.round(), event.position.y.round()} -
                           whole_px(mention->place, detail_of(mention->sight));
  if (std::max(std::abs(offset.x), std::abs(offset.y)) > EventAnchor::max_offset_px) return std::nullopt;
  return EventAnchor{static_cast<std::size_t>(mention - mentions.begin()), offset};
}

}  // namespace

std::size_t EventSender::choose_cosmetic(const LinkContext& link, std::size_t max_bytes) const {
  const EntityId player = link.viewer.player;
  const Box region = link.room.views().region(link.viewer);
  RecentEvents& recent = link.feed.cosmetic_events;
  const std::span<const RecentEvents::Routing> events = recent.routings();
  std::vector<std::uint32_t>& chosen = link.feed.chosen_events;
  chosen.clear();
  std::ptrdiff_t own = 0;
  for (std::uint32_t index = 0; index < events.size(); ++index) {
    const RecentEvents::Routing& event = events[index];
    if (event.tick <= sent_to_tick_) continue;
    if (event.owner == player && player) {
      // The player's own come first, since a crowd's may not all fit.
      chosen.insert(chosen.begin() + own, index);
      ++own;
    } else if (region.contains(event.position) && !recent.is_hidden_from(link.viewer, index)) {
      chosen.push_back(index);
    }
  }

  constexpr std::size_t flags_of_event = 2;
  std::size_t list_bits = 1;
  link.stats.dropped_cosmetic_events += std::erase_if(chosen, [&](std::uint32_t index) {
    const std::size_t longer_bits = list_bits + flags_of_event + recent.size_bits(index);
    if (longer_bits <= 8 * max_bytes) list_bits = longer_bits;
    return list_bits != longer_bits;
  });
  return (list_bits + 7) / 8;
}

void EventSender::write_cosmetic(const LinkContext& link, BitWriter& bits,
                                 std::span<const Mention> mentions) {
  RecentEvents& recent = link.feed.cosmetic_events;
  for (const std::uint32_t index : link.feed.chosen_events) {
    const std::optional<EventAnchor> anchor = anchor_of(recent.routings()[index], mentions, link.world());
    bits.put_flag(true);
    bits.put_flag(anchor.has_value());
    if (anchor) {
      serialize(bits, *anchor, mentions.size());
      recent.write_content(bits, index);
    } else {
      recent.write(bits, index);
    }
  }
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
    bits.put_flag(true);
    recent.write(bits, index);
    if (bits.size_bytes() + max_event_bytes > BitWriter::capacity_bytes) flush();
  }
  if (bits.position_bits() > 0) flush();
}

}  // namespace mastaba
