#include "tomb/client/figures/figure_tracker.hpp"

#include "tomb/rules/enemies/enemy.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace tomb::client {
namespace {

// Only an owner is sent a velocity. A rider's is measured on its platform, so that it does not seem to walk.
FinePoint observed_speed(const Figure& last, const Position& from, const Position& to, double ticks) {
  constexpr double longest_gap_ticks = 30;
  constexpr double fastest_px_per_tick = 16;  // beyond this it was put somewhere else
  constexpr double smoothing_ticks = 3;       // which hides the rounding of positions
  if (last.state == nullptr || ticks < 0 || ticks > longest_gap_ticks) return {};
  if (ticks == 0 || from.parent != to.parent) return last.px_per_tick;
  const FinePoint moved = FinePoint::of(to.local) - FinePoint::of(from.local);
  if (std::hypot(moved.x, moved.y) > fastest_px_per_tick * std::max(1.0, ticks)) return {};
  const double share = 1 - std::exp(-ticks / smoothing_ticks);
  return {std::lerp(last.px_per_tick.x, moved.x / ticks, share),
          std::lerp(last.px_per_tick.y, moved.y / ticks, share)};
}

// A stretch fades in a few coarse steps, because the canvas keeps a picture for each size.
double stretch_left(double at_first, double seconds) {
  constexpr double easing_seconds = 0.18;
  constexpr double step = 0.08;
  return step * std::round(at_first * std::clamp(1 - seconds / easing_seconds, 0.0, 1.0) / step);
}

}  // namespace

FigureTracker::Trace& FigureTracker::trace_of(EntityId entity) {
  if (entity.index >= traces_.size()) traces_.resize(entity.index + std::size_t{1});
  Trace& trace = traces_[entity.index];
  if (trace.last.id != entity) trace = {.last = {.id = entity}};
  return trace;
}

void FigureTracker::react(const Scene& scene, const WorldEvent& event) {
  const Game& game = scene.world.game();
  const auto stretch = [&](double share) {
    Trace& trace = trace_of(event.subject);
    trace.stretch = share;
    trace.stretch_seconds = scene.seconds;
  };
  if (game.read<Jumped>(event)) {
    stretch(0.24);
  } else if (const auto landing = game.read<Landed>(event)) {
    stretch(-std::clamp(0.06 * landing->px_per_tick.round(), 0.0, 0.32));
  } else if (game.read<Damaged>(event)) {
    trace_of(event.subject).hit_seconds = scene.seconds;
  } else if (game.read<Blasted>(event)) {
    const auto* aim = scene.world.find<hero::Aim>(event.subject);
    if (aim != nullptr) trace_of(aim->flower).hit_seconds = scene.seconds;
  } else if (game.read<EnemySlain>(event)) {
    const Figure& last = trace_of(event.subject).last;
    if (last.archetype != nullptr && slain_.size() < max_slain) slain_.push_back({last, scene.seconds});
  }
}

void FigureTracker::follow(const Scene& scene, EntityId entity, const Rect& box) {
  const WorldState& world = scene.world;
  Trace& trace = trace_of(entity);
  const double now = scene.play_ticks(entity);
  const auto& position = world.get<Position>(entity);
  const auto* facing = world.find<Facing>(entity);
  const auto* velocity = world.find<Velocity>(entity);
  trace.last = {
      .id = entity,
      .archetype = &archetype_of(world, entity),
      .state = &state_of(world, entity),
      .place = world.position(entity),
      .box = box,
      .play_ticks = now,
      .ticks_in_state = std::max(0.0, now - static_cast<double>(world.get<Behaviour>(entity).since.count)),
      .faces_left = facing != nullptr && facing->left,
      .px_per_tick = velocity != nullptr
                         ? FinePoint::of(velocity->px_per_tick)
                         : observed_speed(trace.last, trace.position, position, now - trace.last.play_ticks),
      .seconds_since_hit = std::abs(scene.seconds - trace.hit_seconds),
      .stretch = stretch_left(trace.stretch, scene.seconds - trace.stretch_seconds)};
  trace.position = position;
  figures_.push_back(trace.last);
}

// A raid destroys an enemy in the tick in which it is slain, so its last figure is kept while it crumbles.
void FigureTracker::add_vanished(const Scene& scene) {
  for (Slain& slain : slain_) {
    slain.last.state = &enemies::slain;
    slain.last.seconds_since_hit = std::abs(scene.seconds - slain.since_seconds);
    slain.last.ticks_in_state = slain.last.seconds_since_hit * ticks_per_second;
    if (!scene.world.alive(slain.last.id)) figures_.push_back(slain.last);
  }
  std::erase_if(slain_, [](const Slain& slain) { return slain.last.ticks_in_state >= slain_ticks; });
}

std::span<const Figure> FigureTracker::update(const Scene& scene) {
  constexpr int overhang_px = 64;  // of whips, name tags and light
  for (const WorldEvent& event : scene.events) react(scene, event);
  figures_.clear();
  scene.world.each<Behaviour, Body>(
      [&](EntityId entity, const Behaviour& /*behaviour*/, const Body& /*body*/) {
        const Rect box = Rect::of(scene.world.box(entity));
        if (box.overlaps(scene.view.grown(overhang_px))) follow(scene, entity, box);
      });
  add_vanished(scene);
  return figures_;
}

}  // namespace tomb::client
