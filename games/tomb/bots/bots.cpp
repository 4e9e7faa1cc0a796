#include "tomb/bots/bots.hpp"

#include "tomb/bots/load_brain.hpp"
#include "tomb/bots/play_brain.hpp"
#include "tomb/rules/common.hpp"

namespace tomb {

BotSupport bots() {
  return {.make_brain =
              [atlas = std::make_shared<Atlas>()](const BrainOptions& options) {
                return options.kind == BrainKind::Load ? make_load_brain(options.seed)
                                                       : make_play_brain(options, atlas);
              },
          .attack_event = "whipped",
          .find_unreachable = find_unreachable};
}

}  // namespace tomb
