#include "tests/e2e/soak/soak.hpp"

#include <fmt/core.h>
#include <malloc.h>

#include "server/host/server.hpp"
#include "sim/players.hpp"
#include "tests/e2e/soak/faults.hpp"
#include "tests/e2e/soak/marked_game.hpp"
#include "tomb/bots/bots.hpp"

namespace mastaba::test {
namespace {

constexpr Key soak_server_secret{2};
constexpr std::uint64_t crowd_size = 250;
constexpr std::uint64_t crowd_id = 1;                           // the upper half of each
constexpr Tick remembered_ticks = Tick{15} * ticks_per_second;  // longer than a stall and a delay together
constexpr Tick max_recovery_ticks = Tick{20} * ticks_per_second;
// A download fills the window, and a crowd's events pile on it until a dead peer times out.
constexpr std::size_t max_backlog_bytes = Outbox::window_bytes + std::size_t{40} * 1024;
constexpr std::size_t max_session_bytes = std::size_t{6} << 20;
constexpr std::size_t max_server_bytes = std::size_t{12} << 20;

// Queues are private, so they are weighed: by the memory that their owner's end sets free.
template <class Owner>
void expect_lighter_than(std::size_t max_bytes, std::unique_ptr<Owner>& owner, std::string_view what) {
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
  SoakRun(std::uint64_t seed, SoakTally& tally, std::string& story);

  void suffer();
  void converge();
  void play_cleanly();
  void disband();

 private:
  RoomOptions room_options();
  void move_crowd();
  void tell(std::string_view what) { story_ += fmt::format("{:>12} {}\n", tick_, what); }
  void note_sent(const Address& to, Delivery delivery, std::size_t backlog_bytes);
  void tick();
  void tell_members(std::uint32_t epoch, const std::vector<EntityId>& heroes_before);
  void run(int ticks);
  void for_members(const std::function<void(Member&)>& visit);

  SoakTally& tally_;
  std::string& story_;
  bool harsh_;
  bool crowded_;
  std::uint32_t crowd_epoch_ = 0;
  Random random_;
  Tick tick_ = 0;
  Tick first_tick_ = 0;
  int bells_ = 0;
  SimulatedNetwork network_;
  Address address_ = network_.new_address();
  BotSupport bots_ = tomb::bots();
  ServerProbe transport_{network_.listen(address_), std::bind_front(&SoakRun::note_sent, this)};
  std::unique_ptr<Server> server_;
  Room* room_ = nullptr;
  std::deque<Member> members_;
  SentTicks sent_;
  std::uint64_t deferred_so_far_ = 0;
};

SoakRun::SoakRun(std::uint64_t seed, SoakTally& tally, std::string& story)
    : tally_(tally),
      story_(story),
      harsh_(seed % 10 == 0),
      crowded_(seed % 5 == 2),
      random_{seed},
      network_(random_.next()) {
  server_ = std::make_unique<Server>(
      marked_game(), bots_, transport_, [this](LogLevel /*level*/, std::string_view line) { tell(line); },
      Access{.secret = soak_server_secret});

  room_ = &server_->add_room(room_options());
  tick_ = first_tick_ = room_->world().tick();

  const Key server_key = ExchangeKeys::from_secret(soak_server_secret).public_key;
  const auto stages = std::make_shared<StageCache>(marked_game());
  const int count = harsh_ || crowded_ ? 2 : random_.between(3, 5);
  for (int i = 0; i < count; ++i) {
    members_.emplace_back(SessionOptions{.name = std::string(1, static_cast<char>('A' + i)),
                                         .spectate = i > 0 && random_.one_in(4),
                                         .predict = i == 0 || random_.one_in(2),
                                         .secret = {1},
                                         .stages = i == 0 ? nullptr : stages},
                          server_key, random_.next(), tally_);
  }
}

RoomOptions SoakRun::room_options() {
  RoomOptions options{.rotation = marked_rounds(), .endless = random_.one_in(2), .seed = random_.next()};
  std::ranges::rotate(options.rotation, options.rotation.begin() + random_.between(0, 2));
  options.bots = {.count = random_.between(0, 3), .brain = {.kind = BrainKind::Load, .seed = random_.next()}};
  // The tick's short forms then wrap during the run.
  options.first_tick = (Tick{1} << (random_.one_in(2) ? 16 : 32)) - random_.between(0, 1200);
  return options;
}

// More heroes than a snapshot holds. They need no views, and so cost far less than bots.
void SoakRun::move_crowd() {
  const Game& game = marked_game();
  if (std::exchange(crowd_epoch_, room_->epoch()) != room_->epoch()) {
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

void SoakRun::note_sent(const Address& to, Delivery delivery, std::size_t backlog_bytes) {
  if (backlog_bytes > max_backlog_bytes)
    throw Broken(fmt::format("the server has queued {} bytes for {}", backlog_bytes, to.text()));
  if (delivery == Delivery::Reliable) return;

  const WorldState& world = room_->world();
  if (!sent_.contains(world.tick())) sent_.emplace(world.tick(), SentTick{world});
  if (sent_.begin()->first < world.tick() - remembered_ticks) sent_.erase(sent_.begin());
  const std::uint64_t total = server_->stats().deferred_entities;
  // A spectator's old connection may linger beside its new one.
  std::size_t& deferred = sent_.at(world.tick()).deferred[to];
  deferred = std::max(deferred, total - std::exchange(deferred_so_far_, total));
}

void SoakRun::for_members(const std::function<void(Member&)>& visit) {
  for (Member& member : members_) {
    try {
      visit(member);
    } catch (const std::exception& error) {
      throw Broken(fmt::format("at tick {}, client {}: {}", tick_, member.name(), error.what()));
    }
  }
}

// A hero may have come or gone in the tick, so both ends of it count.
void SoakRun::tell_members(std::uint32_t epoch, const std::vector<EntityId>& heroes_before) {
  auto before = heroes_before.begin();
  const auto last_sent = sent_.find(tick_);
  const WorldState& world = last_sent == sent_.end() ? room_->world() : last_sent->second.world;
  for_members([&](Member& member) {
    const auto is_own = [old = *before++, now = find_player(world, member.id)](EntityId entity) {
      return entity && (entity == old || entity == now);
    };
    for (const WorldEvent& event : room_->events())
      member.raised({epoch, {tick_, event}}, is_own(event.owner));
    for (const WorldCommand& command : room_->commands()) {
      if (is_own(command.target)) member.applied(command, tick_);
    }
  });
}

void SoakRun::tick() {
  const Time now{(++tick_ - first_tick_) * 1'000'000 / ticks_per_second};
  const std::uint32_t epoch = room_->epoch();
  std::vector<EntityId> heroes;
  for (const Member& member : members_) heroes.push_back(room_->entity_of(member.id));
  // Now and then more than one message holds.
  for (int left = random_.one_in(500) ? 150 : random_.between(-3, 2); left > 0; --left)
    room_->submit(marked_game().command(Bell{++bells_}));

  if (crowded_) move_crowd();
  server_->tick(now);
  ++tally_.ticks;
  tally_.map_changes += room_->epoch() - epoch;
  if (server_->stats().malformed_messages > 0) throw Broken("the server took a message for malformed");
  if (room_->seats() > members_.size()) throw Broken("there are more seats than players");
  tell_members(epoch, heroes);
  for_members([&](Member& member) { member.update(tick_, now, sent_); });
}

void SoakRun::run(int ticks) {
  for (int i = 0; i < ticks; ++i) tick();
}

void SoakRun::suffer() {
  Faults faults({network_, address_, *room_, members_, std::bind_front(&SoakRun::tell, this)}, random_.next(),
                harsh_);
  for (int i = 0; i < (harsh_ ? 60 : 20) * ticks_per_second; ++i) {
    faults.tick(tick_);
    tick();
  }
  faults.end();
  run(Faults::min_absence_ticks);
  faults.bring_everybody_back();
}

void SoakRun::converge() {
  const Tick deadline = tick_ + max_recovery_ticks;
  for (int steady_ticks = 0; steady_ticks <= ticks_per_second; ++steady_ticks) {
    tick();
    for_members([&](Member& member) {
      if (member.is_in(SessionState::Failed)) member.start(network_, address_);
      member.presses_keys = false;
      const std::string_view lag = member.lag(tick_);
      if (lag.empty()) return;
      if (tick_ > deadline) throw Broken(fmt::format("long after the faults, {}", lag));
      steady_ticks = 0;
    });
  }
}

void SoakRun::play_cleanly() {
  for_members([](Member& member) {
    member.forget_losses();
    member.presses_keys = true;
    member.say();
    member.ask_for_receipt();
  });
  run(ticks_per_second);
  for (Member& member : members_) member.presses_keys = false;
  run(ticks_per_second + 20);  // standings may be two seconds old

  const WorldState& world = room_->world();
  int players = 0;
  world.each<Player>([&](EntityId /*entity*/, const Player& /*player*/) { ++players; });
  for_members([&](Member& member) {
    if (const auto lag = member.lag(tick_); !lag.empty())
      throw Broken(fmt::format("on a clean link, {}", lag));
    member.expect_nothing_lost();
    for (const Member& speaker : members_) {
      if (member.newest_line_from(speaker) != speaker.lines_said) throw Broken("it missed a line of chat");
    }
    const Leaderboard& board = member.session->leaderboard();
    if (board.player_count != players ||
        board.own.value_or(Standing{}).entity != find_player(world, member.id))
      throw Broken("its leaderboard is out of date");
  });
}

void SoakRun::disband() {
  for (Member& member : members_) member.session->leave();
  // A connection whose end the server never heard of has to time out.
  for (const Tick deadline = tick_ + max_recovery_ticks; server_->connections() > 0; tick()) {
    if (tick_ > deadline) throw Broken("everybody has left, and the server still has a connection");
  }
  for_members([&](Member& member) {
    if (room_->all_seats().find(member.id) != nullptr || find_player(room_->world(), member.id))
      throw Broken("it has left, and is still in the room");
    expect_lighter_than(max_session_bytes, member.session, "its session");
  });
  expect_lighter_than(max_server_bytes, server_, "the server");
}

}  // namespace

std::string soak(std::uint64_t seed, SoakTally& tally) {
  std::string story;
  try {
    SoakRun run(seed, tally, story);
    run.suffer();
    run.converge();
    run.play_cleanly();
    run.disband();
    return {};
  } catch (const std::exception& error) {
    return story + "BROKEN: " + error.what();
  }
}

}  // namespace mastaba::test
