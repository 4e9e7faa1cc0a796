#pragma once

#include "tomb/bots/lookout.hpp"
#include "tomb/bots/navigation/traveller.hpp"

namespace tomb {

// Decides where a bot goes next.
class Agenda {
 public:
  Agenda(const navigation::Graph& graph, std::uint64_t seed);

  // Gives the traveller a new destination when there is reason to.
  void review(const navigation::Whereabouts& self, std::span<const Foe> foes,
              navigation::Traveller& traveller);

 private:
  // The most pressing first.
  enum class Errand : std::uint8_t { Heal, Light, Collect, Hunt, Roam };

  std::vector<navigation::LandmarkId> landmarks_for(Errand errand, const navigation::Whereabouts& self) const;
  bool take_up(Errand errand, const navigation::Whereabouts& self, navigation::Traveller& traveller);
  bool hunt(const navigation::Whereabouts& self, std::span<const Foe> foes, navigation::Traveller& traveller);
  void roam(const navigation::Whereabouts& self, navigation::Traveller& traveller);

  const navigation::Graph* graph_;
  Random random_;
  std::vector<navigation::LandmarkId> spawns_;
  std::vector<navigation::LandmarkId> lessons_;
  std::optional<Errand> errand_;
  std::vector<navigation::LandmarkId> sought_;
  navigation::Situation situation_;
  Vec2 point_;
  PlayTick next_review_;
  std::array<PlayTick, 3> shelved_until_{};  // of the errands that seek landmarks
};

}  // namespace tomb
