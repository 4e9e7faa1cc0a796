#include "server/replication/snapshot/send_snapshot.hpp"

#include "server/replication/snapshot/cost_sampling.hpp"

namespace mastaba {

void send_snapshot(const LinkContext& link, const InputEcho& echo, EventSender& events, Baseline& baseline) {
  const WorldState& world = link.world();
  const Viewer& viewer = link.viewer;
  SnapshotWriter& entities = link.feed.snapshots;

  SnapshotHeader header{.epoch = static_cast<std::uint8_t>(link.room.epoch()),
                        .moment = Moment::of(world),
                        .focus_index = world.alive(viewer.focus) ? viewer.focus.index : std::uint16_t{0},
                        .echo = echo};
  baseline.choose(header);
  BitWriter bits;
  serialize(bits, header);
  const std::size_t event_bytes =
      events.choose_cosmetic(link, baseline.budget_bytes() / 3 - bits.size_bytes());
  entities.write(bits, baseline, viewer, link.room.views().visible(viewer), event_bytes, link.stats);
  EventSender::write_cosmetic(link, bits, entities.mentions());

  const Bytes message = link.writer.finish(wire::Type::Snapshot, bits);
  ++link.stats.snapshots;
  link.stats.snapshot_bytes += message.size();
  sample_costs(link, message.size());
  link.transport.send(link.peer, Delivery::Unreliable, message);
}

}  // namespace mastaba
