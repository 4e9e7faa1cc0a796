#include <gtest/gtest.h>

#include <random>

#include "record/format/message_codec.hpp"
#include "record/format/stored_world.hpp"
#include "tests/support/property.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {
namespace {

// Each field keeps its value, or takes one of its ends, or any between.
void scramble(const Description& type, std::byte* record, std::mt19937_64& random) {
  for (const Field& field : type.fields) {
    if (random() % 2 == 0) continue;
    if (field.kind == FieldKind::Text) {
      field.write_text(record,
                       std::string(random() % (field.size + 1), static_cast<char>(1 + random() % 127)));
    } else {
      const std::array values{field.min, field.max,
                              std::uniform_int_distribution<std::int64_t>(field.min, field.max)(random)};
      field.write(record, values.at(random() % values.size()));
    }
  }
}

void churn(WorldState& world, std::mt19937_64& random) {
  const std::vector<Description>& types = world.game().components().types;
  for (int change = 0; change < 40; ++change) {
    const EntityId entity = world.slots().empty() || random() % 8 == 0
                                ? world.create()
                                : world.id_at(random() % world.slots().size());
    const std::size_t column = random() % types.size();
    const auto choice = random() % 10;
    if (choice == 0) world.destroy(entity);
    if (choice == 1) world.remove(entity, column);
    if (choice == 2) world.set_enabled(entity, column, random() % 2 == 0);
    if (choice < 3 || !world.alive(entity)) continue;
    if (!world.has(entity, column)) world.add(entity, column, types[column].defaults.data());
    scramble(types[column], world.bytes(entity, column), random);
  }
}

bool holds(const StoredWorld& stored, const WorldState& world, Scope scope) {
  const std::vector<Description>& types = world.game().components().types;
  const ComponentMask columns = stored.columns_in(scope);
  for (std::size_t index = 0; index < world.slots().size(); ++index) {
    const WorldState::Slot& got = stored.slots()[index];
    const WorldState::Slot& slot = world.slots()[index];
    if (got.generation != slot.generation || got.alive != slot.alive) return false;
    if ((((got.present ^ slot.present) | (got.disabled ^ slot.disabled)) & columns) != 0) return false;
    for (ComponentMask left = slot.present & columns; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      const std::byte* a = stored.bytes(index, column);
      const std::byte* b = world.bytes(world.id_at(index), column);
      for (const Field& field : types[column].fields) {
        const bool rounded = scope == Scope::Track && field.wire_step > 1;
        if (rounded ? field.quantised(field.read(a)) != field.quantised(field.read(b))
                    : std::memcmp(a + field.offset, b + field.offset, field.size) != 0) {
          return false;
        }
      }
    }
  }
  return true;
}

TEST(StoredWorld, AKeyframeAndItsTrackReadBack) {
  check_property([] {
    std::mt19937_64 random(any_from(0, 1 << 30));
    WorldState world(tomb::game());
    StoredWorld writer(tomb::game().components().types);
    StoredWorld reader(tomb::game().components().types);
    for (const Scope scope : {Scope::Whole, Scope::Track, Scope::Track, Scope::Track}) {
      churn(world, random);
      Buffer bytes;
      writer.write_changes(bytes, world, scope);
      ByteReader in(bytes);
      reader.read_changes(in, scope);
      RC_ASSERT(in.rest().empty());
      RC_ASSERT(holds(reader, world, scope));
    }
    Buffer unchanged;
    writer.write_changes(unchanged, world, Scope::Track);
    RC_ASSERT(unchanged.size() == 1U);
  });
}

TEST(StoredMessages, CommandsAndEventsReadBack) {
  check_property([] {
    std::mt19937_64 random(any_from(0, 1 << 30));
    const std::vector<Description>& command_types = tomb::game().commands().types;
    const std::vector<Description>& event_types = tomb::game().events().types;
    const auto any_entity = [&] {
      return EntityId{static_cast<std::uint16_t>(random()), static_cast<std::uint16_t>(random())};
    };
    WorldCommand command{static_cast<std::uint8_t>(random() % command_types.size()), any_entity(), 255};
    WorldEvent event{static_cast<std::uint8_t>(random() % event_types.size()),
                     any_entity(),
                     any_entity(),
                     {any_from(-70'000, 70'000), any_from(-70'000, 70'000)}};
    scramble(command_types[command.type], command.payload.bytes.data(), random);
    scramble(event_types[event.type], event.payload.bytes.data(), random);
    Buffer bytes;
    write_commands(bytes, command_types, {&command, 1});
    write_events(bytes, event_types, {&event, 1});

    ByteReader in(bytes);
    std::vector<WorldCommand> commands;
    std::vector<WorldEvent> events;
    read_commands(in, command_types, commands);
    read_events(in, event_types, events);
    const WorldCommand& got = commands.at(0);
    RC_ASSERT(got.type == command.type && got.target == command.target && got.view_lag_ticks == 255);
    RC_ASSERT(command_types[got.type].equal(got.payload.bytes.data(), command.payload.bytes.data()));
    const WorldEvent& heard = events.at(0);
    RC_ASSERT(heard.type == event.type && heard.subject == event.subject && heard.owner == event.owner);
    RC_ASSERT(heard.position.x.floor() == event.position.x.floor() &&
              heard.position.y.floor() == event.position.y.floor());
    RC_ASSERT(event_types[heard.type].equal(heard.payload.bytes.data(), event.payload.bytes.data()));
  });
}

}  // namespace
}  // namespace mastaba::test
