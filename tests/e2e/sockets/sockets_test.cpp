#include <gmock/gmock.h>

#include <list>
#include <set>

#include "net/protocol/message.hpp"
#include "net/secure/token.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "sim/players.hpp"
#include "tests/shared/net/transport/router.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/seed.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

// The real server and sessions over ENet on loopback. Only the clock is made up.

namespace mastaba::test {
namespace {

using namespace std::chrono_literals;

constexpr LinkConditions bad_path{
    .delay = 75ms, .jitter = 15ms, .loss = 0.1, .duplication = 0.1, .reordering = 0.05};

bool saw(const Router& hop, std::string_view text) {
  return std::ranges::any_of(hop.seen,
                             [&](const std::string& bytes) { return bytes.find(text) != bytes.npos; });
}

// A client whose datagrams suffer the conditions of `link`, and then pass a router.
struct Guest {
  Guest(const Address& server, const LinkConditions& path, std::uint64_t seed, SessionOptions options)
      : hop(server),
        link(std::make_shared<LinkConditions>(path)),
        transport(make_adjustable_enet_client(link, seed)),
        session(tomb::game(), *transport, hop.address(), std::move(options)) {}

  bool playing() const { return session.status().state == SessionState::Playing; }

  Router hop;
  std::shared_ptr<LinkConditions> link;
  std::unique_ptr<Transport> transport;
  ClientSession session;
  std::vector<ChatLine> chat;
  Tick checked_tick = 0;
  int views_checked = 0;
};

class Sockets : public testing::Test {
 protected:
  void open(Level level, Access access = {}, int server_bots = 0) {
    server = std::make_unique<Server>(
        tomb::game(), bots, *listener.transport,
        [this](LogLevel rank, std::string_view line) { log.emplace_back(rank, line); }, std::move(access));
    RoomOptions options = endless_room(std::move(level));
    options.bots.count = server_bots;
    options.bots.brain.kind = BrainKind::Load;
    room = &server->add_room(std::move(options));
  }

  Guest& join(const LinkConditions& path, SessionOptions options) {
    return guests.emplace_back(listener.address, path, random.next(), std::move(options));
  }

  Time now() const { return Time{ticks * 1'000'000 / ticks_per_second}; }

  void tick() {
    ++ticks;
    server->tick(now());
    past.insert_or_assign(room->world().tick(), room->world());
    for (Guest& guest : guests) {
      guest.hop.service();
      guest.session.update(now(), [&] {
        const auto tilt = static_cast<std::int8_t>(ticks / 60 % 2 == 0 ? 15 : -15);
        return Payload::of(tomb::Input{.stick_x = tilt, .jump_pressed = random.one_in(30)});
      });
      guest.hop.service();
      guest.session.take_chat(guest.chat);
      if (checks_views) check_view(guest);
    }
  }

  void check_view(Guest& guest) {
    const WorldState& got = guest.session.received_world();
    if (!guest.playing() || guest.checked_tick == got.tick()) return;
    guest.checked_tick = got.tick();
    ViewIndex views(got.game());
    views.rebuild(past.at(got.tick()));
    WorldState expected(got.game());
    views.fill(Viewer::of(guest.session.self()), expected);
    EXPECT_EQ(difference(got, expected), "");
    ++guest.views_checked;
  }

  [[nodiscard]] bool run_until(const std::function<bool()>& done) {
    for (int i = 0; i < 60 * ticks_per_second && !done(); ++i) tick();
    return done();
  }
  [[nodiscard]] bool all_play() {
    return run_until([&] { return std::ranges::all_of(guests, &Guest::playing); });
  }

  // Every guest's hero must move on the server, and its snapshots must keep coming.
  void expect_play(int seconds) {
    std::map<EntityId, std::set<Fixed>> places;
    for (int i = 0; i < seconds * ticks_per_second; ++i) {
      tick();
      room->world().each<Player>([&](EntityId hero, const Player& /*player*/) {
        places[hero].insert(room->world().position(hero).x);
      });
    }
    for (const Guest& guest : guests) {
      EXPECT_TRUE(guest.playing());
      EXPECT_GT(places[guest.session.self()].size(), 20U);
      EXPECT_GT(guest.views_checked, seconds * 18);
      EXPECT_EQ(guest.session.stats().decode_errors, 0U);
    }
    EXPECT_EQ(server->stats().malformed_messages, 0U);
  }

  Random random{seed()};
  BotSupport bots = tomb::bots();
  EnetServer listener = listen_enet(any_loopback_port);
  std::vector<std::pair<LogLevel, std::string>> log;
  std::unique_ptr<Server> server;
  Room* room = nullptr;
  std::list<Guest> guests;
  std::map<Tick, WorldState> past;
  std::int64_t ticks = 0;
  bool checks_views = true;  // not in a crowd, whose snapshots defer entities
};

TEST_F(Sockets, PlayersPlayAndChatThroughDelayLossAndDuplicates) {
  open(tomb_level());
  for (const char* name : {"Ada", "Ben", "Cy"}) join(bad_path, {.name = name});
  ASSERT_TRUE(all_play());
  for (const char* text : {"one", "two", "three"}) ASSERT_TRUE(guests.front().session.say(text));
  expect_play(10);
  for (const Guest& guest : guests) {
    std::vector<std::string> heard;
    for (const ChatLine& line : guest.chat) heard.push_back(line.text);
    EXPECT_THAT(heard, testing::ElementsAre("one", "two", "three"));
    EXPECT_GT(guest.session.stats().round_trip, 140ms);
  }
}

TEST_F(Sockets, APlayerGetsItsHeroBackAfterAnOutage) {
  open(tomb_level());
  Guest& guest = join(bad_path, {.name = "Ada"});
  ASSERT_TRUE(all_play());
  const EntityId hero = guest.session.self();
  *guest.link = {.loss = 1};
  ASSERT_TRUE(run_until([&] { return server->connections() == 0; }));
  *guest.link = bad_path;
  ASSERT_TRUE(run_until([&] { return guest.session.stats().resumed > 0; }));
  EXPECT_EQ(guest.session.self(), hero);
  expect_play(2);
}

TEST_F(Sockets, ATokenIsAcceptedThroughARelayOnAnotherPort) {
  const Signer matchmaker(Key{3});
  const Key secret{2};
  open(tomb_level(),
       {.secret = secret, .matchmaker = matchmaker.public_key(), .unix_time_s = [] { return 100; }});
  const ConnectToken token{.expires_unix_s = 160,
                           .player = {9, 1},
                           .server_key = ExchangeKeys::from_secret(secret).public_key,
                           .serial = {1},
                           .room = "main"};
  const Guest& guest = join(bad_path, {.name = "Ada", .token = sign_token(token, matchmaker)});
  ASSERT_NE(guest.hop.address(), listener.address);
  ASSERT_TRUE(all_play()) << guest.session.status().message;
  EXPECT_EQ(guest.session.self(), find_player(room->world(), token.player));

  const Guest& tokenless = join(bad_path, {.name = "Ben"});
  ASSERT_TRUE(run_until([&] { return tokenless.session.status().state == SessionState::Failed; }));
  EXPECT_THAT(tokenless.session.status().message, testing::HasSubstr("token"));
}

TEST_F(Sockets, APathThatDropsDatagramsOver1000BytesCarriesAMapAndPlay) {
  open(heavy_level(1));
  Guest& guest = join(bad_path, {.name = "Ada"});
  guest.hop.max_up_bytes = guest.hop.max_down_bytes = 1000;
  ASSERT_TRUE(all_play());
  EXPECT_GT(guest.session.status().download_total_bytes, 50'000U);
  EXPECT_TRUE(guest.session.stage()->level() == room->stage()->level());
  expect_play(3);
}

TEST_F(Sockets, APathThatTurnsNarrowInACrowdedMatchGoesOnCarryingSnapshots) {
  checks_views = false;
  open(tomb_level("arena", /*peaceful=*/true), {}, /*server_bots=*/250);
  Guest& guest = join({.delay = 20ms}, {.name = "Ada"});
  ASSERT_TRUE(all_play());
  const auto snapshots_in_a_second = [&] {
    const std::uint64_t before = guest.session.stats().snapshots;
    for (int i = 0; i < ticks_per_second; ++i) tick();
    return guest.session.stats().snapshots - before;
  };
  snapshots_in_a_second();
  guest.hop.max_up_bytes = guest.hop.max_down_bytes = 600;
  snapshots_in_a_second();
  EXPECT_GT(guest.hop.too_large, 0);
  for (int second = 0; second < 3; ++second) EXPECT_GE(snapshots_in_a_second(), 29U);
  EXPECT_EQ(guest.session.stats().resumed, 0U);
  EXPECT_EQ(guest.session.stats().decode_errors, 0U);
}

TEST_F(Sockets, APlayerWhosePortIsDroppedForGoodReturnsFromAnother) {
  open(tomb_level());
  Guest& guest = join({}, {.name = "Ada"});
  ASSERT_TRUE(all_play());
  guest.hop.block_present_ports();
  const Time blocked_at = now();
  ASSERT_TRUE(run_until([&] { return guest.session.stats().resumed > 0; }));
  EXPECT_LT(now() - blocked_at, 4s);
  expect_play(2);
}

TEST_F(Sockets, RefusalsAndLeavesAreEachOnePlainLineInTheLog) {
  open(tomb_level(), {.password = "sesame"});
  Guest& leaver = join({}, {.name = "Ada", .password = "sesame"});
  ASSERT_TRUE(all_play());
  const auto expect_one_line = [&](const char* words) {
    for (int i = 0; i < 11 * ticks_per_second; ++i) tick();  // past the next summary of bad packets
    EXPECT_THAT(log, testing::ElementsAre(testing::Pair(LogLevel::Info, testing::HasSubstr(words))));
    log.clear();
  };
  log.clear();
  join({}, {.name = "Ben", .password = "barley"});
  expect_one_line("the password is wrong");
  join({}, {.name = "Cy", .room = "cellar", .password = "sesame"});
  expect_one_line("no room named");
  leaver.session.leave();
  expect_one_line("left");
}

class Capture : public Sockets {
 protected:
  const std::string name = "Nefertari";
  const std::string password = "open sesame";
  const std::string text = "the relic is under the third stair";
};

TEST_F(Capture, OfAJoinAndAChatShowsNoNamePasswordOrText) {
  open(tomb_level(), {.password = password});
  Guest& guest = join({}, {.name = name, .password = password});
  ASSERT_TRUE(all_play());
  ASSERT_TRUE(guest.session.say(text));
  ASSERT_TRUE(run_until([&] { return !guest.chat.empty() && guest.session.leaderboard().own; }));
  EXPECT_EQ(guest.chat[0].name, name);
  EXPECT_EQ(guest.chat[0].text, text);
  for (const std::string& secret : {name, password, text}) EXPECT_FALSE(saw(guest.hop, secret)) << secret;
}

// The control: were the transport to compress or split them, the search above would prove nothing.
TEST_F(Capture, OfTheSameMessagesWithoutEncryptionShowsAllThree) {
  Router hop(listener.address);
  const std::unique_ptr<Transport> client = make_enet_client();
  const PeerId peer = client->connect(hop.address());
  for (; ticks < ticks_per_second; ++ticks) {
    listener.transport->service(now());
    listener.transport->flush();
    hop.service();
    client->service(now());
    if (client->poll()) {
      MessageWriter writer;
      const auto hello = wire::CreateHelloDirect(writer.builder(), protocol_version, "tomb", 1, "main",
                                                 name.c_str(), false, password.c_str());
      client->send(peer, Delivery::Reliable, writer.finish(wire::Type::Hello, hello));
      client->send(peer, Delivery::Reliable,
                   writer.finish(wire::Type::Say, wire::CreateSayDirect(writer.builder(), text.c_str())));
    }
    client->flush();
    hop.service();
  }
  for (const std::string& secret : {name, password, text}) EXPECT_TRUE(saw(hop, secret)) << secret;
}

}  // namespace
}  // namespace mastaba::test
