#include "tomb/bots/bots.hpp"

#include "tomb/bots/brains.hpp"
#include "tomb/rules/common.hpp"

namespace tomb {

BotSupport bots() {
  return {.make_brain =
              [graphs = std::make_shared<GraphCache>()](const BrainOptions& options) {
                return options.kind == BrainKind::Load ? make_load_brain(options.seed)
                                                       : make_play_brain(options, graphs);
              },
          .attack_event = "whipped",
          .find_unreachable = find_unreachable};
}

}  // namespace tomb
