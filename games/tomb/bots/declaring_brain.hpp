#pragma once

#include <cstdlib>
#include <optional>

#include "mastaba/bots.hpp"
#include "tomb/rules/commands/commands.hpp"

namespace tomb {

// Tells a raid that it is a bot. One that plays as a client would otherwise be followed and waited for as a
// person is, and could set a record.
class DeclaringBrain : public Brain {
 public:
  std::vector<WorldCommand> commands(const BotView& view) final {
    const Tick tick = view.world.tick();
    const bool was_just_sent = declared_at_ && std::abs(tick - *declared_at_) < ticks_per_second;
    if (!is_raid(view.world) || !match::is_person(view.world, view.self) || was_just_sent) return {};
    declared_at_ = tick;
    return {view.world.game().command(DeclareBot{})};
  }

 private:
  std::optional<Tick> declared_at_;
};

}  // namespace tomb
