#include "record/migration/world_restorer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "mastaba/sim/step.hpp"
#include "record/migration/field_losses.hpp"
#include "record/migration/parts_migration.hpp"

namespace mastaba {
namespace {

class WorldRestorer {
 public:
  WorldRestorer(const RecordedStage& recorded, const StoredWorld& stored, Scope scope, WorldState& world,
                Losses* losses)
      : recorded_(recorded),
        names_(recorded.names()),
        game_(world.game()),
        stored_(stored),
        entities_(names_, stored),
        scope_(scope),
        world_(world),
        losses_(losses),
        field_losses_(names_.recorded().components.size()),
        pipeline_column_(names_.recorded_column(world.column<Pipeline>())) {
    if (losses == nullptr) return;
    // Lost states and modules are reported by restore_state and restore_pipeline.
    const ComponentMask special = bit_of(world.column<Behaviour>()) | bit_of(world.column<Pipeline>());
    for (std::size_t column = 0; column < field_losses_.size(); ++column) {
      const RecordedNames::OwnColumn* own = names_.own_column(column);
      if (own == nullptr || (special & bit_of(own->column)) != 0) continue;
      field_losses_[column].emplace(names_.recorded().components[column],
                                    game_.components().types[own->column]);
    }
  }

  void restore() {
    for (std::size_t index = 0; index < stored_.slots().size(); ++index) {
      const EntityId entity{static_cast<std::uint16_t>(index), stored_.slots()[index].generation};
      if (!entity) continue;
      world_.restore(entity);
      if (entities_.kind_of(entity) == RecordedEntities::unknown_kind) {
        world_.destroy(entity);
      } else if (const Kind* kind = own_kind_of(entity)) {
        restore_entity(entity, *kind);
      } else {
        restore_doomed(entity);
      }
    }
    if (scope_ == Scope::Whole && !recorded_.same_rules())
      rearrange_parts(names_, entities_, world_, doomed_, losses_);
    drop_entities(world_, doomed_, losses_);
    expect_well_formed(world_.has<Clock>(world_entity) && world_.alive(match_entity));
    const std::int64_t paused_ticks = world_.get<Clock>(world_entity).paused_ticks;
    expect_well_formed(paused_ticks >= 0 && paused_ticks <= world_.tick());
  }

 private:
  // The match and the players are known whatever their archetypes are called.
  const Kind* own_kind_of(EntityId entity) const {
    if (const Kind* named = names_.own_kind(entities_.kind_of(entity))) return named;
    if (entity == match_entity) return &game_.kind(game_.id_of(*game_.definition().match));
    const ComponentMask held = names_.own_columns(stored_.slots()[entity.index].present);
    if ((held & bit_of(world_.column<Player>())) == 0) return nullptr;
    return &game_.kind(game_.id_of(*game_.definition().player));
  }

  std::string archetype_name_of(EntityId entity) const {
    return quoted_name(names_.recorded().archetypes[entities_.kind_of(entity)].archetype);
  }

  void restore_entity(EntityId entity, const Kind& kind) {
    const ComponentMask had =
        names_.own_columns(names_.recorded().archetypes[entities_.kind_of(entity)].present);
    // A file does not list an archetype's server-only components, so under other rules they all count as new.
    const ComponentMask changeable = recorded_.same_rules() ? ~game_.hashed_columns() : ~ComponentMask{0};
    const ComponentMask gained = kind.present & ~had & changeable;
    const ComponentMask lost = had & ~kind.present & changeable;
    for (ComponentMask left = gained | GameDescription::on_every_entity; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      if (scope_ == Scope::Track && game_.components().types[column].sees != Sees::Everyone) continue;
      world_.add(entity, column, recorded_.stage()->tuning().first_value(kind, column));
      world_.set_enabled(entity, column, (kind.disabled & bit_of(column)) == 0);
    }
    const ComponentMask held = stored_.slots()[entity.index].present & stored_.columns_in(scope_);
    for (ComponentMask left = held; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      const RecordedNames::OwnColumn* own = names_.own_column(column);
      if (own != nullptr && (lost & bit_of(own->column)) == 0) {
        restore_component(entity, kind, column);
      } else {
        note_lost_component(entity, column);
      }
    }
    restore_state(entity, kind);
    if (!recorded_.same_rules()) restore_pipeline(entity, kind);
  }

  void restore_component(EntityId entity, const Kind& kind, std::size_t recorded_column) {
    const auto& [column, translation] = *names_.own_column(recorded_column);
    const std::byte* stored = stored_.bytes(entity.index, recorded_column);
    std::byte* record = world_.add(entity, column, recorded_.stage()->tuning().first_value(kind, column));
    translation.convert(stored, record);
    keep_in_range(game_.components().types[column], scope_, record);
    world_.set_enabled(entity, column,
                       (stored_.slots()[entity.index].disabled & bit_of(recorded_column)) == 0);
    if (const std::optional<FieldLosses>& fields = field_losses_[recorded_column])
      fields->find(stored, entity, *losses_);
  }

  void note_lost_component(EntityId entity, std::size_t recorded_column) {
    if (losses_ == nullptr) return;
    const ComponentMask own = names_.own_columns(bit_of(recorded_column));
    // Modules hold no data, and lost parts are counted as entities.
    if (own == bit_of(world_.column<Pipeline>()) || own == bit_of(world_.column<Parts>())) return;
    const std::string name = quoted_name(names_.recorded().components[recorded_column].name);
    std::string cause = own == 0 ? fmt::format("The component {} is gone", name)
                                 : fmt::format("The archetype {} no longer has the component {}",
                                               archetype_name_of(entity), name);
    losses_->add(Losses::Topic::Components, std::move(cause), "lost it", entity);
  }

  void restore_state(EntityId entity, const Kind& kind) {
    auto& behaviour = world_.get<Behaviour>(entity);
    behaviour.archetype = static_cast<ArchetypeId>(&kind - game_.kinds().data());
    if (std::ranges::find(kind.states, behaviour.state) != kind.states.end()) return;
    behaviour.state = kind.states.empty() ? StateId::None : kind.states.front();

    const Field* field = names_.recorded().components[GameDescription::behaviour_column].find("state");
    if (losses_ == nullptr || field == nullptr || field->kind != FieldKind::Enum) return;
    const std::int64_t former = field->read(stored_.bytes(entity.index, GameDescription::behaviour_column));
    if (former <= static_cast<std::int64_t>(StateId::None) || former >= std::ssize(field->value_names))
      return;
    losses_->add(Losses::Topic::States,
                 fmt::format("The archetype {} no longer has the state {}", archetype_name_of(entity),
                             quoted_name(field->value_names[former])),
                 fmt::format("went to the state {}", quoted_name(game_.state(behaviour.state).name)), entity);
  }

  // Gives the entity its archetype's present modules, with the replacements that it had made among the former
  // ones.
  void restore_pipeline(EntityId entity, const Kind& kind) {
    auto* pipeline = world_.find<Pipeline>(entity);
    if (pipeline == nullptr || !pipeline_column_) return;
    const std::byte* first = names_.recorded_first_value(entities_.kind_of(entity), *pipeline_column_);
    if (first == nullptr || (stored_.slots()[entity.index].present & bit_of(*pipeline_column_)) == 0) return;
    const std::byte* held = stored_.bytes(entity.index, *pipeline_column_);
    const Field& own_field = game_.components().types[world_.column<Pipeline>()].fields.back();
    const Pipeline own_first = recorded_.stage()->tuning().first_value<Pipeline>(*kind.archetype);
    *pipeline = own_first;
    for (const Field& place : names_.recorded().components[*pipeline_column_].fields) {
      if (place.kind != FieldKind::Enum || place.read(held) == place.read(first)) continue;
      const std::optional<std::int64_t> replaced = translated_value(place, own_field, place.read(first));
      const std::optional<std::int64_t> replacement = translated_value(place, own_field, place.read(held));
      bool is_kept = false;
      for (std::size_t i = 0; i < own_first.modules.count; ++i) {
        if (!replacement || replaced != static_cast<std::int64_t>(own_first.modules.items[i])) continue;
        pipeline->modules.items[i] = static_cast<ModuleId>(*replacement);
        is_kept = true;
      }
      const auto former = static_cast<std::size_t>(place.read(held));
      if (is_kept || losses_ == nullptr || former >= place.value_names.size()) continue;
      losses_->add(Losses::Topic::States,
                   fmt::format("The archetype {} has no place for the module {}", archetype_name_of(entity),
                               quoted_name(place.value_names[former])),
                   "stopped using it", entity);
    }
  }

  // An entity whose archetype is gone stays for a moment, so that its parts can be found, and its children
  // can be left where they are.
  void restore_doomed(EntityId entity) {
    doomed_.push_back(entity);
    const RecordedNames::OwnColumn* own = names_.own_column(GameDescription::position_column);
    const bool has_position =
        (stored_.slots()[entity.index].present & bit_of(GameDescription::position_column)) != 0;
    auto* position = reinterpret_cast<std::byte*>(&world_.add<Position>(entity));
    if (has_position && own != nullptr && own->column == GameDescription::position_column) {
      own->translation.convert(stored_.bytes(entity.index, GameDescription::position_column), position);
    }
    world_.add(entity, entities_.parts_of(entity));
    if (losses_ == nullptr) return;
    losses_->add(Losses::Topic::Entities, fmt::format("The archetype {} is gone", archetype_name_of(entity)),
                 "had to be dropped", entity);
  }

  const RecordedStage& recorded_;
  const RecordedNames& names_;
  const Game& game_;
  const StoredWorld& stored_;
  RecordedEntities entities_;
  Scope scope_;
  WorldState& world_;
  Losses* losses_;
  std::vector<std::optional<FieldLosses>> field_losses_;  // by recorded column
  std::optional<std::size_t> pipeline_column_;            // in the file
  std::vector<EntityId> doomed_;
};

}  // namespace

void restore_world(const RecordedStage& recorded, const StoredWorld& stored, Scope scope, Tick tick,
                   WorldState& world, Losses* losses) {
  world.clear();
  world.set_tick(tick);
  WorldRestorer(recorded, stored, scope, world, losses).restore();
}

}  // namespace mastaba
