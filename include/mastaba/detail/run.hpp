#pragma once

#include <vector>

#include "mastaba/detail/scratch.hpp"
#include "mastaba/sim/stage.hpp"

namespace mastaba {

struct Prediction;

// One step in progress. Rules reach it only through an Actor or a Context.
class Run {
 public:
  static constexpr int max_nested_state_changes = 8;
  static constexpr std::size_t max_signals_per_system = 8 * max_entities;

  // With a `prediction`, only what that client predicts acts, and the server's rules are passed over.
  Run(const Stage& on_stage, WorldState& in_world, std::vector<WorldEvent>& events, Scratch& with_scratch,
      const Prediction* prediction = nullptr);

  // Advances the clocks. While the world is paused, only archetypes that ignore the pause act.
  void begin_tick();
  void apply(const WorldCommand& command);
  void run_system(const System& system);
  void end_tick();
  // Delivers signals, removes the destroyed, and takes in the spawned.
  void settle();

  template <class... Arguments>
  void call(const Rule<BasicActor, Arguments...>& rule, EntityId entity, Arguments... arguments);

  // Makes an entity with its first values, which the caller may change before `start`. Returns no entity if
  // the world is full.
  EntityId create(const Archetype& archetype, Vec2 position, EntityId predicting_player = {});
  void start(EntityId entity);
  // Creates and starts an entity for the spawner's owner.
  EntityId spawn(EntityId spawner, const Archetype& archetype, Vec2 position, Side side);
  void destroy(EntityId entity);
  void teleport(EntityId entity, Vec2 place);
  std::uint64_t chance_seed(EntityId entity, std::uint64_t salt) const;

  void change_state(EntityId entity, const State& next);
  void replace_module(EntityId entity, const Module& present, const Module& next);
  void raise(const QueuedSignal& signal);
  void emit(EntityId subject, std::size_t type, const Payload& payload);
  void attach(EntityId child, EntityId parent);
  EntityId part(EntityId whole, const Archetype& archetype) const;
  PlayerId account(EntityId player) const;

  const Stage& stage;
  const Game& game;
  WorldState& world;
  Scratch& scratch;
  PlayTick now;

 private:
  // Whether the rules act on the entity on this side. On the server they always do.
  bool simulates(EntityId entity) const;
  EntityId create_marked(const Archetype& archetype, EntityId player);
  void index_entities();
  void deliver(const QueuedSignal& signal);
  void remove_doomed();

  std::vector<WorldEvent>& events_;
  const Prediction* prediction_;
  bool paused_ = false;
  bool index_is_stale_ = true;  // whether Scratch::acting and Scratch::refs miss a spawn or a removal
  int state_change_depth_ = 0;
};

}  // namespace mastaba
