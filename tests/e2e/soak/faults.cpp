#include "tests/e2e/soak/faults.hpp"

#include <fmt/core.h>

#include "tests/e2e/soak/marked_game.hpp"
#include "tomb/rules/commands/commands.hpp"

namespace mastaba::test {
namespace {

using std::chrono::milliseconds;

constexpr LinkConditions harsh_link{
    .delay = milliseconds{1000}, .jitter = milliseconds{100}, .loss = 0.25, .duplication = 0.25};

// Faults are likelier just after a start or a repair, so that they strike each step of a handshake.
constexpr Tick shaky_ticks = 40;

std::string link_text(const LinkConditions& link) {
  return fmt::format("delay {} ms, jitter {} ms, loss {}, duplication {}, reordering {}",
                     link.delay.count() / 1000, link.jitter.count() / 1000, link.loss, link.duplication,
                     link.reordering);
}

}  // namespace

Faults::Faults(Scene scene, std::uint64_t seed, bool harsh)
    : scene_(std::move(scene)), random_{seed}, harsh_(harsh) {
  const LinkConditions link = harsh ? harsh_link : random_link();
  scene_.network.set_conditions(link);
  scene_.tell("the network has " + link_text(link));
  const Tick now = scene_.room.world().tick();
  for (Member& member : scene_.members)
    start_at(now + (random_.one_in(3) ? random_.between(0, 400) : 0), member);
}

LinkConditions Faults::random_link() {
  const int scale = random_.one_in(4) ? 3 : 1;
  return {.delay = milliseconds{random_.between(0, 80 * scale)},
          .jitter = milliseconds{random_.between(0, 40 * scale)},
          .loss = random_.between(0, 12 * scale) / 100.0,
          .duplication = random_.between(0, 10 * scale) / 100.0,
          .reordering = random_.between(0, 10 * scale) / 100.0};
}

// On both sides of the client's patience, of the snapshots in flight, and of the transport's timeout.
Tick Faults::random_outage_ticks() { return random_.between(5, random_.one_in(4) ? 720 : 120); }

void Faults::start_at(Tick tick, Member& member) {
  away_.insert(&member);
  mended_at_[&member] = tick;
  starts_.emplace(tick, [this, &member] {
    away_.erase(&member);
    member.start(scene_.network, scene_.server);
    scene_.tell(fmt::format("{} starts at {}", member.name(), member.address.text()));
  });
}

void Faults::strike(Member& member, Tick tick) {
  SimulatedNetwork& network = scene_.network;
  const Tick outage_ticks = random_outage_ticks();
  mended_at_[&member] = tick + outage_ticks;
  const auto direction = static_cast<SimulatedNetwork::Direction>(random_.between(0, 2));
  const std::string_view way = std::array{"outgoing", "incoming", "both ways"}[static_cast<int>(direction)];
  const auto tell = [&](std::string_view what) {
    scene_.tell(fmt::format("{} {} for {} ticks", member.name(), what, outage_ticks));
  };
  switch (random_.between(harsh_ ? 3 : 0, 7)) {
    case 0:
    case 1:
    case 2: {
      const LinkConditions link = random_.one_in(2) ? LinkConditions{.loss = 1} : random_link();
      network.set_conditions(member.address, direction, link);
      repairs_.emplace(tick + outage_ticks,
                       [&network, host = member.address] { network.reset_conditions(host); });
      return tell(fmt::format("has {} ({})", link_text(link), way));
    }
    case 3:
    case 4:
      network.partition(member.address, scene_.server);
      repairs_.emplace(tick + outage_ticks,
                       [this, host = member.address] { scene_.network.heal(host, scene_.server); });
      return tell("is cut off");
    case 5:
      member.stalled_until = tick + outage_ticks;
      return tell("stalls");
    case 6:
      member.crash();
      start_at(tick + min_absence_ticks + outage_ticks, member);
      return tell("crashes");
    default:
      member.session->leave();
      repairs_.emplace(tick + outage_ticks, [&member] { member.crash(); });
      start_at(tick + min_absence_ticks + outage_ticks, member);
      return tell("leaves");
  }
}

void Faults::tick(Tick tick) {
  run_due(repairs_, tick);
  run_due(starts_, tick);

  const int spacing = harsh_ ? 6 : 1;
  for (Member& member : scene_.members) {
    if (away_.contains(&member)) continue;
    const bool shaky = tick >= mended_at_[&member] && tick < mended_at_[&member] + shaky_ticks;
    if (member.is_in(SessionState::Failed)) {
      start_at(tick + min_absence_ticks, member);
    } else if (random_.one_in((shaky ? 60 : 300) * spacing)) {
      strike(member, tick);
    }
    if (random_.one_in(90)) member.say();
    if (random_.one_in(20)) member.ask_for_receipt();
  }

  const Game& game = marked_game();
  if (random_.one_in(400 * spacing)) scene_.room.submit(game.command(EndLevel{}));
  if (random_.one_in(900)) {
    scene_.room.submit(game.command(SetPaused{true}));
    repairs_.emplace(tick + random_.between(1, 120),
                     [this, &game] { scene_.room.submit(game.command(SetPaused{false})); });
  }
}

void Faults::run_due(Agenda& agenda, Tick tick) {
  while (!agenda.empty() && agenda.begin()->first <= tick) agenda.extract(agenda.begin()).mapped()();
}

void Faults::end() {
  scene_.tell("the faults end");
  scene_.network.set_conditions({.delay = milliseconds{10}});
  for (Member& member : scene_.members) member.stalled_until = 0;
  run_due(repairs_, max_tick);
}

}  // namespace mastaba::test
