#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mastaba/sim/stage.hpp"
#include "net/client/translation.hpp"
#include "record/stored_world.hpp"

namespace mastaba {

template <class Table>
class StoredTable;
namespace recording_format {
struct Stage;
}

// A file's level, tuning and data, as this build understands them. All is matched by name.
class RecordedStage {
 public:
  // Throws InputError for another game's, or for malformed data.
  RecordedStage(const Game& game, Bytes chunk);

  const GameDescription& description() const { return rules_.codebook().game(); }
  const std::shared_ptr<const Stage>& stage() const { return stage_; }
  // Whether the file's commands and hashes hold for this build as they are.
  bool same_rules() const { return same_rules_; }

  // New fields and components get their archetype's first values. What this build lacks is left out, and
  // an entity whose state is gone is in its first. Throws InputError if that leaves no world.
  void restore(const StoredWorld& stored, Scope scope, Tick tick, WorldState& world) const;
  // Appends those that this build knows.
  void translate(std::span<const WorldEvent> recorded, std::vector<WorldEvent>& events) const;

 private:
  struct OwnColumn {
    std::size_t column;
    Translation translation;
  };
  struct OwnKind {
    ArchetypeId id;
    ComponentMask gained = 0;  // in this build's numbering
    ComponentMask lost = 0;
    std::optional<Pipeline> first_pipeline;  // as it was
  };

  RecordedStage(const Game& game, const StoredTable<recording_format::Stage>& table);
  OwnKind compare_kinds(const GameDescription::FirstValues& recorded, ArchetypeId id) const;
  // The match and the players are known whatever their archetypes are called. Null for all else.
  const Archetype* archetype_by_role(EntityId entity, ComponentMask recorded_components) const;
  void restore_entity(const StoredWorld& stored, Scope scope, const OwnKind& own, EntityId entity,
                      WorldState& world) const;

  const Game& game_;
  ServerRules rules_;
  std::shared_ptr<const Stage> stage_;
  bool same_rules_;
  const Field* archetype_field_;
  std::vector<std::optional<OwnColumn>> columns_;
  std::vector<std::optional<OwnKind>> kinds_;
};

// Leaves of a world what the track holds of it.
void reduce_to_track(WorldState& world);

}  // namespace mastaba
