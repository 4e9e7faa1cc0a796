#pragma once

#include <map>
#include <memory>

#include "record/migration/recorded_stage.hpp"
#include "record/recording.hpp"

namespace mastaba {

// The stages of one recording. A file holds each level once, however often its rotation returns to it, so
// decoding it at each return would cost far more than the file's size.
class RecordedStageCache {
 public:
  // Beyond this estimate, only the latest further stage is kept.
  static constexpr std::size_t max_kept_bytes = std::size_t{256} << 20;

  explicit RecordedStageCache(const Game& game) : game_(game) {}

  // Throws InputError for another game's stage, or for malformed data.
  std::shared_ptr<const RecordedStage> of(const Segment& segment);

 private:
  const Game& game_;
  std::map<const std::byte*, std::shared_ptr<const RecordedStage>> kept_;  // by the place of the chunk
  std::size_t kept_bytes_ = 0;
  const std::byte* beyond_limit_ = nullptr;
};

}  // namespace mastaba
