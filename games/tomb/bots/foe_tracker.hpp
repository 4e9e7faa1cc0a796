#pragma once

#include <optional>
#include <vector>

#include "mastaba/bots.hpp"
#include "tomb/rules/common.hpp"

namespace tomb {

// Something in view that can hurt the bot: an enemy, a dart, or a rival hero.
struct Foe {
  EntityId entity;
  Box box;
  Vec2 px_per_tick;  // estimated, because views tell only places
  bool is_hero = false;
  bool has_health = false;
  bool vulnerable = false;
  bool flies_at_heroes = false;
  std::optional<Box> harmful;  // its body, or the reach of a swing that it has begun

  Box box_after(int ticks) const { return box.moved(px_per_tick * ticks); }
};

// Keeps track of foes from one view to the next.
class FoeTracker {
 public:
  void watch(const BotView& view);
  // By rising entity.
  std::span<const Foe> foes() const { return foes_; }

 private:
  std::vector<Foe> foes_;
  std::vector<Foe> earlier_;
};

}  // namespace tomb
