#include "record/migration/recorded_stage_cache.hpp"

namespace mastaba {
namespace {

std::size_t estimated_bytes(const Level& level, Bytes chunk) {
  constexpr std::size_t description_bytes = std::size_t{1} << 20;
  std::size_t bytes = description_bytes + chunk.size() + level.objects.size() * sizeof(LevelObject);
  for (const TileLayer& layer : level.layers) bytes += layer.cells.size() * sizeof(Cell);
  return bytes;
}

}  // namespace

std::shared_ptr<const RecordedStage> RecordedStageCache::of(const Segment& segment) {
  const auto found = kept_.find(segment.stage.data());
  if (found != kept_.end()) return found->second;
  auto recorded = std::make_shared<const RecordedStage>(game_, segment.stage);
  const std::size_t bytes = estimated_bytes(recorded->stage()->level(), segment.stage);
  if (kept_bytes_ + bytes <= max_kept_bytes) {
    kept_bytes_ += bytes;
  } else {
    kept_.erase(beyond_limit_);
    beyond_limit_ = segment.stage.data();
  }
  kept_.emplace(segment.stage.data(), recorded);
  return recorded;
}

}  // namespace mastaba
