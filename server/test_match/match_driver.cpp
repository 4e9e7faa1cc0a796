#include "server/test_match/match_driver.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/test_match/direct_host.hpp"
#include "server/test_match/rounds.hpp"
#include "sim/players.hpp"

namespace mastaba::test_match {
namespace {

// The message of what the work throws, if it does.
std::optional<std::string> thrown_by(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  } catch (...) {
    return "an exception of an unknown type";
  }
}

// A snapshot cannot carry a field that is out of its range, so clients would see another world.
void require_fields_in_range(const WorldState& world) {
  world.each([&](EntityId entity) {
    for (const int column : ColumnsIn{world.slots()[entity.index].present})
      world.game().components().types[column].require_valid(world.bytes(entity, column));
  });
}

}  // namespace

MatchDriver::MatchDriver(const Game& of_game, BotSupport bots, const TestOptions& options)
    : game(of_game),
      seed(options.seed),
      bots_(std::move(bots)),
      skill_(options.bot_skill),
      brain_seeds_{~options.seed} {  // the room's own bots draw theirs from the plain seed
  refuse_if_thrown([&] {
    RoomOptions room_options{
        .rotation = {load_round(game, options.map, options.mode, tuning_for(game, options))},
        .endless = options.endless,
        .seed = seed,
        .bots = {.brain = {.skill = skill_, .seed = seed}}};
    if (!options.link) {
      host_ = std::make_unique<DirectHost>(std::move(room_options), bots_);
      return;
    }
    auto linked = std::make_unique<LinkedHost>(std::move(room_options), bots_, *options.link);
    linked_ = linked.get();
    host_ = std::move(linked);
  });
}

void MatchDriver::refuse(std::string_view cause) const {
  throw TestError(fmt::format("seed {}, tick {}: {}", seed, tick_, cause));
}

void MatchDriver::refuse_if_thrown(const std::function<void()>& work) const {
  const std::optional<std::string> cause = thrown_by(work);
  if (cause) refuse(*cause);
}

void MatchDriver::require_alive() const {
  if (failure_) refuse("the match has already failed: " + *failure_);
}

void MatchDriver::require_between_ticks() const {
  require_alive();
  if (is_in_game_code_) refuse("an edit, a rule or a brain cannot run or edit the match");
}

void MatchDriver::fail_if_thrown(const std::function<void()>& work) {
  require_between_ticks();
  is_in_game_code_ = true;
  failure_ = thrown_by(work);
  is_in_game_code_ = false;
  if (failure_) refuse(*failure_);
}

Room& MatchDriver::room() {
  require_alive();
  return host_->room();
}

LinkedHost& MatchDriver::linked_host() {
  require_alive();
  if (linked_ == nullptr)
    refuse("this needs clients: set TestOptions::link, to TestLink{} for a perfect one");
  return *linked_;
}

Participant& MatchDriver::participant(TestPlayer player) {
  require_alive();
  if (player.match_ != this) refuse("that player belongs to another TestMatch");
  return participants_[player.index_];
}

Participant& MatchDriver::present_participant(TestPlayer player) {
  Participant& found = participant(player);
  if (found.has_left) refuse(fmt::format("{:?} has left the match", found.name));
  return found;
}

EntityId MatchDriver::entity_of(TestPlayer player) {
  const Participant& found = participant(player);
  return found.has_left ? EntityId{} : room().entity_of(found.id);
}

void MatchDriver::tick() {
  fail_if_thrown([&] {
    ++tick_;
    host_->tick();
    events.add(tick_, room().events());
  });
}

Tick MatchDriver::run_until(const std::function<bool()>& done, Tick max_ticks, std::string_view awaited) {
  require_between_ticks();
  Tick ticks = 0;
  for (; !done(); ++ticks) {
    if (ticks >= max_ticks) refuse(fmt::format("{} did not happen within {} ticks", awaited, max_ticks));
    tick();
  }
  return ticks;
}

TestPlayer MatchDriver::join(std::string_view name) {
  require_between_ticks();
  if (name.empty()) refuse("a player needs a name");
  const auto has_the_name = [&](const Participant& other) { return !other.has_left && other.name == name; };
  if (std::ranges::any_of(participants_, has_the_name)) refuse(fmt::format("{:?} has already joined", name));
  if (!room().has_place_for({})) refuse(fmt::format("the room is full, with {} players", room().seats()));

  participants_.push_back({std::string(name), Controller(game)});
  Participant& player = participants_.back();
  fail_if_thrown([&] { host_->connect(player); });
  run_until([&] { return host_->is_playing(player); }, max_wait_ticks,
            fmt::format("the joining of {:?}", name));
  return {*this, participants_.size() - 1};
}

void MatchDriver::leave(Participant& player) {
  fail_if_thrown([&] { host_->disconnect(player); });
  player.has_left = true;
  const auto is_gone = [&] {
    return room().all_seats().find(player.id) == nullptr && !find_player(room().world(), player.id);
  };
  run_until(is_gone, max_wait_ticks, fmt::format("the leaving of {:?}", player.name));
}

std::vector<EntityId> MatchDriver::add_bots(int count) {
  RoomOptions options = room().options();
  const int first = options.bots.count;
  if (count < 1 || count > max_bots - first)
    refuse(fmt::format("cannot add {} bots: add at least 1, and at most {} in all", count, max_bots));
  options.bots.count += count;
  fail_if_thrown([&] { room().reconfigure(options); });
  tick();
  std::vector<EntityId> added;
  for (int bot = first; bot < first + count; ++bot)
    added.push_back(find_player(room().world(), BotTeam::id_of(bot)));
  return added;
}

void MatchDriver::next_match(std::string_view map, std::string_view mode) {
  Round round{room().stage(), room().mode()};
  refuse_if_thrown([&] {
    if (!map.empty()) {
      round = load_round(game, map, mode, round.stage->tuning());
    } else if (!mode.empty()) {
      round = round_in_mode(round.stage, mode);
    }
  });
  fail_if_thrown([&] { host_->play(round); });
  tick();
  const auto is_ready = [&](const Participant& player) {
    return player.has_left || host_->is_playing(player);
  };
  run_until([&] { return std::ranges::all_of(participants_, is_ready); }, max_wait_ticks,
            "everyone's joining of the next match");
}

void MatchDriver::edit(const std::function<void(ServerContext)>& change) {
  const auto apply = [&](WorldState& world, std::vector<WorldEvent>& emitted) {
    Scratch scratch(game);
    Run run(*room().stage(), world, emitted, scratch);
    run.settle();  // so that refs find the entities
    change(ServerContext(run));
    run.settle();
    require_fields_in_range(world);
  };
  fail_if_thrown([&] { room().edit(apply); });
}

void MatchDriver::clear_events() {
  events.clear();
  if (linked_ == nullptr) return;
  for (const Participant& player : participants_) linked_->client(player).clear_events();
}

std::unique_ptr<Brain> MatchDriver::make_brain() {
  std::unique_ptr<Brain> brain;
  refuse_if_thrown([&] { brain = bots_.make_brain({.skill = skill_, .seed = brain_seeds_.next()}); });
  return brain;
}

}  // namespace mastaba::test_match
