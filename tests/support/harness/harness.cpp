#include "tests/support/harness/harness.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "level/load.hpp"
#include "sim/map/placement.hpp"
#include "tests/support/seed.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {

Level tomb_level(std::string_view name, bool peaceful) {
  Level level = load_level(name, tomb::game().definition().maps);
  if (peaceful) {
    std::erase_if(level.objects,
                  [](const LevelObject& object) { return !same_name(object.traits.class_name, "spawn"); });
  }
  return level;
}

Level with_noise(Level level, int kilobytes, std::uint64_t seed) {
  Random random{seed};
  for (int i = 0; i < kilobytes / 4; ++i) {
    std::string noise;
    while (noise.size() < 4000) noise += static_cast<char>(random.between('a', 'z'));
    level.traits.properties.push_back({"noise" + std::to_string(i), noise});
  }
  return level;
}

Round round_on(Level level, const std::map<std::string, std::int64_t>& tuning, const Game* variant) {
  const Game& game = variant != nullptr ? *variant : tomb::game();
  Tuning tuned(game);
  for (const auto& [name, value] : tuning) {
    const auto key = std::ranges::find(game.tuning_keys(), name, &Field::name);
    EXPECT_TRUE(key != game.tuning_keys().end() && tuned.set(*key, value)) << name;
  }
  auto stage = std::make_shared<const Stage>(game, std::move(level), tuned);
  return {stage, choose_mode(*stage, "")};
}

RoomOptions endless_room(Level level) { return {.rotation = {round_on(std::move(level))}, .endless = true}; }

std::string difference(const WorldState& got, const WorldState& expected, EntityId entity) {
  if (!got.alive(entity)) return fmt::format("entity {} is missing", entity.index);
  const WorldState::Slot& slot = got.slots()[entity.index];
  if (slot != expected.slots()[entity.index])
    return fmt::format("entity {} has other components", entity.index);
  for (const int column : ColumnsIn{slot.present}) {
    const Description& type = got.game().components().types[column];
    if (!type.equal(got.bytes(entity, column), expected.bytes(entity, column))) {
      return fmt::format("entity {} has another {} at tick {}", entity.index, type.name, expected.tick());
    }
  }
  return {};
}

std::string difference(const WorldState& got, const WorldState& expected) {
  std::string found;
  expected.each<>([&](EntityId entity) {
    if (found.empty()) found = difference(got, expected, entity);
  });
  if (found.empty() && got.entity_count() != expected.entity_count()) return "there are too many entities";
  return found;
}

Harness::Harness(RoomOptions room, const LinkConditions& link, Access admits)
    : seed(test::seed()),
      access(std::move(admits)),
      network(seed, link),
      address(network.new_address()),
      options_(std::move(room)),
      bots_(tomb::bots()) {
  options_.seed = options_.bots.brain.seed = seed;
  restart_server();
}

void Harness::restart_server() {
  server.reset();
  transport_.reset();
  transport_ = network.listen(address);
  past_.clear();
  if (start_server) {
    server = start_server(*transport_);
    return;
  }
  server = std::make_shared<Server>(
      options_.rotation.at(0).stage->game(), bots_, *transport_,
      [this](LogLevel /*level*/, std::string_view line) { log.emplace_back(line); }, access);
  RoomOptions room = options_;
  if (prepare_room) prepare_room(room);
  server->add_room(std::move(room));
}

Client& Harness::join(SessionOptions options, const Game* game) {
  Client& client = clients.emplace_back();
  if (options.name.empty()) options.name = fmt::format("Guest {}", clients.size());
  // The name alone decides who a player is, so runs repeat.
  const std::string& owner =
      second_windows.contains(options.name) ? second_windows.at(options.name) : options.name;
  options.secret = {1};
  std::copy_n(owner.begin(), std::min(owner.size(), options.secret.size() - 1), options.secret.begin() + 1);
  client.spectates = options.spectate;
  client.address = network.new_address();
  if (shared_ip) client.address = {shared_ip->ip, static_cast<std::uint16_t>(1024 + clients.size())};
  client.transport = std::make_unique<Tap>(network.client(client.address), identity_of(options));
  client.session = std::make_unique<ClientSession>(game != nullptr ? *game : tomb::game(), *client.transport,
                                                   address, options);
  return client;
}

void Harness::let_play(Client& client, BrainKind kind) {
  const std::shared_ptr<Brain> brain = bots_.make_brain({.kind = kind, .seed = seed + clients.size()});
  client.input = [&client, brain] {
    return brain->think({client->stage(), client->world(), client->self()});
  };
}

void Harness::tick() {
  ++ticks_;
  const Time now{ticks_ * 1'000'000 / ticks_per_second};
  const std::uint32_t epoch = server->room("main") != nullptr ? room().epoch() : 0;
  tick_server(now);
  if (const Room* main = server->room("main")) {
    for (const WorldEvent& event : main->events()) events.push_back({world().tick(), event});
    if (keep_past && main->epoch() == epoch) past_.insert_or_assign(world().tick(), world());
  }
  if (past_.size() > std::size_t{5} * ticks_per_second) past_.erase(past_.begin());

  for (Client& client : clients) {
    if (client.frame_ticks == 0 || ticks_ % client.frame_ticks != 0) continue;
    client.transport->network_time = now;
    client.now = Time{std::llround(static_cast<double>(now.count()) * client.clock_rate)};
    client->update(client.now, client.input);
    client->take_events(client.events);
    if (check_views) check_view(client);
  }
}

void Harness::check_view(Client& client) {
  const WorldState& got = client->received_world();
  if (!client.playing() || &got.game() != &options_.rotation[0].stage->game() || !past_.contains(got.tick()))
    return;
  if (client.checked_tick == got.tick()) return;
  client.checked_tick = got.tick();
  ViewIndex views(got.game());
  views.rebuild(world_at(got.tick()), client->stage().get());
  WorldState expected(got.game());
  views.fill({client->self(), client->focus(), client.spectates}, expected);
  const std::string found = difference(got, expected);
  EXPECT_EQ(found, "");
  check_views = found.empty();
  ++views_checked;
}

void Harness::run(int ticks) {
  for (int i = 0; i < ticks; ++i) tick();
}

bool Harness::run_until(const std::function<bool()>& done, int max_seconds) {
  for (int i = 0; i < max_seconds * ticks_per_second && !done(); ++i) tick();
  return done();
}

bool Harness::all_play(int max_seconds) {
  return run_until([&] { return std::ranges::all_of(clients, &Client::playing); }, max_seconds);
}

}  // namespace mastaba::test
