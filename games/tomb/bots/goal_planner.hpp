#pragma once

#include "tomb/bots/capture_tactics.hpp"
#include "tomb/bots/companion.hpp"

namespace tomb {

// Decides where a bot goes next.
class GoalPlanner {
 public:
  GoalPlanner(const navigation::Graph& graph, std::uint64_t seed);

  // Gives the follower a new destination when there is reason to.
  void review(const navigation::Whereabouts& self, std::span<const Foe> foes,
              navigation::RouteFollower& follower);
  // A route ends within a stride of its point. This covers the rest, where the very spot matters.
  std::optional<Input> close_in(const navigation::Whereabouts& self,
                                const navigation::RouteFollower& follower) const;
  // Whether the bot should not stop for a fight.
  bool is_in_haste() const;

 private:
  // The most pressing first.
  enum class Goal : std::uint8_t { Press, Heal, Light, Collect, Errand, Hunt, Roam };

  std::vector<navigation::LandmarkId> landmarks_for(Goal goal, const navigation::Whereabouts& self) const;
  bool take_up(Goal goal, const navigation::Whereabouts& self, navigation::RouteFollower& follower);
  bool is_put_off(Goal goal, const navigation::Whereabouts& self) const;
  void put_off(Goal goal, const navigation::Whereabouts& self);
  bool open_gate(const navigation::Whereabouts& self, navigation::RouteFollower& follower);
  void run(const Errand& errand, const navigation::Whereabouts& self, navigation::RouteFollower& follower);
  bool hunt(const navigation::Whereabouts& self, std::span<const Foe> foes,
            navigation::RouteFollower& follower);
  void roam(const navigation::Whereabouts& self, navigation::RouteFollower& follower);

  const navigation::Graph* graph_;
  Random random_;
  Companion companion_;
  CaptureTactics capture_tactics_;
  std::vector<navigation::LandmarkId> spawns_;
  std::vector<navigation::LandmarkId> lessons_;
  std::optional<Goal> goal_;
  std::vector<navigation::LandmarkId> sought_;
  navigation::Situation situation_;
  Vec2 point_;
  Vec2 set_out_from_;
  PlayTick next_review_;
  std::array<PlayTick, static_cast<std::size_t>(Goal::Hunt)> put_off_until_{};
  Errand errand_;
  navigation::Channels pressing_ = 0;
  bool races_gate_ = false;
};

}  // namespace tomb
