#pragma once

#include <fmt/core.h>

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "server/room/room.hpp"
#include "tests/e2e/soak/marked_game.hpp"
#include "tests/e2e/soak/soak_client.hpp"

namespace mastaba::test {

using std::chrono::milliseconds;

constexpr LinkConditions harsh_link{
    .delay = milliseconds{1000}, .jitter = milliseconds{100}, .loss = 0.25, .duplication = 0.25};

// Faults are likelier just after a start or a repair, so that they strike each step of a handshake.
constexpr Tick shaky_ticks = 40;

inline std::string link_text(const LinkConditions& link) {
  return fmt::format("delay {} ms, jitter {} ms, loss {}, duplication {}, reordering {}",
                     link.delay.count() / 1000, link.jitter.count() / 1000, link.loss, link.duplication,
                     link.reordering);
}

// All that goes wrong in a run, from its seed.
class Faults {
 public:
  // A client stays away until its old datagrams are gone, since an old Hello would replace the new session.
  static constexpr int min_absence_ticks = 80;

  struct Scene {
    SimulatedNetwork& network;
    Address server;
    Room& room;
    std::deque<SoakClient>& clients;
    std::function<void(std::string_view)> tell;
  };

  // A harsh link stays as it is, and has its other faults further apart.
  Faults(Scene scene, std::uint64_t seed, bool harsh)
      : scene_(std::move(scene)), random_{seed}, harsh_(harsh) {
    const LinkConditions link = harsh ? harsh_link : random_link();
    scene_.network.set_conditions(link);
    scene_.tell("the network has " + link_text(link));
    const Tick now = scene_.room.world().tick();
    for (SoakClient& client : scene_.clients)
      start_at(now + (random_.one_in(3) ? random_.between(0, 400) : 0), client);
  }

  void tick(Tick tick) {
    run_due(repairs_, tick);
    run_due(starts_, tick);

    const int spacing = harsh_ ? 6 : 1;
    for (SoakClient& client : scene_.clients) {
      if (away_.contains(&client)) continue;
      const bool shaky = tick >= mended_at_[&client] && tick < mended_at_[&client] + shaky_ticks;
      if (client.is_in(SessionState::Failed)) {
        start_at(tick + min_absence_ticks, client);
      } else if (random_.one_in((shaky ? 60 : 300) * spacing)) {
        strike(client, tick);
      }
      if (random_.one_in(90)) client.say();
      if (random_.one_in(20)) client.ask_for_receipt();
    }

    const Game& game = scene_.room.world().game();
    if (random_.one_in(400 * spacing)) scene_.room.submit(game.command(EndLevel{}));
    if (random_.one_in(900)) {
      scene_.room.submit(game.command(SetPaused{true}));
      repairs_.emplace(tick + random_.between(1, 120),
                       [this, &game] { scene_.room.submit(game.command(SetPaused{false})); });
    }
  }

  // Mends every link.
  void end() {
    scene_.tell("the faults end");
    scene_.network.set_conditions({.delay = milliseconds{10}});
    for (SoakClient& client : scene_.clients) client.stalled_until = 0;
    run_due(repairs_, max_tick);
  }

  void bring_everybody_back() { run_due(starts_, max_tick); }

 private:
  using Agenda = std::multimap<Tick, std::function<void()>>;

  static void run_due(Agenda& agenda, Tick tick) {
    while (!agenda.empty() && agenda.begin()->first <= tick) agenda.extract(agenda.begin()).mapped()();
  }

  LinkConditions random_link() {
    const int scale = random_.one_in(4) ? 3 : 1;
    return {.delay = milliseconds{random_.between(0, 80 * scale)},
            .jitter = milliseconds{random_.between(0, 40 * scale)},
            .loss = random_.between(0, 12 * scale) / 100.0,
            .duplication = random_.between(0, 10 * scale) / 100.0,
            .reordering = random_.between(0, 10 * scale) / 100.0};
  }

  // Outages are both shorter and longer than each timeout, and than the limit on snapshots in flight.
  Tick random_outage_ticks() { return random_.between(5, random_.one_in(4) ? 720 : 120); }
  void strike(SoakClient& client, Tick tick) {
    SimulatedNetwork& network = scene_.network;
    const Tick outage_ticks = random_outage_ticks();
    mended_at_[&client] = tick + outage_ticks;
    const auto direction = static_cast<SimulatedNetwork::Direction>(random_.between(0, 2));
    const std::string_view way = std::array{"outgoing", "incoming", "both ways"}[static_cast<int>(direction)];
    const auto tell = [&](std::string_view what) {
      scene_.tell(fmt::format("{} {} for {} ticks", client.name(), what, outage_ticks));
    };
    switch (random_.between(harsh_ ? 3 : 0, 7)) {
      case 0:
      case 1:
      case 2: {
        const LinkConditions link = random_.one_in(2) ? LinkConditions{.loss = 1} : random_link();
        network.set_conditions(client.address, direction, link);
        repairs_.emplace(tick + outage_ticks,
                         [&network, host = client.address] { network.reset_conditions(host); });
        tell(fmt::format("has {} ({})", link_text(link), way));
        break;
      }
      case 3:
      case 4:
        network.partition(client.address, scene_.server);
        repairs_.emplace(tick + outage_ticks,
                         [this, host = client.address] { scene_.network.heal(host, scene_.server); });
        tell("is cut off");
        break;
      case 5:
        client.stalled_until = tick + outage_ticks;
        tell("stalls");
        break;
      case 6:
        client.crash();
        start_at(tick + min_absence_ticks + outage_ticks, client);
        tell("crashes");
        break;
      default:
        client.session->leave();
        repairs_.emplace(tick + outage_ticks, [&client] { client.crash(); });
        start_at(tick + min_absence_ticks + outage_ticks, client);
        tell("leaves");
    }
  }

  void start_at(Tick tick, SoakClient& client) {
    away_.insert(&client);
    mended_at_[&client] = tick;
    starts_.emplace(tick, [this, &client] {
      away_.erase(&client);
      client.start(scene_.network, scene_.server);
      scene_.tell(fmt::format("{} starts at {}", client.name(), client.address.text()));
    });
  }

  Scene scene_;
  Random random_;
  bool harsh_;
  Agenda repairs_;
  Agenda starts_;
  std::set<const SoakClient*> away_;
  std::map<const SoakClient*, Tick> mended_at_;
};

}  // namespace mastaba::test
