#pragma once

#include "tomb/client/figures/figure.hpp"

namespace tomb::client {

// Makes each frame's figures, and remembers what a snapshot does not tell: how fast each moves, and what has
// just happened to it.
class FigureTracker {
 public:
  static constexpr double slain_ticks = 24;     // in which an enemy crumbles
  static constexpr std::size_t max_slain = 64;  // that crumble at once

  // Those with a body that are on screen, or nearly. Good until the next call.
  std::span<const Figure> update(const Scene& scene);

 private:
  struct Trace {
    Figure last;
    Position position;
    double hit_seconds = -long_ago_seconds;
    double stretch = 0;  // at its height
    double stretch_seconds = -long_ago_seconds;
  };
  struct Slain {
    Figure last;
    double since_seconds;
  };

  Trace& trace_of(EntityId entity);
  void react(const Scene& scene, const WorldEvent& event);
  void follow(const Scene& scene, EntityId entity, const Rect& box);
  void add_vanished(const Scene& scene);

  std::vector<Trace> traces_;  // by an entity's index
  std::vector<Slain> slain_;
  std::vector<Figure> figures_;
};

}  // namespace tomb::client
