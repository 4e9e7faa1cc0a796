#pragma once

#include "net/session/connection.hpp"
#include "net/session/stage_cache.hpp"

namespace mastaba {

// What a Welcome settles until the next one.
struct EpochTerms {
  std::uint32_t number = 0;
  Tick first_tick = 0;
  std::shared_ptr<const ServerRules> rules;
  std::shared_ptr<const Stage> stage;  // during a download, still that of the epoch before
};

// Gets the rules and the level that a Welcome names, from the cache or else from the server.
class LevelLoader {
 public:
  explicit LevelLoader(std::shared_ptr<StageCache> cache) : cache_(std::move(cache)) {}

  // Each is false for a malformed or unexpected message, and throws InputError for unusable contents.
  bool receive(const wire::Welcome& welcome, ServerConnection& connection);
  bool receive(const wire::LevelData& level);

  bool downloading() const { return downloading_.has_value(); }
  const EpochTerms& epoch() const { return epoch_; }

 private:
  std::shared_ptr<StageCache> cache_;
  EpochTerms epoch_;
  std::optional<LevelHash> downloading_;
};

}  // namespace mastaba
