// What a client is sent after each tick: snapshots, events and standings.

#include "server/replication/client_link.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_event_bytes = 512;  // of the longest, with every field changed

}  // namespace

void ClientLink::send() {
  if (epoch_.entered) {
    Viewer& viewer = epoch_.viewer;
    if (player_ && !world().alive(viewer.player)) viewer = Viewer::of(shared_.room.entity_of(*player_));
    if (!player_ && !world().alive(viewer.focus)) viewer.focus = shared_.feed.standings().leader();
    const Tick phase = world().tick() + turn_;
    if (phase % shared_.feed.snapshot_interval_ticks() == 0) {
      send_snapshot();
      send_reliable_events();
    }
    if (phase % standings_interval_ticks == 0) send_standings();
  }
  if (outbox_.pump(shared_.transport, peer_, shared_.writer)) epoch_.waiting_since = world().tick();
}

void ClientLink::write_cosmetic_events(BitWriter& bits) {
  const Viewer& viewer = epoch_.viewer;
  const Box region = shared_.room.views().region(viewer);
  RecentEvents& events = shared_.feed.cosmetic_events();
  const auto write = [&](std::size_t index) {
    const std::size_t start = bits.size_bits();
    events.write(bits, index);
    if (bits.size_bytes() <= epoch_.snapshots.budget_bytes() / 3) return;
    bits.rewind(start);
    ++shared_.stats.dropped_cosmetic_events;
  };
  // The player's own come first, since a crowd's may not all fit.
  others_events_.clear();
  for (const RecentEvents::Heading& event : events.headings()) {
    const bool own = event.owner == viewer.player && viewer.player;
    if (!(own || region.contains(event.position)) || event.tick <= epoch_.events_sent_to) continue;
    const auto index = static_cast<std::size_t>(&event - events.headings().data());
    own ? write(index) : others_events_.push_back(index);
  }
  for (const std::size_t index : others_events_) write(index);
  bits.put_flag(false);
}

void ClientLink::send_snapshot() {
  const Viewer& viewer = epoch_.viewer;
  BitWriter bits;
  SnapshotHeader{.epoch = static_cast<std::uint8_t>(shared_.room.epoch()),
                 .moment = Moment::of(world()),
                 .focus_index = world().alive(viewer.focus) ? viewer.focus.index : std::uint16_t{0},
                 .echoed_ms = epoch_.echoed_ms,
                 .echo_tick = epoch_.echo_tick,
                 .input_was_late = epoch_.inputs.take_lateness()}
      .write(bits);
  write_cosmetic_events(bits);
  shared_.stats.deferred_entities +=
      epoch_.snapshots.write(bits, shared_.feed.history(), viewer, shared_.room.views().visible(viewer));

  MessageWriter& writer = shared_.writer;
  const Bytes message =
      writer.finish(wire::Type::Snapshot, wire::CreateSnapshot(writer.builder(), writer.add(bits)));
  shared_.transport.send(peer_, Delivery::Unreliable, message);
  const SnapshotWriter::PlayerChanges changes = epoch_.snapshots.take_player_changes();
  shared_.stats.carried_players += changes.carried;
  shared_.stats.deferred_players += changes.deferred;
  ++shared_.stats.snapshots;
  shared_.stats.snapshot_bytes += message.size();
}

void ClientLink::send_reliable_events() {
  const Tick sent_to = std::exchange(epoch_.events_sent_to, world().tick());
  RecentEvents& recent = shared_.feed.reliable_events();
  if (!epoch_.entered || recent.headings().empty() || recent.headings().back().tick <= sent_to) return;
  const Moment now = Moment::of(world());
  const Box region = shared_.room.views().region(epoch_.viewer);
  const bool is_crowd = shared_.feed.is_crowd();
  BitWriter bits;
  const auto flush = [&] {
    bits.put_flag(false);
    MessageWriter& writer = shared_.writer;
    const auto events = wire::CreateEvents(writer.builder(), now.tick, now.paused_ticks, writer.add(bits));
    shared_.transport.send(peer_, Delivery::Reliable, writer.finish(wire::Type::Events, events));
    bits.rewind();
  };
  for (std::size_t index = 0; index < recent.headings().size(); ++index) {
    const RecentEvents::Heading& event = recent.headings()[index];
    const bool own = epoch_.viewer.player && event.owner == epoch_.viewer.player;
    const bool witnessed =
        event.audience == Audience::Witnesses && (!is_crowd || region.contains(event.position));
    if (event.tick <= sent_to || !(own || witnessed || event.audience == Audience::Everyone)) continue;
    recent.write(bits, index);
    if (bits.size_bytes() + max_event_bytes > BitWriter::capacity_bytes) flush();
  }
  if (bits.size_bits() > 0) flush();
}

void ClientLink::send_standings() {
  if (!outbox_.empty()) return;  // the last are still on their way
  MessageWriter& writer = shared_.writer;
  const SharedMessage& leaders = shared_.feed.standings().message(wants_all_standings_, writer);
  // Among many players they change all the time, so every second change is left out.
  const bool rests =
      std::exchange(sent_leaders_last_time_, false) && shared_.room.seats() > 2 * Leaderboard::max_leaders;
  if (leaders != epoch_.sent_leaders && !rests) {
    outbox_.push(epoch_.sent_leaders = leaders);
    sent_leaders_last_time_ = true;
  }

  const Standing* own = shared_.feed.standings().of(epoch_.viewer.player);
  if (own == nullptr || *own == epoch_.sent_standing) return;
  epoch_.sent_standing = *own;
  const auto table = wire::CreateOwnStanding(writer.builder(), writer.add(*own));
  shared_.transport.send(peer_, Delivery::Reliable, writer.finish(wire::Type::OwnStanding, table));
}

}  // namespace mastaba
