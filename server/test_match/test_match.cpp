#include "mastaba/test_match.hpp"

#include <fmt/format.h>

#include "server/test_match/match_driver.hpp"

namespace mastaba::test_match {
namespace {

WorldCommand checked_command(const MatchDriver& match, const Description& type, const Payload& value,
                             Sender sender) {
  const std::optional<std::size_t> number = match.game.commands().find(type.name);
  if (!number) match.refuse(fmt::format("'{}' is not among the game's commands", type.name));
  const WorldCommand command{.type = static_cast<std::uint8_t>(*number), .payload = value};
  match.refuse_if_thrown([&] { require_command(match.game, command, sender); });
  return command;
}

void require_tick_count(const MatchDriver& match, Tick ticks) {
  if (ticks < 0) match.refuse(fmt::format("a number of ticks cannot be negative, as {} is", ticks));
}

}  // namespace

EntityId TestPlayer::entity() const { return match_->entity_of(*this); }

TestMatch::TestMatch(const Game& game, const BotSupport& bots, const TestOptions& options)
    : driver_(std::make_unique<MatchDriver>(game, bots, options)) {}

TestMatch::~TestMatch() = default;

TestPlayer TestMatch::join(std::string_view name) { return driver_->join(name); }
void TestMatch::leave(TestPlayer player) { driver_->leave(driver_->present_participant(player)); }
std::vector<EntityId> TestMatch::add_bots(int count) { return driver_->add_bots(count); }
void TestMatch::next_match(std::string_view map, std::string_view mode) { driver_->next_match(map, mode); }

void TestMatch::give_input(TestPlayer player, const Description& type, const Payload& value) {
  const Description& wanted = driver_->game.input();
  if (type.name != wanted.name)
    driver_->refuse(fmt::format("the game's input is '{}', not '{}'", wanted.name, type.name));
  driver_->refuse_if_thrown([&] { wanted.require_valid(value.bytes.data()); });
  driver_->present_participant(player).controller.hold(value);
}

void TestMatch::give_command(TestPlayer player, const Description& type, const Payload& value) {
  const WorldCommand checked = checked_command(*driver_, type, value, Sender::Player);
  Controller& controller = driver_->present_participant(player).controller;
  driver_->refuse_if_thrown([&] { controller.queue(checked); });
}

void TestMatch::give_server_command(EntityId target, const Description& type, const Payload& value) {
  WorldCommand checked = checked_command(*driver_, type, value, Sender::Server);
  if (!world().alive(target))
    driver_->refuse(fmt::format("the target of '{}' is not in the world", type.name));
  checked.target = target;
  driver_->room().submit(checked);
}

void TestMatch::let_play(TestPlayer player, std::unique_ptr<Brain> brain) {
  driver_->present_participant(player).controller.hand_over(brain ? std::move(brain) : driver_->make_brain());
}

void TestMatch::edit(const std::function<void(ServerContext)>& change) { driver_->edit(change); }

void TestMatch::run(Tick ticks) {
  require_tick_count(*driver_, ticks);
  for (Tick tick = 0; tick < ticks; ++tick) driver_->tick();
}

Tick TestMatch::run_until(const std::function<bool()>& done, Tick max_ticks) {
  require_tick_count(*driver_, max_ticks);
  return driver_->run_until(done, max_ticks, "what run_until waits for");
}

const WorldState& TestMatch::world() const { return driver_->room().world(); }
const Stage& TestMatch::stage() const { return *driver_->room().stage(); }
std::span<const LoggedEvent> TestMatch::all_events() const { return driver_->events.all(); }
void TestMatch::clear_events() { driver_->clear_events(); }
std::uint64_t TestMatch::seed() const { return driver_->seed; }

const TestClient& TestMatch::client(TestPlayer player) const {
  return driver_->linked_host().client(driver_->participant(player));
}

void TestMatch::say(TestPlayer player, std::string_view text, bool to_team) {
  const Participant& speaker = driver_->present_participant(player);
  const bool was_sent = driver_->linked_host().client(speaker).session().say(text, to_team);
  if (!was_sent) driver_->refuse(fmt::format("{:?} cannot chat while it reconnects or loads", speaker.name));
}

void TestMatch::set_link(const TestLink& link) {
  LinkedHost& host = driver_->linked_host();
  driver_->refuse_if_thrown([&] { host.set_link(link); });
}

void TestMatch::set_link(TestPlayer player, const TestLink& link) {
  LinkedHost& host = driver_->linked_host();
  const Participant& whose = driver_->present_participant(player);
  driver_->refuse_if_thrown([&] { host.set_link(whose, link); });
}

void TestMatch::cut_link(TestPlayer player, Tick ticks) {
  require_tick_count(*driver_, ticks);
  driver_->linked_host().cut_link(driver_->present_participant(player), ticks);
}

}  // namespace mastaba::test_match
