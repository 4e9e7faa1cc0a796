#include "server/replication/input_receiver.hpp"

#include "text/utf8.hpp"

namespace mastaba {

bool texts_are_utf8(const Description& type, const std::byte* record) {
  return std::ranges::all_of(type.fields, [&](const Field& field) {
    return field.kind != FieldKind::Text || is_utf8(field.read_text(record));
  });
}

bool InputReceiver::decode(const LinkContext& link, const InputsHeader& header, BitReader& bits) {
  const Description& type = link.world().game().input();
  // They come newest first, so reading stops at the first that is already known.
  const Tick unknown = std::min<Tick>(header.newest_tick - buffer_.newest_tick(), max_inputs_in_message);
  link.fresh_inputs.clear();
  TickInput input{default_payload(type)};
  while (std::ssize(link.fresh_inputs) < unknown && bits.get_flag()) {
    serialize(bits, input, input, link.feed.codebook().input());
    if (!texts_are_utf8(type, input.payload.bytes.data())) return false;
    link.fresh_inputs.push_back(input);
  }
  if (bits.failed()) return false;
  echo_ = {header.sent_ms, link.world().tick() + 1};
  return true;
}

void InputReceiver::buffer_decoded(const LinkContext& link, const InputsHeader& header, Tick seen_tick) {
  // A client cannot have seen the others much further back than the snapshots that it has.
  const Tick oldest_view_tick = seen_tick - max_interpolation_ticks;
  const auto max_lag_ticks = saturate<std::uint8_t>(header.newest_tick - oldest_view_tick);
  for (Tick age = std::ssize(link.fresh_inputs) - 1; age >= 0; --age) {
    TickInput& input = link.fresh_inputs[age];
    input.view_lag_ticks = std::min(input.view_lag_ticks, max_lag_ticks);
    buffer_.offer(header.newest_tick - age, input, link.world().tick() + 1);
  }
}

bool InputReceiver::submit_input(const LinkContext& link) {
  const WorldState& world = link.world();
  const Game& game = world.game();
  const EntityId entity = link.viewer.player;
  const TickInput& input = buffer_.take(world.tick() + 1);
  const auto* viewpoint = world.find<Viewpoint>(entity);
  if (viewpoint == nullptr || !world.has(entity, game.input_column())) return false;
  const bool has_changed =
      !game.input().equal(input.payload.bytes.data(), world.bytes(entity, game.input_column()));
  if (has_changed || viewpoint->lag_ticks != input.view_lag_ticks)
    link.room.submit({.target = entity, .view_lag_ticks = input.view_lag_ticks, .payload = input.payload});
  return has_changed;
}

}  // namespace mastaba
