#include "tomb/tests/bots/trial.hpp"

#include <stdexcept>

#include "sim/players.hpp"
#include "tests/support/seed.hpp"

namespace tomb::test {

std::vector<BrainOptions> players(const std::vector<Skill>& skills) {
  Random seeds{mastaba::test::seed()};
  std::vector<BrainOptions> brains;
  for (const Skill skill : skills) brains.push_back({.skill = skill, .seed = seeds.next()});
  return brains;
}

Trial::Trial(std::shared_ptr<const Stage> stage, Setup setup, const std::vector<BrainOptions>& brains)
    : setup_(setup), seed_(brains.at(0).seed) {
  const BotSupport support = bots();
  for (const BrainOptions& options : brains) brains_.push_back(support.make_brain(options));
  change_stage(std::move(stage));
}

Trial::Trial(std::shared_ptr<const Stage> stage, Skill skill)
    : Trial(std::move(stage), {.mode = raid_mode}, players({skill})) {}

void Trial::change_stage(std::shared_ptr<const Stage> stage) {
  stage_ = std::move(stage);
  world = create_world(*stage_, setup_, seed_);
  past_.clear();
  heroes_.clear();
  std::vector<WorldCommand> joins;
  for (std::uint64_t bot = 0; bot < brains_.size(); ++bot)
    joins.push_back(game().command(Join{.id = {1, bot}}));
  step(*stage_, world, joins, events_, scratch_);
  for (std::uint64_t bot = 0; bot < brains_.size(); ++bot) heroes_.push_back(find_player(world, {1, bot}));
}

EntityId Trial::add_person() {
  const PlayerId id{2, 1};
  const WorldCommand join = game().command(Join{.id = id});
  step(*stage_, world, {&join, 1}, events_, scratch_);
  return find_player(world, id);
}

void Trial::run(int ticks) {
  for (; ticks > 0 && !world.get<Progress>(world_entity).over; --ticks) step_once();
}

bool Trial::wins_within(int ticks) {
  run(ticks);
  return world.get<Progress>(world_entity).outcome == Outcome::Won;
}

void Trial::step_once() {
  if (lag_ticks > 0) past_.push_back(world);
  if (past_.size() > lag_ticks + 1) past_.pop_front();
  views_.rebuild(world);
  std::vector<WorldCommand> inputs;
  for (std::size_t bot = 0; bot < brains_.size(); ++bot) {
    views_.fill(Viewer::of(heroes_[bot]), view_);
    if (lag_ticks > 0) show_the_past(heroes_[bot]);
    inputs.push_back({.target = heroes_[bot],
                      .view_lag_ticks = static_cast<std::uint8_t>(lag_ticks),
                      .payload = brains_[bot]->think({stage_, view_, heroes_[bot]})});
    if (!game().input().valid(inputs.back().payload.bytes.data()))
      throw std::logic_error("input out of range");
    for (WorldCommand& command : brains_[bot]->commands({stage_, view_, heroes_[bot]})) {
      command.target = heroes_[bot];
      inputs.push_back(command);
    }
  }
  step(*stage_, world, inputs, events_, scratch_);
  for (const EntityId id : heroes_) states_seen.insert(state_of(world, id).name);
}

void Trial::show_the_past(EntityId viewer) {
  const WorldState& then = past_.front();
  for (const Sighting& sighting : views_.visible(Viewer::of(viewer))) {
    if (sighting.detail == Detail::Exact || sighting.entity == world_entity) continue;
    if (then.alive(sighting.entity)) {
      view_.get<Position>(sighting.entity) = {then.position(sighting.entity)};
      view_.get<Behaviour>(sighting.entity) = then.get<Behaviour>(sighting.entity);
    } else {
      view_.destroy(sighting.entity);
    }
  }
}

}  // namespace tomb::test
