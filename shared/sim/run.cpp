#include "mastaba/detail/run.hpp"

#include <algorithm>
#include <stdexcept>

#include "mastaba/sim/actor.hpp"
#include "mastaba/sim/lag_compensation.hpp"
#include "mastaba/tools/teams.hpp"
#include "sim/invariant.hpp"
#include "sim/prediction/marks.hpp"
#include "sim/prediction/prediction.hpp"

namespace mastaba {
Run::Run(const Stage& on_stage, WorldState& in_world, std::vector<WorldEvent>& events, Scratch& with_scratch,
         const Prediction* prediction)
    : stage(on_stage),
      game(on_stage.game()),
      world(in_world),
      scratch(with_scratch),
      now(in_world.alive(world_entity) ? in_world.now() : PlayTick{in_world.tick()}),
      events_(events),
      prediction_(prediction) {
  scratch.blackboard.reset();
  scratch.signals.clear();
  scratch.doomed.clear();
  scratch.staged_profile.is_there = false;
  scratch.departed.clear();
}

void Run::begin_tick() {
  auto& clock = world.get<Clock>(world_entity);
  paused_ = clock.paused;
  if (clock.stopped()) ++clock.paused_ticks;
  world.set_tick(world.tick() + 1);
  now = world.now();
  settle();
}

void Run::apply(const WorldCommand& command) {
  if (command.type >= game.commands().types.size() || !world.alive(command.target)) return;
  if (command.type == WorldCommand::input_type) {
    if (!world.has(command.target, game.input_column())) return;
    world.add(command.target, game.input_column(), command.payload.bytes.data());
    if (auto* viewpoint = world.find<Viewpoint>(command.target)) {
      viewpoint->lag_ticks = std::min<std::uint8_t>(command.view_lag_ticks, max_view_lag_ticks);
    }
    return;
  }
  const CommandRule& rule = game.command_rule(command.type);
  if (rule.sender == Sender::Player && !world.has<Player>(command.target)) return;
  if (prediction_ == nullptr) {
    rule.apply({*this, command.target}, command.payload);
  } else if (rule.predict != nullptr) {
    rule.predict({*this, command.target}, command.payload);
  }
  settle();
}

void Run::run_system(const System& system) {
  if (system.predicted != nullptr) system.predicted(Context(*this));
  if (system.server != nullptr && prediction_ == nullptr) system.server(ServerContext(*this));
  settle();
}

void Run::end_tick() {
  // A save holds only the world, so anything left in the scratch would be lost on recovery.
  invariant(scratch.signals.empty() && scratch.doomed.empty(), "no signal or removal outlasts its tick");
  const Description& input = game.input();
  for (std::size_t index = 0; index < world.slots().size(); ++index) {
    if ((world.slots()[index].present & bit_of(game.input_column())) == 0) continue;
    std::byte* held = world.bytes(world.id_at(index), game.input_column());
    for (const Field& field : input.fields) {
      if (field.one_shot) copy_small(held + field.offset, &input.defaults[field.offset], field.size);
    }
  }
}

void Run::settle() {
  if (index_is_stale_) index_entities();
  scratch.refs.forget_positions();
  // A handler may raise more signals, which can move the vector, so this goes by index and copies each.
  for (std::size_t next = 0; next < scratch.signals.size(); ++next) {  // NOLINT(modernize-loop-convert)
    deliver(QueuedSignal(scratch.signals[next]));
  }
  scratch.signals.clear();
  remove_doomed();
  if (index_is_stale_) index_entities();
  scratch.refs.forget_positions();
}

bool Run::simulates(EntityId entity) const {
  return prediction_ == nullptr || prediction_->covers(world, entity);
}

void Run::index_entities() {
  index_is_stale_ = false;
  scratch.acting.clear();
  scratch.refs.clear();
  world.each<Behaviour, Position>(
      [&](EntityId entity, const Behaviour& behaviour, const Position& /*placed*/) {
        // A client holds the others only roughly, and from the past, so its prediction must not see them.
        if (!simulates(entity)) return;
        const Kind& kind = game.kind(behaviour.archetype);
        for (const std::uint8_t ref : kind.refs) scratch.refs.add(ref, entity);
        if (!paused_ || kind.archetype->ignores_pause) scratch.acting.push_back(entity);
      });
}

void Run::emit(EntityId subject, std::size_t type, const Payload& payload) {
  const auto* owner = world.find<Owner>(subject);
  const bool is_for_team = game.events().types[type].audience == Audience::Team;
  events_.push_back(
      {.type = static_cast<std::uint8_t>(type),
       .subject = subject,
       .owner = owner != nullptr ? owner->player : EntityId{},
       .position = world.position(subject),
       .payload = payload,
       .team = static_cast<std::int8_t>(is_for_team ? teams::of(world, subject) : teams::none)});
}

void Run::teleport(EntityId entity, Vec2 place) {
  Actor(*this, entity).move_to(place);
  if (has_column<TeleportCount>(game))
    world.add(entity, TeleportCount{static_cast<std::uint8_t>(teleports_of(world, entity) + 1)});
  auto* past = has_column<PastBoxes>(game) ? world.find<PastBoxes>(entity) : nullptr;
  if (past != nullptr) past->known_ticks = 0;
}

std::uint64_t Run::chance_seed(EntityId entity, std::uint64_t salt) const {
  const auto number_of = [](EntityId id) { return std::uint64_t{id.generation} << 16 | id.index; };
  std::uint64_t identity = number_of(entity);
  // A client knows what it has spawned under another id, but under the same serial number.
  const auto* owner = world.find<Owner>(entity);
  const auto* mark = has_column<SpawnMark>(game) ? world.find<SpawnMark>(entity) : nullptr;
  if (mark != nullptr && owner != nullptr && owner->player != entity)
    identity = (std::uint64_t{mark->serial} + 1) << 32 | number_of(owner->player);
  const std::uint64_t of_entity = Random{identity}.next();
  const std::uint64_t of_tick = Random{of_entity ^ static_cast<std::uint64_t>(now.count)}.next();
  return Random{of_tick ^ salt}.next();
}

void Run::attach(EntityId child, EntityId parent) {
  int depth = 0;
  for (EntityId above = parent; above; above = world.get<Position>(above).parent) {
    ++depth;
    if (above == child || depth > max_parent_depth)
      throw std::logic_error("parents loop, or nest too deeply");
  }
  const Vec2 origin = parent ? world.position(parent) : Vec2{};
  world.get<Position>(child) = {world.position(child) - origin, parent};
}

EntityId Run::part(EntityId whole, const Archetype& archetype) const {
  const auto& listed = archetype_of(world, whole).parts;
  const auto found = std::ranges::find(listed, &archetype);
  if (found == listed.end())
    throw std::logic_error("the entity has no part '" + std::string(archetype.name) + "'");
  return world.get<Parts>(whole).entities.items[found - listed.begin()];
}

const WorldState& detail::world_of(Actor actor) { return actor.run_->world; }

}  // namespace mastaba
