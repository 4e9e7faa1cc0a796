#pragma once

#include "tomb/bots/navigation/route_search.hpp"

namespace tomb::navigation {

// A bot's own hero at this tick.
struct Whereabouts {
  const WorldState& world;
  EntityId hero;
  Situation situation;
  Pose pose;
  std::optional<Place> place;
};

Whereabouts locate(const Graph& graph, const WorldState& world, EntityId hero);

// Takes a hero to a destination. It commits to a move only after rehearsing it from the hero's actual state.
class RouteFollower {
 public:
  explicit RouteFollower(Graph& graph) : graph_(&graph) {}

  // A move under way is finished first.
  void head_for(Destination destination);
  // Whether the destination has turned out to be out of reach.
  bool is_lost() const { return status_ == Status::Lost; }
  // Whether the route has been travelled to its end.
  bool is_done() const { return status_ == Status::Arrived && !pilot_; }
  bool is_searching() const { return search_.has_value(); }
  // Whether the move under way has ticks left.
  bool is_moving() const { return pilot_ && trail_tick_ < trail_.size(); }
  bool has_just_landed() const { return pilot_ && !is_moving(); }
  // The channel of the first of these gates on the rest of the route, or none.
  Channels first_gate_among(Channels gates) const;

  // Works on the route, without moving.
  void plan(const Whereabouts& self);
  Input steer(const Whereabouts& self);
  // Makes a move now, on the route or not, unless it ends badly.
  void commit(const Whereabouts& self, const Pilot& pilot);
  // Call when another input is sent in place of steering.
  void interrupt();
  // Whether this tick's move still works if `input` is sent in place of what `steer` gave.
  bool tolerates(const Whereabouts& self, const Input& input);

 private:
  enum class Status : std::uint8_t { UnderWay, Arrived, Lost };

  Rehearsal try_out(const Whereabouts& self, const Pilot& pilot, std::vector<Vec2>* trail = nullptr);
  std::optional<std::size_t> progress_of(const Rehearsal& rehearsal) const;
  void check_move(const Whereabouts& self);
  bool find_leg(const Place& place);
  Input begin_leg(const Whereabouts& self);
  bool try_leg(const Whereabouts& self, const Program& program);
  void give_up_leg();
  void rescue(const Whereabouts& self);

  Graph* graph_;
  Destination destination_;
  std::optional<RouteSearch> search_;
  EdgePenalties penalties_;
  Status status_ = Status::UnderWay;

  std::vector<Leg> route_;
  std::size_t leg_ = 0;   // the next to begin
  int waited_ticks_ = 0;  // for it to become possible

  // The move under way.
  std::optional<Pilot> pilot_;
  std::optional<Place> landing_;
  std::vector<Vec2> trail_;
  std::size_t trail_tick_ = 0;

  Vec2 last_safe_feet_;
  int rescue_wait_ticks_ = 0;
};

}  // namespace tomb::navigation
