#pragma once

#include "tomb/bots/foe_tracker.hpp"
#include "tomb/bots/navigation/route_follower.hpp"

namespace tomb {

// Decides where a bot goes next.
class GoalPlanner {
 public:
  GoalPlanner(const navigation::Graph& graph, std::uint64_t seed);

  // Gives the follower a new destination when there is reason to.
  void review(const navigation::Whereabouts& self, std::span<const Foe> foes,
              navigation::RouteFollower& follower);

 private:
  // The most pressing first.
  enum class Goal : std::uint8_t { Heal, Light, Collect, Hunt, Roam };

  std::vector<navigation::LandmarkId> landmarks_for(Goal goal, const navigation::Whereabouts& self) const;
  bool take_up(Goal goal, const navigation::Whereabouts& self, navigation::RouteFollower& follower);
  bool hunt(const navigation::Whereabouts& self, std::span<const Foe> foes,
            navigation::RouteFollower& follower);
  void roam(const navigation::Whereabouts& self, navigation::RouteFollower& follower);

  const navigation::Graph* graph_;
  Random random_;
  std::vector<navigation::LandmarkId> spawns_;
  std::vector<navigation::LandmarkId> lessons_;
  std::optional<Goal> goal_;
  std::vector<navigation::LandmarkId> sought_;
  navigation::Situation situation_;
  Vec2 point_;
  PlayTick next_review_;
  std::array<PlayTick, 3> put_off_until_{};  // of the goals that seek landmarks
};

}  // namespace tomb
