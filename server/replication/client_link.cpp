#include "server/replication/client_link.hpp"

#include <cmath>

#include "server/replication/snapshot/send_snapshot.hpp"
#include "sim/players.hpp"

namespace mastaba {

ClientLink::ClientLink(const LinkServices& services, PeerId peer, std::optional<PlayerId> player, Tick turn)
    : context_{services, peer},
      player_(player),
      turn_(turn),
      epoch_{InputReceiver(world().game()), CommandReceiver()} {}

void ClientLink::welcome() {
  context_.viewer = player_ ? Viewer::of(context_.room.entity_of(*player_)) : Viewer{.spectates = true};
  const EntityId entity = context_.viewer.player;
  epoch_ = {.inputs = InputReceiver(world().game()),
            .commands = CommandReceiver(cursor_of(world(), entity).applied),
            .waiting_since = world().tick()};
  standings_.forget_sent();
  outbox_ = {};  // This also gives up a message that is half sent.
  outbox_.push(share_message(context_.feed.welcome(entity, context_.writer)));
}

bool ClientLink::overdue() const {
  constexpr Tick max_loading_ticks = Tick{60} * ticks_per_second;
  return !epoch_.entered && world().tick() - epoch_.waiting_since > max_loading_ticks;
}

bool ClientLink::receive(Bytes message) {
  const auto take = [&](const auto* table) { return table != nullptr && receive(*table); };
  switch (type_of(message)) {
    case wire::Type::Inputs: {
      const std::optional<BitReader> bits = open_bits(message);
      return bits && receive_inputs(*bits);
    }
    case wire::Type::LevelRequest:
      return take(open_message<wire::LevelRequest>(message));
    case wire::Type::LeadersRequest:
      return take(open_message<wire::LeadersRequest>(message));
    case wire::Type::Follow:
      return take(open_message<wire::Follow>(message));
    default:
      return false;
  }
}

bool ClientLink::receive_inputs(BitReader bits) {
  InputsHeader header;
  serialize(bits, header, world().tick() + 1);
  if (bits.failed()) return false;
  if (header.epoch != static_cast<std::uint8_t>(context_.room.epoch())) return true;
  if (!epoch_.commands.receive(context_, header, bits)) return false;
  if (!epoch_.inputs.decode(context_, header, bits)) return false;

  acknowledge(header.ack);
  if (player_) epoch_.inputs.buffer_decoded(context_, header, epoch_.baseline.tick());
  if (!epoch_.entered) {
    epoch_.entered = true;
    epoch_.events.start_after(world().tick());
    if (player_) context_.room.enter(*player_);
  }
  return true;
}

bool ClientLink::receive(const wire::LevelRequest& request) {
  if (request.epoch() != context_.room.epoch()) return true;
  if (epoch_.level_sent) return false;
  epoch_.level_sent = true;
  outbox_.push(context_.feed.level_message());
  return true;
}

bool ClientLink::receive(const wire::LeadersRequest& request) {
  standings_.wants_everyone = request.everyone();
  return true;
}

bool ClientLink::receive(const wire::Follow& follow) {
  if (player_) return false;
  const EntityId entity{follow.entity_index(), follow.entity_generation()};
  // The player may have left while the message was on its way.
  if (world().has<Player>(entity)) context_.viewer.focus = entity;
  return true;
}

void ClientLink::acknowledge(const SnapshotAck& ack) {
  const Tick before = epoch_.baseline.tick();
  epoch_.baseline.acknowledge(ack);
  if (epoch_.baseline.tick() == before) return;
  const auto ticks = static_cast<double>(world().tick() + 1 - epoch_.baseline.tick());
  ticks_to_acknowledge_ = std::lerp(ticks_to_acknowledge_.value_or(ticks), ticks, 0.05);
}

int ClientLink::round_trip_ms() const {
  // On average, an acknowledgement waits a tick to be sent and half a tick to be read.
  const double ticks = std::max(ticks_to_acknowledge_.value_or(0) - 1.5, 0.0);
  return static_cast<int>(std::lround(ticks * 1000 / ticks_per_second));
}

void ClientLink::submit_input() {
  if (!epoch_.entered || !player_) return;
  const auto commands_before = epoch_.commands.applied();
  const bool has_moved = epoch_.inputs.submit_input(context_);
  epoch_.commands.submit_due(context_);
  if (has_moved || epoch_.commands.applied() != commands_before) has_acted_ = true;
}

void ClientLink::send() {
  if (epoch_.entered) {
    Viewer& viewer = context_.viewer;
    if (player_ && !world().alive(viewer.player)) viewer = Viewer::of(context_.room.entity_of(*player_));
    if (!player_ && !world().alive(viewer.focus)) viewer.focus = context_.feed.standings.leader();
    if (has_turn(context_.feed.snapshot_interval_ticks())) {
      InputEcho echo = epoch_.inputs.take_echo();
      echo.commands_applied = static_cast<std::uint8_t>(epoch_.commands.applied());
      send_snapshot(context_, echo, epoch_.events, epoch_.baseline);
      epoch_.events.send_reliable(context_);
    }
    if (has_turn(standings_interval_ticks)) standings_.send(context_, outbox_);
  }
  const bool sent_more = outbox_.pump(context_.transport, context_.peer, context_.writer);
  if (sent_more) epoch_.waiting_since = world().tick();
}

void ClientLink::prefetch_received() const {
  epoch_.inputs.prefetch();
  epoch_.baseline.prefetch_to_acknowledge();
}

void ClientLink::prefetch_to_send() const {
  if (!has_turn(context_.feed.snapshot_interval_ticks())) return;
  epoch_.baseline.prefetch_to_write();
  context_.transport.prefetch(context_.peer);
}

void ClientLink::send_reliable_events() {
  if (epoch_.entered) epoch_.events.send_reliable(context_);
}

}  // namespace mastaba
