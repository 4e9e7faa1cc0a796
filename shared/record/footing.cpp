#include "record/footing.hpp"

namespace mastaba {

std::vector<std::string> change_footing(Checkpoint& match, std::shared_ptr<const Stage> stage) {
  match.stage = std::move(stage);
  return {};
}

}  // namespace mastaba
