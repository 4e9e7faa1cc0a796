#include "server/replication/client_link.hpp"

#include <algorithm>
#include <cmath>

#include "sim/players.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

constexpr Tick max_loading_ticks = Tick{60} * ticks_per_second;

bool texts_are_utf8(const Description& type, const std::byte* record) {
  return std::ranges::all_of(type.fields, [&](const Field& field) {
    return field.kind != FieldKind::Text || is_utf8(field.read_text(record));
  });
}

}  // namespace

ClientLink::ClientLink(const Shared& shared, PeerId peer, std::optional<PlayerId> player, Tick turn)
    : shared_(shared),
      peer_(peer),
      player_(player),
      turn_(turn),
      epoch_{InputBuffer(world().game().input())} {}

void ClientLink::welcome() {
  epoch_ = {.inputs = InputBuffer(world().game().input()), .waiting_since = world().tick()};
  if (player_) epoch_.viewer = Viewer::of(shared_.room.entity_of(*player_));
  outbox_.clear();
  outbox_.push(share_message(shared_.feed.welcome(world().alive(epoch_.viewer.player), shared_.writer)));
}

bool ClientLink::overdue() const {
  return !epoch_.entered && world().tick() - epoch_.waiting_since > max_loading_ticks;
}

bool ClientLink::receive(Bytes message) {
  const auto take = [&](const auto* table) { return table != nullptr && receive(*table); };
  switch (type_of(message)) {
    case wire::Type::Inputs:
      return take(open_message<wire::Inputs>(message));
    case wire::Type::Command:
      return take(open_message<wire::Command>(message));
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

void ClientLink::acknowledge(const SnapshotAck& ack) {
  const Tick before = epoch_.snapshots.acknowledged_tick();
  epoch_.snapshots.acknowledge(ack);
  if (epoch_.snapshots.acknowledged_tick() == before) return;
  const auto ticks = static_cast<double>(world().tick() + 1 - epoch_.snapshots.acknowledged_tick());
  ticks_to_acknowledge_ = std::lerp(ticks_to_acknowledge_.value_or(ticks), ticks, 0.05);
}

int ClientLink::round_trip_ms() const {
  // A message waits half a tick at each end, on average.
  return static_cast<int>(std::lround((ticks_to_acknowledge_.value_or(1) - 1) * 1000 / ticks_per_second));
}

bool ClientLink::receive(const wire::Inputs& inputs) {
  const Tick next_tick = world().tick() + 1;
  BitReader bits = bits_of(*inputs.bits());
  const InputsHeader header = InputsHeader::read(bits, next_tick);
  if (bits.failed()) return false;
  if (header.epoch != static_cast<std::uint8_t>(shared_.room.epoch())) return true;

  // Newest first, so reading stops at the first that is already known.
  std::vector<TickInput>& fresh = shared_.fresh_inputs;
  fresh.clear();
  TickInput input{default_payload(world().game().input())};
  while (std::ssize(fresh) < max_inputs_in_message &&
         header.newest_tick - std::ssize(fresh) > epoch_.inputs.newest_tick() && bits.get_flag()) {
    read_input(bits, shared_.feed.codebook(), input);
    if (!texts_are_utf8(world().game().input(), input.payload.bytes.data())) return false;
    fresh.push_back(input);
  }
  if (bits.failed()) return false;

  acknowledge(header.ack);
  // A client cannot have seen the others much further back than the snapshots that it has.
  const Tick oldest_view_tick = epoch_.snapshots.acknowledged_tick() - max_interpolation_ticks;
  const auto max_lag_ticks = saturate<std::uint8_t>(header.newest_tick - oldest_view_tick);
  for (Tick age = std::ssize(fresh) - 1; age >= 0 && player_; --age) {
    fresh[age].view_lag_ticks = std::min(fresh[age].view_lag_ticks, max_lag_ticks);
    epoch_.inputs.offer(header.newest_tick - age, fresh[age], next_tick);
  }

  epoch_.echoed_ms = header.sent_ms;
  epoch_.echo_tick = next_tick;
  if (!std::exchange(epoch_.entered, true)) {
    epoch_.events_sent_to = world().tick();
    if (player_) shared_.room.enter(*player_);
  }
  return true;
}

bool ClientLink::receive(const wire::Command& command) {
  if (command.epoch() != shared_.room.epoch()) return true;
  const Game& game = world().game();
  const Bytes sent = bytes_of(*command.payload());
  if (!player_ || sent.size() > Payload::capacity) return false;
  WorldCommand as_sent{.type = command.type()};
  std::ranges::copy(sent, as_sent.payload.bytes.begin());
  if (!player_may_send(game, as_sent)) return false;
  const Description& type = game.commands().types[command.type()];
  if (sent.size() != type.size() || !texts_are_utf8(type, sent.data())) return false;
  if (!epoch_.commands.take(world().tick())) {
    ++shared_.stats.dropped_commands;
    return true;
  }
  // Field by field, so that nothing rides in the padding or after the end of a text.
  WorldCommand accepted{.type = command.type(), .target = epoch_.viewer.player};
  for (const Field& field : type.fields) {
    if (field.kind == FieldKind::Text) {
      field.write_text(accepted.payload.bytes.data(), field.read_text(sent.data()));
    } else {
      field.write(accepted.payload.bytes.data(), field.read(sent.data()));
    }
  }
  if (world().alive(accepted.target)) shared_.room.submit(accepted);
  return true;
}

bool ClientLink::receive(const wire::LevelRequest& request) {
  if (request.epoch() != shared_.room.epoch()) return true;
  if (std::exchange(epoch_.level_sent, true)) return false;
  outbox_.push(shared_.feed.level_message());
  return true;
}

bool ClientLink::receive(const wire::LeadersRequest& request) {
  wants_all_standings_ = request.everyone();
  return true;
}

bool ClientLink::receive(const wire::Follow& follow) {
  if (player_) return false;
  const EntityId entity{follow.entity_index(), follow.entity_generation()};
  // The player may have left while the message was on its way.
  if (world().alive(entity) && world().has<Player>(entity)) epoch_.viewer.focus = entity;
  return true;
}

void ClientLink::submit_input() {
  const EntityId entity = epoch_.viewer.player;
  const Game& game = world().game();
  if (!epoch_.entered || !player_) return;
  const TickInput& input = epoch_.inputs.take(world().tick() + 1);
  const auto* viewpoint = world().find<Viewpoint>(entity);
  if (viewpoint == nullptr || !world().has(entity, game.input_column())) return;
  if (viewpoint->lag_ticks != input.view_lag_ticks ||
      !game.input().equal(input.payload.bytes.data(), world().bytes(entity, game.input_column()))) {
    shared_.room.submit({.target = entity, .view_lag_ticks = input.view_lag_ticks, .payload = input.payload});
  }
}

}  // namespace mastaba
