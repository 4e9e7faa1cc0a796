#include "tomb/bots/dodger.hpp"

#include <algorithm>

#include "tomb/rules/health.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace tomb {
namespace {

using navigation::Opening;
using navigation::Program;

// A dart is dodged early, because the view shows it late. A foe that the whip can hit is dodged only at the
// last moment.
constexpr int dart_warning_ticks = 16;
constexpr int close_warning_ticks = 6;
constexpr int swing_lasts_ticks = 8;
constexpr int dodge_lasts_ticks = 26;
constexpr Fixed threat_range_px = 96;

bool hits(const Foe& foe, int tick, const Box& body) {
  if (foe.is_hero && tick > swing_lasts_ticks) return false;
  return foe.harmful->moved(foe.px_per_tick * tick).overlaps(body);
}

// It tests the hero's upright body, so that one who has ducked under a threat stays down.
bool is_coming(const Foe& foe, const navigation::Pose& pose) {
  const Box body = Box::standing_at(pose.feet, hero::size_px);
  for (int tick = 1; tick <= (foe.has_health ? close_warning_ticks : dart_warning_ticks); ++tick) {
    if (hits(foe, tick, body.moved({pose.px_per_tick.x * tick, 0}))) return true;
  }
  return false;
}

// The moves to try, cheapest first.
std::array<Program, 5> evasions(int away) {
  const auto toward = [&](int px) { return static_cast<std::int16_t>(px * away); };
  return {{{Opening::Crawl, 0},
           {Opening::Jump, 0, 12},
           {Opening::Jump, toward(-40), 12},
           {Opening::Jump, toward(40), 12},
           {.opening = Opening::Steer, .goal_px = toward(40), .via_px = toward(40), .turn_tick = 16}}};
}

}  // namespace

std::optional<navigation::Pilot> Dodger::evade(navigation::Sandbox& sandbox,
                                               const navigation::Whereabouts& self,
                                               std::span<const Foe> foes) {
  const PlayTick now = self.world.now();
  if (!self.pose.on_floor ||
      now + close_warning_ticks < self.world.get<Health>(self.hero).invulnerable_until) {
    return std::nullopt;
  }
  const Box range = Box::around(self.pose.feet, {threat_range_px, threat_range_px});
  threats_.clear();
  for (const Foe& foe : foes) {
    if (foe.harmful && range.overlaps(*foe.harmful) && notices(foe, now)) threats_.push_back(foe);
  }
  const auto first =
      std::ranges::find_if(threats_, [&](const Foe& foe) { return is_coming(foe, self.pose); });
  if (first == threats_.end()) return std::nullopt;

  for (const Program& program : evasions(first->box.centre().x < self.pose.feet.x ? 1 : -1)) {
    const navigation::Pilot pilot(program, self.pose.feet.x);
    trail_.clear();
    sandbox.start_from(self.world, self.hero, self.situation.relics);
    const std::optional<navigation::Place> end = rehearse(sandbox, pilot, &trail_).end;
    if (!end || !sandbox.pose().on_floor || sandbox.pose().feet.y > self.pose.feet.y + 32) continue;
    const Vec2 size = program.opening == Opening::Crawl ? sandbox.box().size() : hero::size_px;
    bool clear = true;
    for (int tick = 1; clear && tick <= dodge_lasts_ticks; ++tick) {
      const Box body = Box::standing_at(trail_[std::min<std::size_t>(tick, trail_.size()) - 1], size);
      clear = std::ranges::none_of(threats_, [&](const Foe& foe) { return hits(foe, tick, body); });
    }
    if (clear) return pilot;
  }
  return std::nullopt;
}

// The answer holds for about a second, or asking in every tick would make every bot perfect.
bool Dodger::notices(const Foe& foe, PlayTick now) const {
  const auto occasion = static_cast<std::uint64_t>(now.count / ticks_per_second);
  return Random{seed_ + (occasion << 16) + foe.entity.index}.between(1, 100) <= reflexes_.dodge_percent;
}

}  // namespace tomb
