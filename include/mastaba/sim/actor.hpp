#pragma once

#include <optional>
#include <type_traits>

#include "mastaba/detail/run.hpp"
#include "mastaba/sim/random.hpp"

// All that a rule can reach: an entity through an Actor, and the world through a Context. Both are small
// handles, passed by value and good for one step.

namespace mastaba {

// A client has no server-only component, and none of another team. A predicted rule that names one of those
// does not compile.
template <class Component, Side Where>
concept ReachableFrom =
    Where == Side::Server || sees<Component> == Sees::Everyone || sees<Component> == Sees::Owner;

namespace detail {

// For the engine's own tools, which read only what a client has.
const WorldState& world_of(Actor actor);

}  // namespace detail

template <Side Where>
class BasicActor {
 public:
  BasicActor(Run& run, EntityId entity) : run_(&run), id_(entity) {}
  // NOLINTNEXTLINE(google-explicit-constructor): the server may call predicted rules.
  operator Actor() const
    requires(Where == Side::Server)
  {
    return {*run_, id_};
  }

  EntityId id() const { return id_; }
  BasicContext<Where> world() const { return BasicContext<Where>(*run_); }
  PlayTick now() const { return run_->now; }
  template <class Section>
  const Section& tuning() const {
    return run_->stage.tuning().template section<Section>();
  }

  template <ReachableFrom<Where> T>
  bool has() const {
    return run_->world.has<T>(id_);
  }
  template <ReachableFrom<Where> T>
  [[gnu::always_inline]] T& get() const {
    return run_->world.get<T>(id_);
  }
  template <ReachableFrom<Where> T>
  T* find() const {
    return run_->world.find<T>(id_);
  }
  template <ReachableFrom<Where> T>
  T& add(const T& value) const {
    return run_->world.add(id_, value);
  }
  template <ReachableFrom<Where> T>
  void remove() const {
    run_->world.remove<T>(id_);
  }
  template <ReachableFrom<Where> T>
  bool enabled() const {
    return run_->world.enabled<T>(id_);
  }
  template <ReachableFrom<Where> T>
  void enable() const {
    run_->world.set_enabled<T>(id_, true);
  }
  template <ReachableFrom<Where> T>
  void disable() const {
    run_->world.set_enabled<T>(id_, false);
  }
  // The value that its archetype and the tuning gave it.
  template <ReachableFrom<Where> T>
  const T& first_value() const {
    return run_->stage.tuning().template first_value<T>(archetype());
  }

  // These three are in the level's pixels, whether or not the entity has a parent.
  Vec2 position() const { return run_->world.position(id_); }
  [[gnu::always_inline]] Box box() const { return run_->world.box(id_); }
  void move_to(Vec2 place) const { get<Position>().local += place - position(); }
  // Moves it so that clients show a jump, however short, and lag compensation forgets where it was.
  void teleport(Vec2 place) const { run_->teleport(id_, place); }
  // An attached entity follows its parent. Neither attaching nor detaching moves it.
  void attach_to(EntityId parent) const { run_->attach(id_, parent); }
  void detach() const { run_->attach(id_, {}); }
  BasicActor part(const Archetype& kind) const { return {*run_, run_->part(id_, kind)}; }

  const Archetype& archetype() const { return archetype_of(run_->world, id_); }
  const State& state() const { return state_of(run_->world, id_); }
  bool in(const State& wanted) const { return &state() == &wanted; }
  // Zero in the tick in which the state was entered.
  std::int64_t ticks_in_state() const { return now() - get<Behaviour>().since; }
  // Runs the present state's exit, then the next one's enter, at once.
  void change_state(const State& next) const { run_->change_state(id_, next); }

  // A channel is a struct in which an entity's rules pass values to each other within one tick. Every entity
  // has every channel, and each tick starts it at its defaults.
  template <class Channel>
  Channel& access() const {
    return run_->scratch.blackboard.access<Channel>(id_);
  }
  // Does nothing when `present` is not in the pipeline.
  void replace_module(const Module& present, const Module& next) const {
    run_->replace_module(id_, present, next);
  }

  // Its services and its active state hear the signal when the running system ends, in the order raised.
  template <class Signal>
  void raise(const Signal& signal) const {
    static_assert(std::is_trivially_copyable_v<Signal> && sizeof(Signal) <= QueuedSignal::capacity);
    QueuedSignal queued{id_, &signal_tag<Signal>};
    std::memcpy(queued.bytes.data(), &signal, sizeof signal);
    run_->raise(queued);
  }
  // Sends an event about this entity to the clients in the event's audience.
  template <class Event>
  void emit(const Event& happened) const {
    run_->emit(id_, run_->game.events().index.of<Event>(), Payload::of(happened));
  }

  // Makes an entity that belongs to this one's player, whose client predicts it at once. Its archetype's
  // timeline is Owner or Everyone. Returns nothing when the world is full, and on any other client.
  std::optional<BasicActor> spawn(const Archetype& kind, Vec2 place) const {
    const EntityId made = run_->spawn(id_, kind, place, Where);
    return made ? std::optional(BasicActor(*run_, made)) : std::nullopt;
  }
  // The entity and its parts are removed when the running system ends. A client removes only what it
  // predicts, and never a player.
  void destroy() const { run_->destroy(id_); }
  // Random numbers that follow from this entity, this tick and the salt, so that a client draws the same as
  // the server. A cheat can foresee them.
  Random chance(std::uint64_t salt = 0) const { return {run_->chance_seed(id_, salt)}; }

  // A player's account is the same for all the seats of one person, such as two windows on one machine. Count
  // votes by it, and keep it out of whatever clients are sent.
  PlayerId account() const
    requires(Where == Side::Server)
  {
    return run_->account(id_);
  }

  // For the engine's own rules. A game cannot rely on Run.
  Run& run() const
    requires(Where == Side::Server)
  {
    return *run_;
  }

 private:
  friend const WorldState& detail::world_of(Actor actor);

  Run* run_;
  EntityId id_;
};

template <Side Where>
class BasicContext {
 public:
  using Entity = BasicActor<Where>;

  explicit BasicContext(Run& run) : run_(&run) {}
  // NOLINTNEXTLINE(google-explicit-constructor): the server may call predicted rules.
  operator Context() const
    requires(Where == Side::Server)
  {
    return Context(*run_);
  }

  PlayTick now() const { return run_->now; }
  // Unlike now, it advances during a pause.
  Tick tick() const { return run_->world.tick(); }
  const Level& level() const { return run_->stage.level(); }
  const Terrain& terrain() const { return run_->stage.terrain(); }
  const Setup& setup() const { return run_->world.get<Setup>(world_entity); }
  template <class Section>
  const Section& tuning() const {
    return run_->stage.tuning().template section<Section>();
  }

  const Tuning& whole_tuning() const { return run_->stage.tuning(); }

  bool alive(EntityId entity) const { return run_->world.alive(entity); }
  Entity operator[](EntityId entity) const { return {*run_, entity}; }

  // Calls visit(actor, components...) for each acting entity that has them all enabled, by rising index.
  template <ReachableFrom<Where>... Components, class Visit>
  void each(Visit visit) const {
    WorldState& state = run_->world;
    const ComponentMask wanted = (bit_of(state.column<Components>()) | ... | 0);
    for (const EntityId entity : run_->scratch.acting) {
      const WorldState::Slot& slot = state.slots()[entity.index];
      if ((slot.present & ~slot.disabled & wanted) != wanted) continue;
      visit(Entity(*run_, entity),
            *reinterpret_cast<Components*>(state.bytes(entity, state.column<Components>()))...);
    }
  }

  // These four look entities up by a ref of their archetype. They find a new entity once the system that
  // spawned it has ended.
  std::span<const EntityId> all(const Ref& ref) const { return run_->scratch.refs.all(run_->game, ref); }
  std::optional<Entity> first(const Ref& ref) const {
    const auto found = all(ref);
    return found.empty() ? std::nullopt : std::optional((*this)[found.front()]);
  }
  // Those whose boxes overlap or touch the region. Good until the next search for the same ref.
  std::span<const EntityId> near(const Ref& ref, const Box& region) const {
    return run_->scratch.refs.near(run_->world, ref, region);
  }
  // The one with its centre nearest to `point` and within range, of those for which accept(actor) holds.
  template <class Accept>
  std::optional<Entity> nearest(const Ref& ref, Vec2 point, Fixed range, Accept accept) const {
    const SpatialGrid* grid = run_->scratch.refs.grid(run_->world, ref);
    if (grid == nullptr) return std::nullopt;
    std::pair best{raw_length_squared({range, 0}) + 1, EntityId{}};
    grid->visit(Box::around(point, {range, range}), [&](const SpatialGrid::Item& item) {
      const std::pair candidate{raw_length_squared(item.box.centre() - point), item.entity};
      if (candidate < best && accept((*this)[item.entity])) best = candidate;
    });
    return best.second ? std::optional((*this)[best.second]) : std::nullopt;
  }

  Random& random() const
    requires(Where == Side::Server)
  {
    return run_->world.get<Random>(world_entity);
  }
  Progress& progress() const
    requires(Where == Side::Server)
  {
    return run_->world.get<Progress>(world_entity);
  }
  // Takes effect at the next tick.
  void set_paused(bool paused) const
    requires(Where == Side::Server)
  {
    run_->world.get<Clock>(world_entity).paused = paused;
  }
  // Returns nothing when the world is full, which Progress::refused_spawns counts.
  std::optional<Entity> spawn(const Archetype& archetype, Vec2 position) const
    requires(Where == Side::Server)
  {
    const EntityId entity = run_->create(archetype, position);
    if (!entity) return std::nullopt;
    run_->start(entity);
    return (*this)[entity];
  }

 private:
  friend void run_control(Context world);
  friend void run_behaviour(Context world);

  Run* run_;
};

// Two systems for a game's list. The first runs each entity's modules, all in one go. The second updates each
// entity's services, then its active state.
void run_control(Context world);
void run_behaviour(Context world);

template <class... Arguments>
void Run::call(const Rule<BasicActor, Arguments...>& rule, EntityId entity, Arguments... arguments) {
  if (rule.predicted != nullptr) rule.predicted({*this, entity}, arguments...);
  if (rule.server != nullptr && prediction_ == nullptr) rule.server({*this, entity}, arguments...);
}

}  // namespace mastaba
