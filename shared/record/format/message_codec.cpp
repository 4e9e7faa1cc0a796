#include "record/format/message_codec.hpp"

#include "codec/game_description.hpp"
#include "record/format/field_codec.hpp"

namespace mastaba {
namespace {

void put_entity(Buffer& out, EntityId entity) {
  put_number(out, entity.index);
  put_number(out, entity.generation);
}

EntityId read_entity(ByteReader& in) {
  return {static_cast<std::uint16_t>(in.number_below(1 << 16)),
          static_cast<std::uint16_t>(in.number_below(1 << 16))};
}

void put_payload(Buffer& out, const Description& type, const Payload& payload) {
  FieldWriter fields(out, Scope::Whole);
  fields.add(type, 0, type.defaults.data(), payload.bytes.data());
  fields.finish();
}

Payload read_stored_payload(ByteReader& in, const Description& type) {
  Payload payload = default_payload(type);
  read_field_numbers(in, type.fields.size(), [&](std::size_t number) {
    read_field(in, type.fields[number], Scope::Whole, payload.bytes.data());
  });
  return payload;
}

Fixed read_px(ByteReader& in) {
  return Fixed::from_raw(std::int64_t{saturate<std::int32_t>(in.signed_number())} * Fixed::raw_one);
}

}  // namespace

void write_commands(Buffer& out, std::span<const Description> types, std::span<const WorldCommand> commands) {
  put_number(out, commands.size());
  for (const WorldCommand& command : commands) {
    put_number(out, command.type);
    put_entity(out, command.target);
    put_number(out, command.view_lag_ticks);
    put_payload(out, types[command.type], command.payload);
  }
}

void read_commands(ByteReader& in, std::span<const Description> types, std::vector<WorldCommand>& commands) {
  commands.clear();
  for (std::size_t left = in.number_below(max_messages_in_tick + 1); left > 0; --left) {
    const auto type = static_cast<std::uint8_t>(in.number_below(types.size()));
    commands.push_back({type, read_entity(in), static_cast<std::uint8_t>(in.number_below(256)),
                        read_stored_payload(in, types[type])});
  }
}

void write_events(Buffer& out, std::span<const Description> types, std::span<const WorldEvent> events) {
  put_number(out, events.size());
  for (const WorldEvent& event : events) {
    put_number(out, event.type);
    put_entity(out, event.subject);
    put_entity(out, event.owner);
    put_signed(out, event.position.x.floor());
    put_signed(out, event.position.y.floor());
    put_payload(out, types[event.type], event.payload);
  }
}

void read_events(ByteReader& in, std::span<const Description> types, std::vector<WorldEvent>& events) {
  events.clear();
  for (std::size_t left = in.number_below(max_messages_in_tick + 1); left > 0; --left) {
    const auto type = static_cast<std::uint8_t>(in.number_below(types.size()));
    events.push_back({type, read_entity(in), read_entity(in), Vec2{read_px(in), read_px(in)},
                      read_stored_payload(in, types[type])});
  }
}

}  // namespace mastaba
