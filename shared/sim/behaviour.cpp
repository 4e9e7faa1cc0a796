// State machines, signals and the control pipeline.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "mastaba/sim/actor.hpp"

namespace mastaba {

void Run::change_state(EntityId entity, const State& next) {
  auto& behaviour = world.get<Behaviour>(entity);
  const Kind& kind = game.kind(behaviour.archetype);
  const auto& states = kind.archetype->states;
  const auto found = std::ranges::find(states, &next);
  if (found == states.end()) {
    throw std::logic_error(fmt::format("'{}' has no state '{}'", kind.archetype->name, next.name));
  }
  ++state_change_depth_;
  if (state_change_depth_ > max_nested_state_changes) {
    throw std::logic_error(
        fmt::format("'{}' changes state endlessly at '{}'", kind.archetype->name, next.name));
  }
  call(game.state(behaviour.state).exit, entity);
  behaviour.state = kind.states[found - states.begin()];
  behaviour.since = now;
  call(next.enter, entity);
  --state_change_depth_;
}

void Run::raise(const QueuedSignal& signal) {
  if (scratch.signals.size() == max_signals_per_system)
    throw std::logic_error("handlers raise signals endlessly");
  scratch.signals.push_back(signal);
}

void Run::deliver(const QueuedSignal& signal) {
  const EntityId entity = signal.target;
  if (!world.alive(entity) || !simulates(entity)) return;
  for (const Service* service : archetype_of(world, entity).services) {
    for (const Handler& handler : service->handlers) {
      if (handler.signal == signal.tag) call(handler.run, entity, signal.bytes.data());
    }
  }
  const State& active = state_of(world, entity);
  for (const Handler& handler : active.handlers) {
    if (handler.signal != signal.tag || &state_of(world, entity) != &active) continue;
    call(handler.run, entity, signal.bytes.data());
  }
}

void Run::replace_module(EntityId entity, const Module& present, const Module& next) {
  std::ranges::replace(world.get<Pipeline>(entity).modules, game.id_of(present), game.id_of(next));
}

void run_control(Context world) {
  Run& run = *world.run_;
  world.each<Pipeline>([&](Actor self, const Pipeline& pipeline) {
    for (const ModuleId module : pipeline.modules) run.call(run.game.module(module).run, self.id());
  });
}

void run_behaviour(Context world) {
  Run& run = *world.run_;
  world.each<Behaviour>([&](Actor self, const Behaviour& behaviour) {
    for (const Service* service : run.game.archetype(behaviour.archetype).services) {
      run.call(service->update, self.id());
    }
    run.call(run.game.state(behaviour.state).update, self.id());
  });
}

}  // namespace mastaba
