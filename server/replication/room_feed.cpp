#include "server/replication/room_feed.hpp"

#include <algorithm>

#include "sim/players.hpp"

namespace mastaba {

RoomFeed::RoomFeed(Room& room) : room_(room), event_visibility_(room.world()) {
  prepare_rotation();
  find_present();
}

void RoomFeed::prepare_rotation() {
  rotation_.clear();
  for (const Round& round : room_.options().rotation)
    rotation_.push_back(round.prepared ? round.prepared : std::make_shared<const PreparedStage>(round.stage));
}

void RoomFeed::find_present() {
  if (present_ && present_->stage == room_.stage()) return;
  const auto found = std::ranges::find(rotation_, room_.stage(), &PreparedStage::stage);
  present_ = found != rotation_.end() ? *found : std::make_shared<const PreparedStage>(room_.stage());
}

void RoomFeed::advance(Tick snapshot_interval_ticks) {
  snapshot_interval_ticks_ = snapshot_interval_ticks;
  const WorldState& world = room_.world();
  snapshots.history.advance(codebook(), world);
  cosmetic_events.advance(codebook().events(Detail::Rough), Moment::of(world), snapshot_interval_ticks);
  reliable_events.advance(codebook().events(Detail::Exact), Moment::of(world), reliable_event_ticks_kept);
  for (const WorldEvent& event : room_.events()) {
    const Audience audience = world.game().events().types[event.type].audience;
    RecentEvents& recent = audience == Audience::Nearby ? cosmetic_events : reliable_events;
    recent.add(event, audience, event_visibility_.witnesses(*room_.stage(), world, event));
  }
  event_visibility_.remember(world);
  if (world.tick() % standings_interval_ticks == 0) standings.update(world);
}

void RoomFeed::begin_epoch(std::shared_ptr<const PreparedStage> prepared) {
  if (prepared) present_ = std::move(prepared);
  find_present();
  event_visibility_.remember(room_.world());
  snapshots.history.clear();
  cosmetic_events.clear();
  reliable_events.clear();
  standings.update(room_.world());
}

Bytes RoomFeed::welcome(EntityId waiting, MessageWriter& writer) const {
  constexpr std::size_t max_level_name_bytes = 256;
  auto& builder = writer.builder();
  const auto name = writer.add(room_.stage()->level().name, max_level_name_bytes);
  const auto hash = add_bytes(builder, std::as_bytes(std::span(present_->hash.bytes)));
  const auto description = add_bytes(builder, present_->description);
  const WorldState& world = room_.world();
  const CommandCursor cursor = cursor_of(world, waiting);
  return writer.finish(wire::Type::Welcome,
                       wire::CreateWelcome(builder, room_.epoch(), world.tick(), world.alive(waiting), name,
                                           hash, description, cursor.joined_tick, cursor.applied));
}

}  // namespace mastaba
