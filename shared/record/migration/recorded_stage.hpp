#pragma once

#include <memory>
#include <vector>

#include "mastaba/sim/stage.hpp"
#include "record/format/stored_world.hpp"
#include "record/migration/losses.hpp"
#include "record/migration/recorded_names.hpp"

namespace mastaba {

// A file's level, tuning and data, as this build understands them. All is matched by name.
class RecordedStage {
 public:
  // Throws InputError for another game's stage, or for malformed data.
  RecordedStage(const Game& game, Bytes chunk);
  RecordedStage(const RecordedStage&) = delete;
  RecordedStage& operator=(const RecordedStage&) = delete;

  const GameDescription& description() const { return description_; }
  const RecordedNames& names() const { return names_; }
  const std::shared_ptr<const Stage>& stage() const { return stage_; }
  // Whether the file's commands and hashes hold for this build as they are.
  bool same_rules() const { return same_rules_; }
  const Losses& tuning_losses() const { return tuning_losses_; }

  // Appends the recorded events that this build knows.
  void translate(std::span<const WorldEvent> recorded, std::vector<WorldEvent>& events) const;

 private:
  GameDescription description_;
  ListTranslation events_;
  RecordedNames names_;
  Losses tuning_losses_;
  std::shared_ptr<const Stage> stage_;
  bool same_rules_ = false;
};

// Removes from a world all that the track does not hold, and rounds the rest as the track does.
void reduce_to_track(WorldState& world);

}  // namespace mastaba
