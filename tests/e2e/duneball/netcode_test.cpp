#include <gmock/gmock.h>

#include <set>

#include "net/protocol/message.hpp"
#include "net/session/server_rules.hpp"
#include "net/snapshot/reader.hpp"
#include "tests/support/duneball/four_bots.hpp"

namespace mastaba::test {
namespace {

using duneball::Input;

// Four players on a bad link, each at a place of the test's choosing. The first and the third are a team.
class Pitch {
 public:
  explicit Pitch(const std::array<Vec2, 4>& places, const std::function<void(Client&)>& prepare = {}) {
    for (const Vec2 place : places) {
      Client& client = harness.join({}, &duneball::game());
      if (prepare) prepare(client);
      EXPECT_TRUE(harness.run_until([&] { return static_cast<bool>(client->self()); }));
      harness.room().edit(
          [&](WorldState& world, auto& /*events*/) { world.get<Position>(client->self()).local = place; });
    }
    harness.run(ticks_per_second);
  }

  Client& operator[](std::size_t player) { return harness.clients[player]; }
  const WorldState& drawn(std::size_t player) { return (*this)[player]->drawn_world((*this)[player].now); }

  // Runs to the end of the frame that samples the input, and leaves the controls at rest.
  void press(std::size_t player, const Input& input, const std::optional<WorldCommand>& command = {}) {
    Client& client = (*this)[player];
    bool is_sampled = false;
    client.input = [&] {
      const bool is_first = !is_sampled;
      is_sampled = true;
      if (is_first && command) client->send(*command);
      return Payload::of(is_first ? input : Input{});
    };
    EXPECT_TRUE(harness.run_until([&] { return is_sampled; }));
    client.input = {};
  }

  Harness harness{duneball_room(), duneball_link()};
};

template <class Component>
EntityId first_with(const WorldState& world) {
  EntityId first;
  world.each<Component>([&](EntityId entity, const Component& /*any*/) { first = first ? first : entity; });
  return first;
}

TEST(Duneball, ABulletAKickAndACommandShowInTheFrameOfThePress) {
  Pitch pitch({{{298, 193}, {560, 60}, {80, 60}, {560, 320}}});
  const std::size_t entities = pitch.drawn(0).entity_count();
  pitch.press(0, {.aim = {0, -1}, .shoots = true});
  EXPECT_EQ(pitch.drawn(0).entity_count(), entities + 1);

  const EntityId ball = first_with<duneball::Ball>(pitch.drawn(0));
  const Vec2 at_rest = pitch.drawn(0).position(ball);
  pitch.press(0, {.aim = {1, 0}, .kicks = true});
  EXPECT_GT(pitch.drawn(0).position(ball).x, at_rest.x);

  pitch.press(0, {}, duneball::game().command(duneball::Loadout{duneball::Kit::Sniper}));
  EXPECT_EQ(pitch.drawn(0).get<duneball::Loadout>(pitch[0]->self()).kit, duneball::Kit::Sniper);
  EXPECT_EQ(pitch.harness.world().position(ball), at_rest) << "the server has yet to hear of any of it";
}

TEST(Duneball, WalkingIntoAStandingPlayerOverlapsByAtMostTwoPixels) {
  Pitch pitch({{{200, 70}, {260, 70}, {80, 300}, {560, 300}}});
  pitch[0].input = [] { return Payload::of(Input{.walk = {1, 0}}); };
  Fixed overlap_px;
  for (int frame = 0; frame < 6 * ticks_per_second; ++frame) {
    pitch.harness.tick();
    const WorldState& drawn = pitch.drawn(0);
    overlap_px = std::max(overlap_px,
                          18 - length(drawn.position(pitch[0]->self()) - drawn.position(pitch[1]->self())));
  }
  std::cout << "overlap in px: " << static_cast<double>(overlap_px.raw()) / Fixed::raw_one << '\n';
  EXPECT_LE(overlap_px, 2);
  EXPECT_GT(pitch.harness.world().position(pitch[1]->self()).x, 300) << "it was never pushed";
}

TEST(Duneball, FourBotsMatchTheirSpawnsAndSeldomSeeASnap) {
  const DuneballFigures got = play_four_bots(60);
  EXPECT_GT(got.matched_spawns, 100U);
  EXPECT_LE(got.rejected_spawns * 99, got.matched_spawns);
  EXPECT_EQ(got.doubles, 0);
  EXPECT_EQ(got.gaps, 0);
  EXPECT_LE(static_cast<double>(got.snaps) / got.seconds / 4, 0.05);
  EXPECT_GT(got.frames_with_enemy_withheld, 100);
  EXPECT_LE(got.frames_with_enemy_late * 200, got.frames_with_enemy_in_sight);
}

TEST(Duneball, UploadStaysWithinSixKilobytesASecondWhileBothSticksNeverRest) {
  Pitch pitch({{{200, 70}, {560, 70}, {80, 300}, {560, 300}}});
  int samples = 0;
  pitch[0].input = [&] {
    ++samples;
    return Payload::of(Input{math::direction(samples * 6), math::direction(samples * -12), /*shoots=*/true});
  };
  const std::uint64_t before = pitch[0].transport->traffic().sent_bytes;
  pitch.harness.run(10 * ticks_per_second);
  const std::uint64_t bytes_per_s = (pitch[0].transport->traffic().sent_bytes - before) / 10;
  std::cout << "B/s up: " << bytes_per_s << '\n';
  EXPECT_LE(bytes_per_s, 6000U);
}

// Decodes every message that a client receives, apart from its session, and notes what they tell of others.
class Eavesdropper {
 public:
  void listen_to(Client& client) {
    client.transport->edit_incoming = [this](std::vector<std::byte>& message) { decode(message); };
  }
  void forget() {
    entities.clear();
    marked.clear();
    bytes.clear();
  }

  std::set<EntityId> entities;  // those that were sent, were the subject of an event, or own either
  std::set<EntityId> marked;    // those whose marker was sent
  std::string bytes;            // all messages, end to end

 private:
  void decode(Bytes message) {
    bytes.append(reinterpret_cast<const char*>(message.data()), message.size());
    using enum wire::Type;
    if (type_of(message) == Snapshot) {
      decode_snapshot(open_bits(message).value());
    } else if (type_of(message) == Events) {
      const auto* events = open_message<wire::Events>(message);
      BitReader bits = bits_of(*events->bits());
      read_exact_events(bits, codebook_.events(Detail::Exact), {events->tick(), events->paused_ticks()},
                        events_);
    } else {
      // These hold the rules, the level, the scores and the chat, and nothing of a place.
      EXPECT_THAT(type_of(message),
                  testing::AnyOf(Welcome, Part, Leaders, OwnStanding, Said, wire::Type::RoomStatus, Notice));
    }
    for (const TimedEvent& timed : std::exchange(events_, {}))
      entities.insert({timed.event.subject, timed.event.owner});
  }

  void decode_snapshot(BitReader bits) {
    const SnapshotHeader header = reader_.read_header(bits);
    const SnapshotReader::Result result = reader_.read_entities(bits, header);
    ASSERT_NE(result, SnapshotReader::Result::Corrupt);
    if (result == SnapshotReader::Result::Applied) reader_.read_events(bits, events_);
    WorldState world(duneball::game());
    for (const Record& record : reader_.frames().back().records) rules_.write(record, world);
    world.each([&](EntityId entity) { entities.insert(entity); });
    world.each<Owner>([&](EntityId /*any*/, const Owner& owner) { entities.insert(owner.player); });
    world.each<duneball::Marker>(
        [&](EntityId player, const duneball::Marker& /*any*/) { marked.insert(player); });
  }

  ServerRules rules_{duneball::game(),
                     encode_description(GameDescription::of(duneball::game(), Tuning(duneball::game())))};
  const Codebook& codebook_ = rules_.codebook();
  SnapshotReader reader_{codebook_};
  std::vector<TimedEvent> events_;
};

TEST(Duneball, NothingThatAClientReceivesTellsOfAHiddenEnemyOrTheOtherTeamsMarkerAndChat) {
  std::deque<Eavesdropper> taps;
  // The second lurks in the far lane. The fourth stands in full view of the first.
  Pitch pitch({{{320, 70}, {320, 320}, {280, 70}, {380, 70}}},
              [&](Client& client) { taps.emplace_back().listen_to(client); });
  for (Eavesdropper& tap : taps) tap.forget();
  const EntityId lurker = pitch[1]->self();
  int samples = 0;
  pitch[1].input = [&] {
    ++samples;
    return Payload::of(Input{{samples % 40 < 20 ? 1 : -1, 0}, {0, 1}, /*shoots=*/true, /*beams=*/true});
  };
  for (const std::size_t enemy : {1, 3}) {
    pitch[enemy]->send(duneball::game().command(duneball::Marker{{123, 45}}));
    pitch[enemy]->say("attack on the left", /*to_team=*/true);
  }
  pitch.harness.run(10 * ticks_per_second);

  EXPECT_FALSE(taps[0].entities.contains(lurker));
  EXPECT_TRUE(taps[0].entities.contains(pitch[3]->self()));
  EXPECT_THAT(taps[0].marked, testing::ElementsAre(pitch[0]->self(), pitch[2]->self()));
  EXPECT_THAT(taps[0].bytes, testing::Not(testing::HasSubstr("attack")));
  // The lurker's teammate is told all of it, so the taps do find such things.
  EXPECT_TRUE(taps[3].entities.contains(lurker));
  EXPECT_TRUE(taps[3].marked.contains(lurker));
  EXPECT_THAT(taps[3].bytes, testing::HasSubstr("attack"));
}

}  // namespace
}  // namespace mastaba::test
