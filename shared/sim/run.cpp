#include "mastaba/detail/run.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "mastaba/sim/actor.hpp"
#include "sim/invariant.hpp"

namespace mastaba {
namespace {

std::size_t entities_in(const Archetype& archetype) {
  std::size_t count = 1;
  for (const Archetype* part : archetype.parts) count += entities_in(*part);
  return count;
}

}  // namespace

Run::Run(const Stage& on_stage, WorldState& in_world, std::vector<WorldEvent>& events, Scratch& with_scratch,
         EntityId predicted_player)
    : stage(on_stage),
      game(on_stage.game()),
      world(in_world),
      scratch(with_scratch),
      now(in_world.alive(world_entity) ? in_world.now() : PlayTick{in_world.tick()}),
      events_(events),
      predicted_player_(predicted_player) {
  scratch.blackboard.reset();
  scratch.signals.clear();
  scratch.doomed.clear();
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
  if (predicted_player_ || (rule.sender == Sender::Player && !world.has<Player>(command.target))) return;
  rule.apply({*this, command.target}, command.payload);
  settle();
}

void Run::run_system(const System& system) {
  if (system.predicted != nullptr) system.predicted(Context(*this));
  if (system.server != nullptr && !predicted_player_) system.server(ServerContext(*this));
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

bool Run::predicts(EntityId entity) const {
  const auto* owner = world.find<Owner>(entity);
  return owner != nullptr ? owner->player == predicted_player_ : archetype_of(world, entity).predicted;
}

void Run::index_entities() {
  index_is_stale_ = false;
  scratch.acting.clear();
  scratch.refs.clear();
  world.each<Behaviour, Position>(
      [&](EntityId entity, const Behaviour& behaviour, const Position& /*placed*/) {
        // A client holds the others only roughly, and from the past, so its prediction must not see them.
        if (predicted_player_ && !predicts(entity)) return;
        const Kind& kind = game.kind(behaviour.archetype);
        for (const std::uint8_t ref : kind.refs) scratch.refs.add(ref, entity);
        if (!paused_ || kind.archetype->ignores_pause) scratch.acting.push_back(entity);
      });
}

EntityId Run::create(const Archetype& archetype, Vec2 position) {
  if (world.entity_count() + entities_in(archetype) > max_entities) {
    auto& refused = world.get<Progress>(world_entity).refused_spawns;
    refused = saturate<std::int32_t>(refused + std::int64_t{1});
    return {};
  }
  index_is_stale_ = true;
  const Kind& kind = game.kind(game.id_of(archetype));
  const EntityId entity = world.create();
  invariant(static_cast<bool>(entity), "a world below its limit has a free slot");
  for (ComponentMask left = kind.present; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    world.add(entity, column, stage.tuning().first_value(kind, column));
    world.set_enabled(entity, column, (kind.disabled & bit_of(column)) == 0);
  }
  world.get<Position>(entity).local = position;
  for (const Archetype* part_archetype : archetype.parts) {
    const EntityId made = create(*part_archetype, {});
    world.get<Position>(made).parent = entity;
    world.get<Parts>(entity).entities.push(made);
  }
  return entity;
}

void Run::start(EntityId entity) {
  if (const auto* parts = world.find<Parts>(entity)) {
    for (const EntityId made : parts->entities) {
      if (const auto* owner = world.find<Owner>(entity)) world.add(made, *owner);
      start(made);
    }
  }
  const Archetype& archetype = archetype_of(world, entity);
  if (!archetype.states.empty()) change_state(entity, *archetype.states.front());
  Actor(*this, entity).raise(Spawned{});
}

void Run::remove_doomed() {
  std::vector<EntityId>& doomed = scratch.doomed;
  if (doomed.empty()) return;
  for (std::size_t next = 0; next < doomed.size(); ++next) {
    const auto* parts = world.find<Parts>(doomed[next]);
    if (parts != nullptr) doomed.insert(doomed.end(), parts->entities.begin(), parts->entities.end());
  }
  std::ranges::sort(doomed);
  world.each<Position>([&](EntityId entity, const Position& position) {
    if (position.parent && std::ranges::binary_search(doomed, position.parent)) attach(entity, {});
  });
  for (const EntityId entity : doomed) world.destroy(entity);
  doomed.clear();
  index_is_stale_ = true;
}

void Run::emit(EntityId subject, std::size_t type, const Payload& payload) {
  const auto* owner = world.find<Owner>(subject);
  events_.push_back({.type = static_cast<std::uint8_t>(type),
                     .subject = subject,
                     .owner = owner != nullptr ? owner->player : EntityId{},
                     .position = world.position(subject),
                     .payload = payload});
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

}  // namespace mastaba
