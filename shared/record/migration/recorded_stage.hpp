#pragma once

#include <memory>
#include <vector>

#include "mastaba/sim/stage.hpp"
#include "record/format/stored_world.hpp"
#include "record/migration/losses.hpp"
#include "record/migration/recorded_names.hpp"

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
  RecordedStage(const RecordedStage&) = delete;
  RecordedStage& operator=(const RecordedStage&) = delete;

  const GameDescription& description() const { return description_; }
  const RecordedNames& names() const { return names_; }
  const std::shared_ptr<const Stage>& stage() const { return stage_; }
  // Whether the file's commands and hashes hold for this build as they are.
  bool same_rules() const { return same_rules_; }
  const Losses& tuning_losses() const { return tuning_losses_; }

  // New fields and components get their archetype's first values. What this build lacks is left out, and
  // an entity whose state is gone is in its first. A new part has its place, but no entity yet. Throws
  // InputError if that leaves no world.
  void restore(const StoredWorld& stored, Scope scope, Tick tick, WorldState& world,
               Losses* losses = nullptr) const;
  // Appends those that this build knows.
  void translate(std::span<const WorldEvent> recorded, std::vector<WorldEvent>& events) const;

 private:
  RecordedStage(const Game& game, const StoredTable<recording_format::Stage>& table);

  GameDescription description_;
  ListTranslation events_;
  RecordedNames names_;
  Losses tuning_losses_;
  std::shared_ptr<const Stage> stage_;
  bool same_rules_ = false;
};

// Leaves of a world what the track holds of it.
void reduce_to_track(WorldState& world);

}  // namespace mastaba
