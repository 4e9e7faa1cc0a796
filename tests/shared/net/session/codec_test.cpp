#include <rapidcheck.h>

#include <deque>

#include "mastaba/sim/step.hpp"
#include "net/session/interpolation.hpp"
#include "net/session/server_rules.hpp"
#include "net/snapshot/reader.hpp"
#include "sim/input_error.hpp"
#include "tests/shared/net/session/scenes.hpp"
#include "tests/support/property.hpp"

namespace mastaba::test {
namespace {

// The two ends of the codec, with nothing between them.
struct CodecEnds : EntityEncoder {
  explicit CodecEnds(WorldState start) : world(std::move(start)) {}

  BitWriter write() {
    world.set_tick(world.tick() + 1);
    return EntityEncoder::write(world, viewer);
  }
  SnapshotReader::Result read(std::span<const std::uint8_t> bytes) { return read_into(reader, bytes); }
  static SnapshotReader::Result read_into(SnapshotReader& into, std::span<const std::uint8_t> bytes) {
    BitReader bits(bytes);
    const SnapshotHeader header = into.read_header(bits);
    const SnapshotReader::Result result = into.read_entities(bits, header);
    into.forget_before(header.moment.tick);
    return result;
  }
  // Returns the bytes after the header.
  std::size_t exchange() {
    const BitWriter bits = write();
    BitReader header(bits.bytes());
    reader.read_header(header);
    EXPECT_EQ(read(bits.bytes()), SnapshotReader::Result::Applied);
    baseline.acknowledge(reader.ack());
    return (bits.position_bits() - header.position_bits() + 7) / 8;
  }
  WorldState decoded() const {
    WorldState all(game);
    const auto frames = reader.frames();
    for (const Record& record : frames.back().records) rules.write(record, all);
    return all;
  }
  WorldState shown() {
    WorldState all(game);
    views.fill(viewer, all);
    return all;
  }

  const Game& game = tomb::game();
  ServerRules rules{game, encode_description(GameDescription::of(game, Tuning(game)))};
  WorldState world;
  Viewer viewer = Viewer::of({});
  SnapshotReader reader{rules.codebook()};
};

// Heroes who all stand in one place. The first is the viewer.
std::unique_ptr<CodecEnds> crowd(int heroes) {
  const Round round = round_on(tomb_level("arena", true));
  const Game& game = tomb::game();
  WorldState world = create_world(*round.stage, {.endless = true}, 1);
  std::vector<WorldCommand> joins;
  joins.reserve(heroes);
  for (int i = 0; i < heroes; ++i)
    joins.push_back(game.command(Join{BotTeam::id_of(i), BotTeam::name_of(i)}));
  std::vector<WorldEvent> events;
  Scratch scratch(game);
  step(*round.stage, world, joins, events, scratch);
  auto ends = std::make_unique<CodecEnds>(world);
  world.each<Player>([&](EntityId hero, const Player& /*player*/) {
    ends->world.get<Position>(hero).local = {200, 200};
    if (!ends->viewer.player) ends->viewer = Viewer::of(hero);
  });
  return ends;
}

void move_heroes(WorldState& world, Vec2 by) {
  world.each<Player>([&](EntityId hero, const Player& /*player*/) { world.get<Position>(hero).local += by; });
}

// Sets any field to any value that it may hold, or changes an entity's components, or reuses its slot.
void mutate(WorldState& world, EntityId keep, Random& random) {
  const EntityId entity = world.id_at(random.between(2, static_cast<int>(world.slots().size()) - 1));
  const std::vector<Description>& types = world.game().components().types;
  const std::size_t column = random.between(2, static_cast<int>(types.size()) - 1);
  if (!world.alive(entity) || column == world.column<Owner>() || types[column].fields.empty()) return;
  if (random.one_in(8) && entity != keep) {
    const Behaviour behaviour = world.get<Behaviour>(entity);
    const EntityId heir{entity.index, static_cast<std::uint16_t>(entity.generation + 1)};
    world.restore(heir);
    world.add(heir, behaviour);
    world.add(heir, Position{{200, 200}});
  } else if (random.one_in(4)) {
    world.get<Position>(entity).local.x = Fixed::from_raw(random.between(0, 900 * 4096));
  } else if (!world.has(entity, column)) {
    world.add(entity, column, types[column].defaults.data());
  } else if (random.one_in(4)) {
    world.set_enabled(entity, column, random.one_in(2));
    if (random.one_in(2)) world.remove(entity, column);
  } else {
    const Field& field = types[column].fields[random.next() % types[column].fields.size()];
    const std::int64_t any = static_cast<std::int64_t>(random.next()) >> random.between(0, 63);
    if (field.kind == FieldKind::Text) field.write_text(world.bytes(entity, column), std::to_string(any));
    if (field.kind != FieldKind::Text)
      field.write(world.bytes(entity, column), std::clamp(any, field.min, field.max));
  }
}

TEST(Bits, NumbersOfAnySizeAndOrderComeBack) {
  check_property([] {
    const auto plain = *rc::gen::arbitrary<std::uint64_t>();
    const auto sign = *rc::gen::arbitrary<std::int64_t>();
    const auto choice = *rc::gen::arbitrary<std::uint8_t>();
    const int order = choice % 20;
    BitWriter writer;
    writer.put(plain, choice % 65);
    writer.put_number(plain, order);
    writer.put_signed(sign, order);
    BitReader reader(writer.bytes());
    RC_ASSERT(reader.get(choice % 65) == (plain & low_bits(choice % 65)));
    RC_ASSERT(reader.get_number(order) == plain);
    RC_ASSERT(reader.get_signed(order) == sign);
    RC_ASSERT(!reader.failed());
    reader.get(8);
    RC_ASSERT(reader.failed());
  });
}

TEST(Codec, AnyChangesUnderAnyLossOfSnapshotsAndAcksDecodeToTheView) {
  check_property([] {
    const auto run_seed = *rc::gen::arbitrary<std::uint64_t>();
    const auto ends = crowd(6);
    Random random{run_seed};
    std::deque<SnapshotAck> acks;
    for (int round = 0; round < 60; ++round) {
      for (int i = random.between(0, 12); i > 0; --i) mutate(ends->world, ends->viewer.player, random);
      const BitWriter bits = ends->write();
      if (!random.one_in(4)) {
        RC_ASSERT(ends->read(bits.bytes()) == SnapshotReader::Result::Applied);
        RC_ASSERT(ends->read(bits.bytes()) == SnapshotReader::Result::Skipped);
        if (ends->stats.deferred_entities == 0) RC_ASSERT(difference(ends->decoded(), ends->shown()) == "");
      }
      if (!random.one_in(4)) acks.push_back(ends->reader.ack());
      for (; !acks.empty() && random.one_in(2); acks.pop_front()) ends->baseline.acknowledge(acks.front());
    }
  });
}

// The core of a frame, as text.
std::string core_of(const Frame& frame) {
  std::string text;
  for (const Record& record : frame.records) {
    if (group_of(record.entity.index, record.detail) == Group::Core)
      text += std::to_string(record.entity.index) + ":" + std::to_string(record.checksum) + " ";
  }
  return text;
}

TEST(Codec, AReaderThatStopsAfterTheCoreHoldsTheSameCoreAndAcknowledgesTheSame) {
  check_property([] {
    const auto run_seed = *rc::gen::arbitrary<std::uint64_t>();
    const auto ends = crowd(6);
    SnapshotReader core_reader(ends->rules.codebook(), Group::Core);
    Random random{run_seed};
    std::vector<EntityId> heroes;
    ends->world.each<Player>([&](EntityId hero, const Player& /*player*/) { heroes.push_back(hero); });
    std::deque<SnapshotAck> acks;
    for (int round = 0; round < 60; ++round) {
      move_heroes(ends->world, {random.between(-3, 3), 0});
      // A hero that passes to the viewer and back joins the core and leaves it.
      const EntityId hero = heroes[random.between(1, 2)];
      ends->world.get<Owner>(hero).player = random.one_in(2) ? hero : ends->viewer.player;
      const BitWriter bits = ends->write();
      if (!random.one_in(4)) {
        RC_ASSERT(ends->read(bits.bytes()) == SnapshotReader::Result::Applied);
        RC_ASSERT(CodecEnds::read_into(core_reader, bits.bytes()) == SnapshotReader::Result::Applied);
        const Frame& core = core_reader.frames().back();
        RC_ASSERT(core_of(core) == core_of(ends->reader.frames().back()));
        RC_ASSERT(core.records.size() < ends->reader.frames().back().records.size());
        RC_ASSERT(core_reader.ack().applied == ends->reader.ack().applied);
      }
      if (!random.one_in(4)) acks.push_back(ends->reader.ack());
      for (; !acks.empty() && random.one_in(2); acks.pop_front()) ends->baseline.acknowledge(acks.front());
    }
  });
}

TEST(Codec, ARowThatChangedBeforeTheHistoryBeginsIsSentWhole) {
  const auto ends = crowd(3);
  ends->exchange();
  // No acknowledgement comes, while more changes go through the ring than it holds.
  for (int round = 1; round < std::ssize(SnapshotAck{}.applied); ++round) {
    ends->world.set_tick(ends->world.tick() + 3);
    ends->world.each<Player>([&](EntityId hero, const Player& /*player*/) {
      ends->world.get<Score>(hero).points = round * hero.index;
    });
    ASSERT_EQ(ends->read(ends->write().bytes()), SnapshotReader::Result::Applied) << round;
    ASSERT_EQ(difference(ends->decoded(), ends->shown()), "") << round;
  }
  EXPECT_EQ(ends->writer.history.ring_capacity(), 256U);
}

TEST(Codec, AnOldRowThatLacksManyChangesIsNoBaseForADelta) {
  const auto ends = crowd(1);
  ends->exchange();
  const Tick held_tick = ends->world.tick();
  const WorldHistory::Entry& entry = ends->writer.history.look(ends->viewer.player.index, Sight::Exact);
  for (int change = 1; change <= WorldHistory::max_changes_since_old_row + 1; ++change) {
    ASSERT_TRUE(ends->writer.history.reaches_back(entry, held_tick)) << change;
    ends->world.get<Score>(ends->viewer.player).points = change;
    ASSERT_EQ(ends->read(ends->write().bytes()), SnapshotReader::Result::Applied);
  }
  EXPECT_FALSE(ends->writer.history.reaches_back(entry, held_tick));
  EXPECT_EQ(difference(ends->decoded(), ends->shown()), "");
}

TEST(Codec, TheHistoryGrowsToKeepEveryChangeThatAClientMayLack) {
  const auto ends = crowd(20);
  for (int i = 0; i < 2; ++i) ends->exchange();
  for (int round = 1; round < 40; ++round) {
    ends->world.each<Player>([&](EntityId hero, const Player& /*player*/) {
      ends->world.get<Score>(hero).points = round * hero.index;
    });
    ASSERT_EQ(ends->read(ends->write().bytes()), SnapshotReader::Result::Applied) << round;
    ASSERT_EQ(difference(ends->decoded(), ends->shown()), "") << round;
  }
  EXPECT_EQ(ends->writer.history.ring_capacity(), 1024U);
}

TEST(Codec, ASnapshotCutShortIsRefusedAndTheNextStartsAfresh) {
  const auto ends = crowd(4);
  ends->exchange();
  for (std::size_t cut_bytes = 1; cut_bytes < 6; ++cut_bytes) {
    move_heroes(ends->world, {1, 0});
    const BitWriter bits = ends->write();
    EXPECT_EQ(ends->read(bits.bytes().first(bits.size_bytes() - cut_bytes)), SnapshotReader::Result::Corrupt);
    ends->baseline.acknowledge(ends->reader.ack());
    ends->exchange();
    EXPECT_EQ(difference(ends->decoded(), ends->shown()), "");
  }
}

TEST(Codec, ABaselineThatDiffersFromTheServersIsNoticed) {
  const auto ours = crowd(4);
  const auto theirs = crowd(4);
  move_heroes(theirs->world, {0, 3});
  ours->exchange();
  theirs->exchange();
  const BitWriter bits = theirs->write();
  EXPECT_EQ(ours->read(bits.bytes()), SnapshotReader::Result::Corrupt);
  EXPECT_TRUE(ours->reader.ack().broken);
}

TEST(Codec, AHeroThatKeepsItsCourseTakesFourBitsAndAStillOneNone) {
  const auto ends = crowd(41);
  for (int i = 0; i < 4; ++i) ends->exchange();
  EXPECT_LE(ends->exchange(), 5U);
  move_heroes(ends->world, {5, -7});
  EXPECT_LT(ends->exchange(), 41U * 3);
  move_heroes(ends->world, {5, -7});
  EXPECT_LE(ends->exchange(), 40U / 2 + 7);
}

TEST(Codec, InAHugeCrowdTheOwnHeroIsAlwaysSentAndAllOthersInTime) {
  const auto ends = crowd(2500);
  const EntityId own = ends->viewer.player;
  for (int round = 0; round < 150; ++round) {
    move_heroes(ends->world, {1, 0});
    ASSERT_LE(ends->exchange(), Baseline::max_budget_bytes);
    ASSERT_GT(ends->stats.deferred_entities, 0U);
    const auto frames = ends->reader.frames();
    const auto& records = frames.back().records;
    const auto held = std::ranges::find(records, own, &Record::entity);
    ASSERT_TRUE(held != records.end() &&
                held->pose == ends->writer.history.look(own.index, Sight::Exact).pose);
  }
  const WorldState decoded = ends->decoded();
  ends->world.each<Player>([&](EntityId hero, const Player& /*player*/) {
    ASSERT_TRUE(decoded.alive(hero));
    ASSERT_LT((ends->world.position(hero).x - decoded.position(hero).x).round(), 20);
  });
}

TEST(Codec, TheBudgetShrinksUnderLossAndRecovers) {
  const auto ends = crowd(2);
  for (int i = 0; i < 20; ++i) ends->write();
  ends->exchange();
  EXPECT_LT(ends->baseline.budget_bytes(), Baseline::max_budget_bytes / 2);
  for (int i = 0; i < 60; ++i) ends->exchange();
  EXPECT_EQ(ends->baseline.budget_bytes(), Baseline::max_budget_bytes);
}

TEST(Codec, SequenceNumbersWrapAndTheHistoryStaysSmall) {
  const auto ends = crowd(2);
  for (int i = 0; i < 70'000; ++i) {
    ends->world.get<Score>(ends->viewer.player).points = i;
    ends->exchange();
  }
  move_heroes(ends->world, {9, 0});
  ends->exchange();
  EXPECT_EQ(difference(ends->decoded(), ends->shown()), "");
  EXPECT_LE(ends->writer.history.ring_capacity(), 256U);
}

TEST(Codec, AnEntityDoesNotSlideTowardsTheHeirOfItsSlot) {
  const auto ends = crowd(1);
  const Behaviour behaviour = ends->world.get<Behaviour>(ends->viewer.player);
  const auto make_at = [&](Vec2 place) {
    const EntityId entity = ends->world.create();
    ends->world.add(entity, behaviour);
    ends->world.add(entity, Position{place});
    return entity;
  };
  const EntityId stays = make_at({200, 200});
  const EntityId goes = make_at({200, 200});
  ends->exchange();
  std::vector<Frame> frames{ends->reader.frames().back()};
  ends->world.get<Position>(stays).local.x = 208;
  ends->world.destroy(goes);
  const EntityId heir = make_at({208, 200});
  ASSERT_EQ(heir.index, goes.index);
  ends->exchange();
  frames.push_back(ends->reader.frames().back());

  WorldState drawn(ends->game);
  WorldState scratch(ends->game);
  interpolate(ends->rules, frames, static_cast<double>(frames[0].moment.tick) + 0.5, drawn, scratch);
  EXPECT_EQ(drawn.position(stays).x, 204);
  EXPECT_EQ(drawn.position(goes).x, 200);
  EXPECT_FALSE(drawn.alive(heir));
}

TEST(Descriptions, AFieldOutsideItsStructIsRefused) {
  GameDescription game = GameDescription::of(tomb::game(), Tuning(tomb::game()));
  EXPECT_EQ(decode_description(encode_description(game)).components.size(), game.components.size());
  game.events[0].fields[0].offset = 200;
  EXPECT_THROW(decode_description(encode_description(game)), InputError);
}

TEST(Descriptions, AnotherBuildsStructIsReadByName) {
  Description newer = description_of<Progress>();
  std::swap(newer.fields[0].name, newer.fields[2].name);
  newer.fields[1].value_names = {"lost", "none", "drawn"};
  Progress read{.outcome = Outcome::Won};
  const auto convert = [&](const Progress& sent) {
    Translation(newer, description_of<Progress>())
        .convert(reinterpret_cast<const std::byte*>(&sent), reinterpret_cast<std::byte*>(&read));
  };
  convert({.over = true, .outcome = Outcome{2}});
  EXPECT_TRUE(read.wants_next_level && !read.over);
  EXPECT_EQ(read.outcome, Outcome::Won);
  convert({.outcome = Outcome{0}});
  EXPECT_EQ(read.outcome, Outcome::Lost);
}

}  // namespace
}  // namespace mastaba::test
