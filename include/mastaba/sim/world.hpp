#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "mastaba/detail/column.hpp"
#include "mastaba/detail/type_index.hpp"
#include "mastaba/sim/components.hpp"

namespace mastaba {

class Game;

// One bit for each of the game's components, by its position in the game's list.
using ComponentMask = std::uint64_t;

constexpr ComponentMask bit_of(std::size_t column) { return ComponentMask{1} << column; }

constexpr std::size_t max_entities = 32768;
constexpr int max_parent_depth = 4;

// All the state of a game. A value: copy it, compare it, hash it. The Game must outlive it.
class WorldState {
 public:
  struct Slot {
    ComponentMask present = 0;
    ComponentMask disabled = 0;
    std::uint16_t generation = 0;
    bool alive = false;

    friend bool operator==(const Slot&, const Slot&) = default;
  };

  // Makes a world without any entity. To get one that can be played, call create_world.
  explicit WorldState(const Game& game);

  const Game& game() const { return *game_; }
  Tick tick() const { return tick_; }
  void set_tick(Tick tick) { tick_ = tick; }
  PlayTick now() const { return {tick_ - get<Clock>(world_entity).paused_ticks}; }

  // Takes the lowest free slot, so the id follows from the state alone. Returns no entity if all are taken.
  EntityId create();
  void destroy(EntityId entity);
  bool alive(EntityId entity) const {
    return entity.index < slots_.size() && slots_[entity.index].alive &&
           slots_[entity.index].generation == entity.generation;
  }
  std::size_t entity_count() const { return entity_count_; }

  template <class T>
  [[gnu::always_inline]] std::size_t column() const {
    return index_->of<T>();
  }
  template <class T>
  bool has(EntityId entity) const {
    return has(entity, column<T>());
  }
  // Null when the entity is gone or lacks the component.
  template <class T>
  [[gnu::always_inline]] const T* find(EntityId entity) const {
    const std::size_t at = column<T>();
    return has(entity, at) ? reinterpret_cast<const T*>(bytes(entity, at)) : nullptr;
  }
  template <class T>
  [[gnu::always_inline]] T* find(EntityId entity) {
    return const_cast<T*>(std::as_const(*this).find<T>(entity));
  }
  // Throws where find gives null.
  template <class T>
  [[gnu::always_inline]] const T& get(EntityId entity) const {
    const std::size_t at = column<T>();
    if (!has(entity, at)) [[unlikely]]
      refuse_missing(entity, at);
    return *reinterpret_cast<const T*>(bytes(entity, at));
  }
  template <class T>
  [[gnu::always_inline]] T& get(EntityId entity) {
    return const_cast<T&>(std::as_const(*this).get<T>(entity));
  }
  template <class T>
  T& add(EntityId entity, const T& value = {}) {
    return *reinterpret_cast<T*>(add(entity, column<T>(), reinterpret_cast<const std::byte*>(&value)));
  }
  template <class T>
  void remove(EntityId entity) {
    remove(entity, column<T>());
  }
  // A disabled component keeps its data, and systems pass it by.
  template <class T>
  bool enabled(EntityId entity) const {
    return has<T>(entity) && (slots_[entity.index].disabled & bit_of(column<T>())) == 0;
  }
  template <class T>
  void set_enabled(EntityId entity, bool enabled) {
    set_enabled(entity, column<T>(), enabled);
  }

  // Calls visit(id, components...) for each entity that has them all, disabled or not, by rising index.
  template <class... Components, class Visit>
  void each(Visit visit) const {
    const ComponentMask wanted = (bit_of(column<Components>()) | ... | 0);
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      if (!slots_[index].alive || (slots_[index].present & wanted) != wanted) continue;
      const EntityId entity = id_at(index);
      visit(entity, *reinterpret_cast<const Components*>(bytes(entity, column<Components>()))...);
    }
  }

  // In level pixels, through the entity's parents. Without a Body, the box has no size.
  [[gnu::always_inline]] Vec2 position(EntityId entity) const {
    const auto& own = get<Position>(entity);
    return own.parent ? position_under_parents(own) : own.local;
  }
  [[gnu::always_inline]] Box box(EntityId entity) const {
    const auto* body = find<Body>(entity);
    return Box::standing_at(position(entity), body != nullptr ? body->size : Vec2{});
  }

  // The rest serves code that goes by descriptions: hashing, snapshots, saves and JSON.
  std::span<const Slot> slots() const { return slots_; }
  EntityId id_at(std::size_t index) const {
    return {static_cast<std::uint16_t>(index), slots_[index].generation};
  }
  // Makes an entity without components under exactly this id, in place of any other in its slot. To set the
  // generation of a free slot, restore an entity there and then destroy it.
  void restore(EntityId entity);
  // Forgets every entity and generation, and keeps the memory.
  void clear();
  [[gnu::always_inline]] bool has(EntityId entity, std::size_t column) const {
    return entity.index < slots_.size() && slots_[entity.index].generation == entity.generation &&
           (slots_[entity.index].present & bit_of(column)) != 0;
  }
  [[gnu::always_inline]] std::byte* bytes(EntityId entity, std::size_t column) {
    return columns_[column].at(entity.index);
  }
  [[gnu::always_inline]] const std::byte* bytes(EntityId entity, std::size_t column) const {
    return columns_[column].at(entity.index);
  }
  std::byte* add(EntityId entity, std::size_t column, const std::byte* value);
  void remove(EntityId entity, std::size_t column);
  void set_enabled(EntityId entity, std::size_t column, bool enabled);

  // A hint that starts to load those components of one slot into the processor's caches.
  void prefetch(std::size_t index, ComponentMask columns = ~ComponentMask{0}) const;

  // Equal worlds have the same hash, on every compiler and processor.
  std::uint64_t hash() const;
  bool operator==(const WorldState& other) const;

 private:
  Vec2 position_under_parents(const Position& own) const;
  [[noreturn]] void refuse_missing(EntityId entity, std::size_t column) const;

  const Game* game_;
  const TypeIndex* index_;
  Tick tick_ = 0;
  std::vector<Slot> slots_;
  std::vector<Column> columns_;
  // Both follow from the slots.
  std::size_t entity_count_ = 0;
  std::size_t no_free_slot_below_ = 0;
};

}  // namespace mastaba
