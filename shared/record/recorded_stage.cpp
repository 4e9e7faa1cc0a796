#include "record/recorded_stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "level/codec.hpp"
#include "mastaba/sim/step.hpp"
#include "record/table.hpp"

namespace mastaba {
namespace {

bool in_same_order(std::span<const Description> a, std::span<const Description> b) {
  return std::ranges::equal(a, b, {}, &Description::name, &Description::name);
}

void keep_in_range(const Description& type, Scope scope, std::byte* record) {
  for (const Field& field : type.fields) {
    if (field.kind == FieldKind::Text) continue;
    const std::int64_t value = std::clamp(field.read(record), field.min, field.max);
    field.write(record, scope == Scope::Track ? field.quantised(value) : value);
  }
}

// The archetype's present modules, with the replacements that the entity had made among its former ones.
Pipeline renewed_pipeline(const Pipeline& held, const Pipeline& former_first, Pipeline first) {
  for (std::size_t i = 0; i < std::min(held.modules.count, former_first.modules.count); ++i) {
    std::ranges::replace(first.modules, former_first.modules.items[i], held.modules.items[i]);
  }
  return first;
}

}  // namespace

RecordedStage::RecordedStage(const Game& game, Bytes chunk)
    : RecordedStage(game, StoredTable<recording_format::Stage>(chunk)) {}

RecordedStage::RecordedStage(const Game& game, const StoredTable<recording_format::Stage>& table)
    : game_(game),
      rules_(game, bytes_of(*table->description())),
      same_rules_(rules_.same() && in_same_order(description().components, game.components().types) &&
                  in_same_order(description().commands, game.commands().types)),
      archetype_field_(description().components[GameDescription::behaviour_column].find("archetype")) {
  if (description().name != game.definition().name) {
    throw UnfitRecording(fmt::format("it is of the game {:?}, and this is {:?}",
                                     utf8_prefix(description().name, 64), game.definition().name));
  }
  expect_well_formed(archetype_field_ != nullptr && archetype_field_->kind == FieldKind::Enum);
  stage_ = std::make_shared<const Stage>(game, decode_level(bytes_of(*table->level())), rules_.tuning());
  for (const Description& recorded : description().components) {
    const std::optional<std::size_t> own = game.components().find(recorded.name);
    columns_.emplace_back();
    if (own) columns_.back().emplace(OwnColumn{*own, {recorded, game.components().types[*own]}});
  }
  for (const GameDescription::FirstValues& recorded : description().archetypes) {
    const auto own = std::ranges::find(game.kinds(), recorded.archetype,
                                       [](const Kind& kind) { return kind.archetype->name; });
    kinds_.emplace_back();
    if (own != game.kinds().end()) kinds_.back() = compare_kinds(recorded, game.id_of(*own->archetype));
  }
}

RecordedStage::OwnKind RecordedStage::compare_kinds(const GameDescription::FirstValues& recorded,
                                                    ArchetypeId id) const {
  OwnKind own{id};
  if (same_rules_) return own;
  const Kind& kind = game_.kind(id);
  ComponentMask had = 0;
  const std::byte* first_value = recorded.bytes.data();
  for (ComponentMask left = recorded.present; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    if (const std::optional<OwnColumn>& match = columns_[column]) {
      had |= bit_of(match->column);
      if (match->column == game_.components().index.of<Pipeline>()) {
        auto* pipeline = reinterpret_cast<std::byte*>(&own.first_pipeline.emplace());
        match->translation.convert(first_value, pipeline);
        keep_in_range(game_.components().types[match->column], Scope::Whole, pipeline);
      }
    }
    first_value += description().components[column].size();
  }
  own.gained = kind.present & ~had;
  own.lost = had & ~kind.present;
  return own;
}

const Archetype* RecordedStage::archetype_by_role(EntityId entity, ComponentMask recorded_components) const {
  if (entity == match_entity) return game_.definition().match;
  for (ComponentMask left = recorded_components; left != 0; left &= left - 1) {
    const std::optional<OwnColumn>& own = columns_[std::countr_zero(left)];
    if (own && own->column == game_.components().index.of<Player>()) return game_.definition().player;
  }
  return nullptr;
}

void RecordedStage::restore(const StoredWorld& stored, Scope scope, Tick tick, WorldState& world) const {
  world.clear();
  world.set_tick(tick);
  for (std::size_t index = 0; index < stored.slots().size(); ++index) {
    const WorldState::Slot& slot = stored.slots()[index];
    const EntityId entity{static_cast<std::uint16_t>(index), slot.generation};
    if (!entity) continue;
    world.restore(entity);
    const std::size_t kind =
        (slot.present & bit_of(GameDescription::behaviour_column)) != 0
            ? archetype_field_->read(stored.bytes(index, GameDescription::behaviour_column))
            : kinds_.size();
    if (kind < kinds_.size() && kinds_[kind]) {
      restore_entity(stored, scope, *kinds_[kind], entity, world);
    } else if (const Archetype* renamed =
                   kind < kinds_.size() ? archetype_by_role(entity, slot.present) : nullptr) {
      restore_entity(stored, scope, compare_kinds(description().archetypes[kind], game_.id_of(*renamed)),
                     entity, world);
    } else {
      world.destroy(entity);
    }
  }
  expect_well_formed(world.has<Clock>(world_entity) && world.alive(match_entity));
  const std::int64_t paused_ticks = world.get<Clock>(world_entity).paused_ticks;
  expect_well_formed(paused_ticks >= 0 && paused_ticks <= tick);
}

void RecordedStage::restore_entity(const StoredWorld& stored, Scope scope, const OwnKind& own,
                                   EntityId entity, WorldState& world) const {
  const Kind& kind = game_.kind(own.id);
  const Tuning& tuning = stage_->tuning();
  const std::vector<Description>& types = game_.components().types;
  for (ComponentMask left = own.gained | GameDescription::on_every_entity; left != 0; left &= left - 1) {
    const int column = std::countr_zero(left);
    if (scope == Scope::Track && types[column].sees != Sees::Everyone) continue;
    world.add(entity, column, tuning.first_value(kind, column));
    world.set_enabled(entity, column, (kind.disabled & bit_of(column)) == 0);
  }
  const WorldState::Slot& slot = stored.slots()[entity.index];
  for (ComponentMask left = slot.present & stored.columns_in(scope); left != 0; left &= left - 1) {
    const int recorded = std::countr_zero(left);
    const std::optional<OwnColumn>& match = columns_[recorded];
    if (!match || (own.lost & bit_of(match->column)) != 0) continue;
    std::byte* record = world.add(entity, match->column, tuning.first_value(kind, match->column));
    match->translation.convert(stored.bytes(entity.index, recorded), record);
    keep_in_range(types[match->column], scope, record);
    world.set_enabled(entity, match->column, (slot.disabled & bit_of(recorded)) == 0);
  }

  auto& behaviour = world.get<Behaviour>(entity);
  behaviour.archetype = own.id;
  if (std::ranges::find(kind.states, behaviour.state) == kind.states.end()) {
    behaviour.state = kind.states.empty() ? StateId::None : kind.states.front();
  }
  auto* pipeline = world.find<Pipeline>(entity);
  if (pipeline != nullptr && own.first_pipeline) {
    *pipeline =
        renewed_pipeline(*pipeline, *own.first_pipeline, tuning.first_value<Pipeline>(*kind.archetype));
  }
}

void RecordedStage::translate(std::span<const WorldEvent> recorded, std::vector<WorldEvent>& events) const {
  for (const WorldEvent& event : recorded) {
    std::optional<WorldEvent> own = rules_.from_server(event);
    if (!own) continue;
    keep_in_range(game_.events().types[own->type], Scope::Whole, own->payload.bytes.data());
    events.push_back(*own);
  }
}

void reduce_to_track(WorldState& world) {
  const std::vector<Description>& types = world.game().components().types;
  world.each([&](EntityId entity) {
    for (ComponentMask left = world.slots()[entity.index].present; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      if (types[column].sees == Sees::Everyone) {
        keep_in_range(types[column], Scope::Track, world.bytes(entity, column));
      } else {
        world.remove(entity, column);
      }
    }
  });
}

}  // namespace mastaba
