#include "server/replication/snapshot/send_snapshot.hpp"

#include "server/replication/snapshot/cost_sampling.hpp"

namespace mastaba {

void send_snapshot(const LinkContext& link, const InputEcho& echo, EventSender& events,
                   SnapshotWriter& entities) {
  const WorldState& world = link.world();
  const Viewer& viewer = link.viewer;
  WorldHistory& history = link.feed.history;

  BitWriter bits;
  const std::uint16_t focus_index = world.alive(viewer.focus) ? viewer.focus.index : 0;
  serialize(bits, SnapshotHeader{static_cast<std::uint8_t>(link.room.epoch()), Moment::of(world), focus_index,
                                 echo});
  events.write_cosmetic(link, bits, entities.budget_bytes() / 3);

  entities.choose_baseline(bits);
  entities.set_visible(history, entities.horizon.limit(world, viewer, link.room.views().visible(viewer)));
  entities.encode_what_fits(bits, history, viewer);
  entities.remember_sent(world, link.stats);

  const auto table = wire::CreateSnapshot(link.writer.builder(), link.writer.add(bits));
  const Bytes message = link.writer.finish(wire::Type::Snapshot, table);
  ++link.stats.snapshots;
  link.stats.snapshot_bytes += message.size();
  sample_costs(link, entities, message.size());
  link.transport.send(link.peer, Delivery::Unreliable, message);
}

}  // namespace mastaba
