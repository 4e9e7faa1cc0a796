#include <fmt/core.h>
#include <gtest/gtest.h>
#include <malloc.h>

#include <cstdlib>

#include "server/host/server.hpp"
#include "sim/players.hpp"
#include "tests/e2e/soak/faults.hpp"
#include "tests/e2e/soak/marked_game.hpp"
#include "tests/support/seed.hpp"
#include "tomb/rules/control.hpp"

namespace mastaba::test {
namespace {

constexpr Key soak_server_secret{2};
constexpr std::uint64_t crowd_size = 250;
constexpr std::uint64_t crowd_id = 1;  // the upper half of each extra hero's PlayerId
constexpr Tick remembered_ticks = Tick{15} * ticks_per_second;  // longer than a stall and a delay together
constexpr Tick max_recovery_ticks = Tick{20} * ticks_per_second;
// A download fills the window, and a crowd's events pile on it until a dead peer times out.
constexpr std::size_t max_backlog_bytes = Outbox::window_bytes + std::size_t{40} * 1024;
constexpr std::size_t max_session_bytes = std::size_t{6} << 20;
constexpr std::size_t max_server_bytes = std::size_t{12} << 20;

// Queues are private, so their size is measured as the memory that destroying their owner frees.
template <class Owner>
void expect_smaller_than(std::size_t max_bytes, std::unique_ptr<Owner>& owner, std::string_view what) {
  const auto heap_bytes = [] {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  };
  const std::size_t before = heap_bytes();
  owner.reset();
  const std::size_t bytes = before - std::min(before, heap_bytes());
  if (bytes > max_bytes) throw Broken(fmt::format("{} holds {} bytes", what, bytes));
}

class SoakRun {
 public:
  SoakRun(const MarkedGame& marked, std::uint64_t seed, SoakTally& tally, std::string& log)
      : marked_(marked),
        tally_(tally),
        log_(log),
        harsh_(seed % 10 == 0),
        crowded_(seed % 5 == 2 && marked.game.definition().name == "tomb"),
        random_{seed},
        network_(random_.next()) {
    server_ = std::make_unique<Server>(
        marked.game, marked.bots, transport_,
        [this](LogLevel /*level*/, std::string_view line) { tell(line); },
        Access{.secret = soak_server_secret});

    room_ = &server_->add_room(room_options());
    tick_ = first_tick_ = room_->world().tick();

    const Key server_key = ExchangeKeys::from_secret(soak_server_secret).public_key;
    const auto stages = std::make_shared<StageCache>(marked_.game);
    const int count = harsh_ || crowded_ ? 2 : std::min(random_.between(3, 5), room_->places());
    for (int i = 0; i < count; ++i) {
      clients_.emplace_back(marked,
                            SessionOptions{.name = std::string(1, static_cast<char>('A' + i)),
                                           .spectate = i > 0 && random_.one_in(4),
                                           .predict = i == 0 || random_.one_in(2),
                                           .secret = {1},
                                           .stages = i == 0 ? nullptr : stages},
                            server_key, random_.next(), tally_);
    }
  }

  void run_with_faults() {
    Faults faults({network_, address_, *room_, clients_, std::bind_front(&SoakRun::tell, this)},
                  random_.next(), harsh_);
    for (int i = 0; i < (harsh_ ? 60 : 20) * ticks_per_second; ++i) {
      faults.tick(tick_);
      tick();
    }
    faults.end();
    run(Faults::min_absence_ticks);
    faults.bring_everybody_back();
  }

  void converge() {
    const Tick deadline = tick_ + max_recovery_ticks;
    for (int steady_ticks = 0; steady_ticks <= ticks_per_second; ++steady_ticks) {
      tick();
      for_clients([&](SoakClient& client) {
        if (client.is_in(SessionState::Failed)) client.start(network_, address_);
        client.presses_keys = false;
        const std::string_view lag = client.lag(tick_);
        if (lag.empty()) return;
        if (tick_ > deadline) throw Broken(fmt::format("long after the faults, {}", lag));
        steady_ticks = 0;
      });
    }
  }

  void play_cleanly() {
    for_clients([](SoakClient& client) {
      client.forget_losses();
      client.presses_keys = true;
      client.say();
      client.ask_for_receipt();
    });
    run(ticks_per_second);
    for (SoakClient& client : clients_) client.presses_keys = false;
    run(ticks_per_second + 20);  // standings may be two seconds old

    const WorldState& world = room_->world();
    int players = 0;
    world.each<Player>([&](EntityId /*entity*/, const Player& /*player*/) { ++players; });
    for_clients([&](SoakClient& client) {
      if (const auto lag = client.lag(tick_); !lag.empty())
        throw Broken(fmt::format("on a clean link, {}", lag));
      client.expect_nothing_lost();
      for (const SoakClient& speaker : clients_) {
        if (speaker.spectates() && !client.spectates()) continue;
        if (client.newest_line_from(speaker) != speaker.lines_said) throw Broken("it missed a line of chat");
      }
      const Leaderboard& board = client.session->leaderboard();
      if (board.player_count != players ||
          board.own.value_or(Standing{}).entity != find_player(world, client.id))
        throw Broken("its leaderboard is out of date");
    });
  }

  void leave_all() {
    for (SoakClient& client : clients_) client.session->leave();
    // A connection whose end the server never heard of has to time out.
    for (const Tick deadline = tick_ + max_recovery_ticks; server_->connections() > 0; tick()) {
      if (tick_ > deadline) throw Broken("everybody has left, and the server still has a connection");
    }
    for_clients([&](SoakClient& client) {
      if (room_->all_seats().find(client.id) != nullptr || find_player(room_->world(), client.id))
        throw Broken("it has left, and is still in the room");
      expect_smaller_than(max_session_bytes, client.session, "its session");
    });
    expect_smaller_than(max_server_bytes, server_, "the server");
  }

 private:
  RoomOptions room_options() {
    RoomOptions options{.rotation = marked_.rounds,
                        .endless = random_.one_in(2),
                        .seed = random_.next(),
                        .max_spectators = 32};
    std::ranges::rotate(options.rotation, options.rotation.begin() + random_.between(0, 2));
    options.bots = {.count = random_.between(0, 3),
                    .brain = {.kind = BrainKind::Load, .seed = random_.next()}};
    // The tick's short forms then wrap during the run.
    options.startup.first_tick = (Tick{1} << (random_.one_in(2) ? 16 : 32)) - random_.between(0, 1200);
    return options;
  }

  // More heroes than a snapshot holds. They need no views, and so cost far less than bots.
  void move_crowd() {
    const Game& game = marked_.game;
    if (crowd_epoch_ != room_->epoch()) {
      crowd_epoch_ = room_->epoch();
      for (std::uint64_t i = 0; i < crowd_size; ++i)
        room_->submit(game.command(Join{.id = {crowd_id, i}, .name = PlayerName::of("extra")}));
    }
    room_->world().each<PlayerId>([&](EntityId hero, const PlayerId& id) {
      if (id.high != crowd_id || !random_.one_in(12)) return;
      const tomb::Input input{.stick_x = static_cast<std::int8_t>(random_.between(-15, 15)),
                              .jump_pressed = random_.one_in(2),
                              .whip_pressed = random_.one_in(8)};
      room_->submit({.target = hero, .payload = Payload::of(input)});
    });
  }

  void tell(std::string_view what) { log_ += fmt::format("{:>12} {}\n", tick_, what); }
  void note_sent(const Address& to, Delivery delivery, std::size_t backlog_bytes) {
    if (backlog_bytes > max_backlog_bytes)
      throw Broken(fmt::format("the server has queued {} bytes for {}", backlog_bytes, to.text()));
    if (delivery == Delivery::Reliable) return;

    const WorldState& world = room_->world();
    if (!sent_.contains(world.tick())) sent_.emplace(world.tick(), SentTick{world});
    if (sent_.begin()->first < world.tick() - remembered_ticks) sent_.erase(sent_.begin());
    const std::uint64_t total = server_->stats().deferred_entities;
    // A spectator's old connection may linger beside its new one.
    std::size_t& deferred = sent_.at(world.tick()).deferred[to];
    deferred = std::max(deferred, total - deferred_so_far_);
    deferred_so_far_ = total;
  }

  void tick() {
    ++tick_;
    const Time now{(tick_ - first_tick_) * 1'000'000 / ticks_per_second};
    const std::uint32_t epoch = room_->epoch();
    std::vector<EntityId> heroes;
    for (const SoakClient& client : clients_) heroes.push_back(room_->entity_of(client.id));
    // Now and then there are more events than one message holds.
    for (int left = random_.one_in(500) ? 150 : random_.between(-3, 2); left > 0; --left)
      room_->submit(marked_.game.command(Bell{++bells_}));

    if (crowded_) move_crowd();
    server_->tick(now);
    ++tally_["ticks"];
    tally_["map changes"] += room_->epoch() - epoch;
    if (server_->stats().malformed_messages > 0) throw Broken("the server took a message for malformed");
    if (room_->seats() > clients_.size()) throw Broken("there are more seats than players");
    tell_clients(epoch, heroes);
    for_clients([&](SoakClient& client) { client.update(tick_, now, sent_); });
  }

  // A hero may have come or gone in the tick, so both ends of it count.
  void tell_clients(std::uint32_t epoch, const std::vector<EntityId>& heroes_before) {
    auto before = heroes_before.begin();
    const auto last_sent = sent_.find(tick_);
    const WorldState& world = last_sent == sent_.end() ? room_->world() : last_sent->second.world;
    // The next match may give a player the id that another had in this one.
    const bool is_next_match = last_sent == sent_.end() && room_->epoch() != epoch;
    for_clients([&](SoakClient& client) {
      const EntityId now = is_next_match ? EntityId{} : find_player(world, client.id);
      const auto is_own = [old = *before, now](EntityId entity) {
        return entity && (entity == old || entity == now);
      };
      ++before;
      for (const WorldEvent& event : room_->events())
        client.raised({epoch, {tick_, event}}, is_own(event.owner));
      for (const WorldCommand& command : room_->commands()) {
        if (is_own(command.target)) client.applied(command, tick_);
      }
    });
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) tick();
  }

  void for_clients(const std::function<void(SoakClient&)>& visit) {
    for (SoakClient& client : clients_) {
      try {
        visit(client);
      } catch (const std::exception& error) {
        throw Broken(fmt::format("at tick {}, client {}: {}", tick_, client.name(), error.what()));
      }
    }
  }

  const MarkedGame& marked_;
  SoakTally& tally_;
  std::string& log_;
  bool harsh_;
  bool crowded_;
  std::uint32_t crowd_epoch_ = 0;
  Random random_;
  Tick tick_ = 0;
  Tick first_tick_ = 0;
  int bells_ = 0;
  SimulatedNetwork network_;
  Address address_ = network_.new_address();
  ServerProbe transport_{network_.listen(address_), std::bind_front(&SoakRun::note_sent, this)};
  std::unique_ptr<Server> server_;
  Room* room_ = nullptr;
  std::deque<SoakClient> clients_;
  SentTicks sent_;
  std::uint64_t deferred_so_far_ = 0;
};

// Runs a server and its clients through faults and then through calm, and adds to the tally. Returns nothing
// if all held. Otherwise it says what broke, after the faults and the server's log that led there.
// One seed in ten has 1 s of delay each way, 25% loss and 25% duplicates. In Tomb, one in five has a crowd.
std::string soak(const MarkedGame& marked, std::uint64_t seed, SoakTally& tally) {
  std::string log;
  try {
    SoakRun run(marked, seed, tally, log);
    run.run_with_faults();
    run.converge();
    run.play_cleanly();
    run.leave_all();
    return {};
  } catch (const std::exception& error) {
    return log + "BROKEN: " + error.what();
  }
}

constexpr std::uint64_t default_soak_seeds = 20;

// `absent` is what the tally counts, but this game never has.
void expect_every_seed_to_hold(const MarkedGame& marked, std::string_view absent) {
  const std::uint64_t first = seed();
  const char* chosen = std::getenv("MASTABA_SOAK_SEEDS");
  const std::uint64_t count = chosen != nullptr ? std::stoull(chosen) : default_soak_seeds;
  SoakTally tally;
  for (std::uint64_t next = first; next < first + count; ++next) {
    // Printed first, so that a crash names its seed too.
    fmt::print("seed {}\n", next);
    std::fflush(stdout);
    const std::string failure = soak(marked, next, tally);
    EXPECT_TRUE(failure.empty())
        << failure << "\nTo repeat it: MASTABA_TEST_SEED=" << next
        << " MASTABA_SOAK_SEEDS=1 build/tests/bin/soak_test --gtest_filter='Soak.Every*'";
  }

  // Enough seeds must have met each kind of thing, or the checks had nothing to check.
  tally.erase(absent);
  EXPECT_TRUE(count < default_soak_seeds || tally.size() == 9) << "something was never counted";
  for (const auto& [what, total] : tally) {
    fmt::print("{:>10} {}\n", total, what);
    EXPECT_TRUE(count < default_soak_seeds || total > 0) << what;
  }
}

TEST(Soak, EverySeedHolds) { expect_every_seed_to_hold(marked_tomb(), "matched spawns"); }

TEST(Soak, EverySeedHoldsInDuneball) {
  expect_every_seed_to_hold(marked_duneball(), "snapshots with deferred entities");
}

TEST(Soak, ASeedRepeatsItsRun) {
  const std::uint64_t chosen = seed();
  SoakTally first;
  SoakTally second;
  EXPECT_EQ(soak(marked_tomb(), chosen, first), soak(marked_tomb(), chosen, second));
  EXPECT_TRUE(first == second);
}

}  // namespace
}  // namespace mastaba::test
