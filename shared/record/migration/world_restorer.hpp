#pragma once

#include <optional>
#include <vector>

#include "record/migration/field_losses.hpp"
#include "record/migration/recorded_entities.hpp"
#include "record/migration/recorded_stage.hpp"

namespace mastaba {

// Does the work of RecordedStage::restore, once.
class WorldRestorer {
 public:
  // The world is empty. Without `losses`, none are looked for.
  WorldRestorer(const RecordedStage& recorded, const StoredWorld& stored, Scope scope, WorldState& world,
                Losses* losses);

  void restore();

 private:
  const Kind* own_kind_of(EntityId entity) const;
  std::string archetype_name_of(EntityId entity) const;
  void restore_entity(EntityId entity, const Kind& kind);
  void restore_component(EntityId entity, const Kind& kind, std::size_t recorded_column);
  void restore_state(EntityId entity, const Kind& kind);
  void restore_pipeline(EntityId entity, const Kind& kind);
  void restore_doomed(EntityId entity);
  void note_lost_component(EntityId entity, std::size_t recorded_column);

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

}  // namespace mastaba
