#pragma once

#include <memory>
#include <vector>

#include "level/codec.hpp"
#include "mastaba/sim/stage.hpp"
#include "net/protocol/parts.hpp"
#include "net/snapshot/codebook.hpp"

namespace mastaba {

// A stage as clients are sent it. Making one takes too long for a tick, and rooms share it.
struct PreparedStage {
  // Throws std::logic_error, naming the archetype, if some entity might not fit a snapshot.
  explicit PreparedStage(std::shared_ptr<const Stage> source);

  std::shared_ptr<const Stage> stage;
  LevelHash hash;
  SharedMessage level_message;
  std::vector<std::byte> description;
  std::unique_ptr<const Codebook> codebook;
};

}  // namespace mastaba
