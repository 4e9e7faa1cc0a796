#include "mastaba/sim/physics.hpp"
#include "net/protocol/parts.hpp"
#include "net/session/server_rules.hpp"
#include "net/snapshot/reader.hpp"
#include "sim/input_error.hpp"
#include "tests/shared/net/session/scenes.hpp"

namespace mastaba::test {
namespace {

TEST(HostileServer, AWorldThatBreaksPredictionEndsTheSessionWithAMessage) {
  Level level = tomb_level();
  level.objects.push_back({.traits = {"platform"}, .bounds = {{100, 100}, {100, 100}}});
  Harness harness(endless_room(level));
  harness.check_views = false;
  Client& client = harness.join();

  EntityEncoder entities;
  MessageWriter writer;
  client.transport->edit_incoming = [&](std::vector<std::byte>& message) {
    if (type_of(message) != wire::Type::Snapshot) return;
    WorldState world = harness.world();
    world.each<>([&](EntityId entity) { world.remove<Obstacle>(entity); });
    BitReader honest = open_bits(message).value();
    SnapshotHeader header;
    serialize(honest, header);
    BitWriter bits = entities.write(world, Viewer::of(world.id_at(header.focus_index)), header);
    bits.put_flag(false);  // no events
    replace_with(message, writer.finish(wire::Type::Snapshot, bits));
  };

  ASSERT_TRUE(harness.run_until([&] { return client->status().state == SessionState::Failed; }, 2));
  EXPECT_THAT(client->status().message, testing::HasSubstr("has no 'obstacle'"));
  EXPECT_EQ(client->status().failure, SessionFailure::RuleFailed);
  EXPECT_FALSE(client->has_world());
}

// The session of a client that is sent this in place of each message of that type.
SessionStatus status_after(wire::Type replaced, Bytes forged) {
  Harness harness(endless_room(hall_level("  S  ")));
  const Client& client = harness.join();
  client.transport->edit_incoming = [&](std::vector<std::byte>& message) {
    if (type_of(message) == replaced) replace_with(message, forged);
  };
  harness.run(ticks_per_second);
  return client->status();
}

TEST(HostileServer, ALevelOtherThanTheAnnouncedOneIsRefused) {
  MessageWriter writer;
  const auto level =
      wire::CreateLevelData(writer.builder(), add_bytes(writer.builder(), encode_level(hall_level(" S   "))));
  const SessionStatus status =
      status_after(wire::Type::LevelData, writer.finish(wire::Type::LevelData, level));
  EXPECT_EQ(status.failure, SessionFailure::BadData);
  EXPECT_THAT(status.message, testing::HasSubstr("not the one that was announced"));
}

TEST(HostileServer, ItsWordsCannotCommandATerminal) {
  MessageWriter writer;
  const auto shown = [&](std::string_view text) {
    return status_after(wire::Type::LevelData, writer.farewell(wire::Reason::Other, text)).message;
  };
  EXPECT_EQ(shown("\x1b[2J\x7f\u009BZo\u00EB\n"), "?[2J??Zo\u00EB?");
  EXPECT_EQ(shown("\x9BZo\xEB!"), "?Zo?!");
}

TEST(HostileServer, AMessageInPartsIsHeldOnlyUpToItsLimit) {
  const auto is_taken = [](std::uint32_t total_bytes) {
    MessageWriter writer;
    const std::vector<std::uint8_t> piece(10);
    const Bytes part =
        writer.finish(wire::Type::Part, wire::CreatePartDirect(writer.builder(), total_bytes, 0, &piece));
    return Assembler().add(*open_message<wire::Part>(part), 100);
  };
  EXPECT_TRUE(is_taken(100));
  EXPECT_FALSE(is_taken(101));
  EXPECT_FALSE(is_taken(9));
}

TEST(HostileServer, OneSnapshotOfHugeEntitiesCannotFillTheMemory) {
  GameDescription described = GameDescription::of(tomb::game(), Tuning(tomb::game()));
  Description huge{.sees = Sees::Everyone, .defaults = std::vector<std::byte>(4096)};
  for (std::uint32_t offset = 0; offset < huge.size(); ++offset)
    huge.add({.kind = FieldKind::Bool, .offset = offset, .size = 1, .max = 1});
  described.components.assign(32, huge);
  described.archetypes = {{.present = low_bits(32), .bytes = std::vector<std::byte>(32 * huge.size())}};
  const Codebook codebook(described);

  BitWriter bits;
  bits.put_number(0);  // no changes
  for (int entity = 0; entity < 200; ++entity) {
    bits.put_flag(true);
    serialize(bits, Turnover{.generation = 1}, described);
    PoseCoding::for_newcomers(codebook, {}).serialize(bits, {}, Detail::Rough, {});
  }
  BitReader sent(bits.bytes());
  EXPECT_THROW(SnapshotReader(codebook).read_entities(sent, {.empty_baseline = true, .sequence = 1}),
               InputError);
}

TEST(HostileServer, ArchetypesThatTheGameLacksTurnPredictionOff) {
  GameDescription described = GameDescription::of(tomb::game(), Tuning(tomb::game()));
  EXPECT_TRUE(ServerRules(tomb::game(), encode_description(described)).same());
  described.archetypes.push_back(described.archetypes.back());
  EXPECT_FALSE(ServerRules(tomb::game(), encode_description(described)).same());
}

TEST(HostileServer, NoOrderOfComponentsLeavesAnEntityWithoutAPosition) {
  const Game& game = tomb::game();
  WorldState world(game);
  GameDescription described = GameDescription::of(game, Tuning(game));
  described.components[GameDescription::position_column] = described.components[world.column<Body>()];
  described.archetypes = {{"hero"}};
  const ServerRules rules(game, encode_description(described));

  const EntityId entity{5, 1};
  const Row row{.present = GameDescription::on_every_entity, .words = std::vector<std::int64_t>(16)};
  rules.write({.entity = entity, .row = std::make_shared<Row>(row)}, world);
  EXPECT_TRUE(world.has<Position>(entity));
}

TEST(HostileServer, AMessageOfEachTypeThatIsCutShortIsCountedAndChangesNothing) {
  Harness harness(endless_room(hall_level("  S  ")));
  harness.check_views = false;
  const Client& client = harness.join();
  ASSERT_TRUE(harness.all_play());
  for (int type = 0; type <= static_cast<int>(wire::Type::MAX) + 1; ++type) {
    if (static_cast<wire::Type>(type) == wire::Type::Screening ||
        static_cast<wire::Type>(type) == wire::Type::Part)
      continue;
    const std::uint64_t errors = client->stats().decode_errors;
    bool is_replaced = false;
    client.transport->edit_incoming = [&](std::vector<std::byte>& message) {
      if (!is_replaced && type_of(message) == wire::Type::Snapshot) message = {static_cast<std::byte>(type)};
      is_replaced = is_replaced || message.size() == 1;
    };
    harness.run(4);
    EXPECT_EQ(client->stats().decode_errors, errors + 1) << type;
    ASSERT_TRUE(client.playing()) << type;
  }
}

TEST(HostileServer, ASnapshotThatIsCutOffAnywhereIsCounted) {
  Harness harness(endless_room(tomb_level()));
  harness.check_views = false;
  Client& client = harness.join();
  harness.let_play(client, BrainKind::Load);
  ASSERT_TRUE(harness.all_play());
  std::uint64_t snapshots = 0;
  std::uint64_t cuts = 0;
  client.transport->edit_incoming = [&](std::vector<std::byte>& message) {
    if (type_of(message) != wire::Type::Snapshot) return;
    ++snapshots;
    if (snapshots % 6 != 0) return;
    ++cuts;
    // Events come last, so the last byte is cut off most often.
    message.resize(message.size() - std::min<std::size_t>(cuts < 24 ? cuts : 1, message.size() - 1));
  };
  harness.run(20 * ticks_per_second);
  // While it waits for a fresh start, it reads no further than the header.
  EXPECT_GE(client->stats().decode_errors, cuts - 5);
  EXPECT_LE(client->stats().decode_errors, cuts);
  EXPECT_TRUE(client.playing());
}

TEST(HostileServer, ItsPageCountsOnlyIfItIsALink) {
  for (const auto& [url, kept] : {std::pair{"https://tomb.example/", true}, {"javascript:alert(1)", false}}) {
    Harness harness(endless_room(hall_level("  S  ")));
    harness.server->set_web_addresses({7001, url});
    const Client& client = harness.join();
    ASSERT_TRUE(harness.all_play());
    EXPECT_EQ(client->web_addresses().port, 7001);
    EXPECT_EQ(client->web_addresses().page_url, kept ? url : "");
  }
}

}  // namespace
}  // namespace mastaba::test
