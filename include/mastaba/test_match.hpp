#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "mastaba/bots.hpp"
#include "mastaba/sim/actor.hpp"

// A match for a game's tests, under any test framework or none: see docs/testing-a-game.md.

namespace mastaba::test_match {

// A simulated connection. The numbers mean what the programs' --lag, --jitter and --loss mean.
struct TestLink {
  double lag_ms = 0;        // of the round trip, up to 2,000
  double jitter_ms = 0;     // up to this much more, at random
  double loss_percent = 0;  // in each direction
};

struct TestOptions {
  std::string map = {};   // a built-in map's name or a file's path; by default the game's own default
  std::string mode = {};  // by default the map's
  std::uint64_t seed = 1;
  bool endless = false;
  // By the keys of a tuning file, as in {{"rules.winning_points", 3}}. An enum's value goes by its name.
  std::map<std::string, std::variant<bool, std::int64_t, double, std::string>> tuning = {};
  std::string tuning_toml = {};  // the text of a tuning file, for other keys
  Skill bot_skill = Skill::Normal;
  // With a link, a real server and real clients play on a simulated network.
  std::optional<TestLink> link = {};
};

// The message starts with the seed.
class TestError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct LoggedEvent {
  Tick tick = 0;
  WorldEvent event;
};

template <class Event>
struct TestEvent {
  Tick tick = 0;  // the server's, when it raised the event or when the client was told
  EntityId subject;
  EntityId owner;
  Vec2 position;
  Event value;
};

template <class Event>
std::vector<TestEvent<Event>> events_of_type(const Game& game, std::span<const LoggedEvent> log) {
  const std::size_t type = game.events().index.of<Event>();
  std::vector<TestEvent<Event>> found;
  for (const LoggedEvent& logged : log) {
    const WorldEvent& event = logged.event;
    if (event.type != type) continue;
    found.push_back({logged.tick, event.subject, event.owner, event.position, event.payload.as<Event>()});
  }
  return found;
}

struct TestChatLine {
  std::string name;  // "server" for a notice
  std::string text;
  bool team = false;

  friend bool operator==(const TestChatLine&, const TestChatLine&) = default;
};

// Totals since the player joined, but for the round trip.
struct TestFigures {
  std::uint64_t frames = 0;  // 60 to a second
  std::uint64_t snapshots = 0;
  std::uint64_t lost_snapshots = 0;
  std::uint64_t corrections = 0;  // snapshots that put the own entity elsewhere than predicted
  std::uint64_t decode_errors = 0;
  std::uint64_t reconnects = 0;      // new connections that got the entity back
  std::uint64_t matched_spawns = 0;  // predicted ones that the server made too
  std::uint64_t rejected_spawns = 0;
  std::uint64_t snaps = 0;     // frames in which an entity was drawn over 8 px from where its velocity led
  std::uint64_t up_bytes = 0;  // both count UDP payload
  std::uint64_t down_bytes = 0;
  double round_trip_ms = 0;  // the client's estimate
};

// What one player's client knows. Its worlds are good until the next tick, and are empty while it loads a
// map.
class TestClient {
 public:
  virtual ~TestClient() = default;

  // False while it reconnects or loads a map, and after it has left.
  virtual bool playing() const = 0;
  // The newest snapshot.
  virtual const WorldState& received_world() const = 0;
  // The same, with what the client predicts brought forward to its last input.
  virtual const WorldState& world() const = 0;
  // What its last frame showed.
  virtual const WorldState& drawn_world() const = 0;

  // The events that it has predicted or been sent, oldest first.
  template <class Event>
  std::vector<TestEvent<Event>> events() const {
    return events_of_type<Event>(world().game(), all_events());
  }
  virtual std::span<const LoggedEvent> all_events() const = 0;
  virtual const std::vector<TestChatLine>& chat() const = 0;
  virtual TestFigures figures() const = 0;
};

class MatchDriver;

// A player of a TestMatch, good for as long as that match. It stands wherever an EntityId is wanted.
class TestPlayer {
 public:
  // Its present entity, which is another in each match. None after it has left.
  EntityId entity() const;
  // NOLINTNEXTLINE(google-explicit-constructor): so that world.position(ada) reads well.
  operator EntityId() const { return entity(); }

 private:
  friend MatchDriver;
  TestPlayer(MatchDriver& match, std::size_t index) : match_(&match), index_(index) {}

  MatchDriver* match_;
  std::size_t index_;
};

// The same options and the same calls give the same match. Misuse throws TestError. So does a rule, a brain
// or an edit that throws, or a client that fails; that ends the match, and its worlds must not be read again.
class TestMatch {
 public:
  static constexpr Tick default_wait_ticks = Tick{30} * ticks_per_second;

  // The game must outlive it.
  TestMatch(const Game& game, const BotSupport& bots, const TestOptions& options = {});
  TestMatch(const TestMatch&) = delete;
  TestMatch& operator=(const TestMatch&) = delete;
  ~TestMatch();

  // These four run ticks until they have taken effect: one without a link, and several round trips with one.
  TestPlayer join(std::string_view name);
  void leave(TestPlayer player);
  // Adds bots of the server's own, and returns their entities in this match.
  std::vector<EntityId> add_bots(int count);
  // Begins a new match with the same players. Without a map, it has the map and the mode of the present one.
  void next_match(std::string_view map = {}, std::string_view mode = {});

  // The input holds until the next, but each one-shot field counts once. Without a link, it applies in the
  // next tick. With one, the client samples it when its next input is due, which is most often the next
  // frame.
  template <class Input>
  void input(TestPlayer player, const Input& value) {
    give_input(player, description_of<Input>(), Payload::of(value));
  }
  // Sends one of the game's Sender::Player commands, together with the player's next input.
  template <class Command>
  void command(TestPlayer player, const Command& value) {
    give_command(player, description_of<Command>(), Payload::of(value));
  }
  // Applies a Sender::Server command, such as SetPaused, in the next tick.
  template <class Command>
  void server_command(const Command& value, EntityId target = world_entity) {
    give_server_command(target, description_of<Command>(), Payload::of(value));
  }
  // A brain plays for the player until it is given an input. The default is the game's own.
  void let_play(TestPlayer player, std::unique_ptr<Brain> brain = nullptr);
  // Changes the server's world at once, as a rule would. What it emits goes out with the next tick.
  void edit(const std::function<void(ServerContext)>& change);

  // A tick steps the server, and then gives each client one frame.
  void run(Tick ticks);
  // Runs until `done` holds, and returns the ticks that it took. Throws TestError past the limit.
  Tick run_until(const std::function<bool()>& done, Tick max_ticks = default_wait_ticks);

  // The server's.
  const WorldState& world() const;
  const Stage& stage() const;
  // Those that the rules have raised, oldest first.
  template <class Event>
  std::vector<TestEvent<Event>> events() const {
    return events_of_type<Event>(world().game(), all_events());
  }
  std::span<const LoggedEvent> all_events() const;
  // Forgets the events so far, and the clients' events and chat.
  void clear_events();
  std::uint64_t seed() const;

  // The rest needs TestOptions::link.
  const TestClient& client(TestPlayer player) const;
  void say(TestPlayer player, std::string_view text, bool to_team = false);
  // Changes the link of every player, and of those who join later.
  void set_link(const TestLink& link);
  void set_link(TestPlayer player, const TestLink& link);
  // Nothing passes for so many of the ticks to come. The client stops playing after a second of silence.
  // After ten, its connection is lost, and it has to make a new one.
  void cut_link(TestPlayer player, Tick ticks);

 private:
  void give_input(TestPlayer player, const Description& type, const Payload& value);
  void give_command(TestPlayer player, const Description& type, const Payload& value);
  void give_server_command(EntityId target, const Description& type, const Payload& value);

  std::unique_ptr<MatchDriver> driver_;
};

}  // namespace mastaba::test_match

namespace mastaba {

using test_match::TestClient;
using test_match::TestError;
using test_match::TestLink;
using test_match::TestMatch;
using test_match::TestOptions;
using test_match::TestPlayer;

}  // namespace mastaba
