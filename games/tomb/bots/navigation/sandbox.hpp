#pragma once

#include "tomb/bots/navigation/place.hpp"

namespace tomb::navigation {

// What, besides the map, decides where a hero can go.
struct Situation {
  static constexpr int every_relic = 1 << 20;

  int relics = 0;
  MoveSet untaught{};
  bool is_burdened = false;

  friend bool operator==(const Situation&, const Situation&) = default;
};

// The relic counts that leave some doors as they are, both ends included.
struct RelicRange {
  int least = 0;
  int most = Situation::every_relic;

  bool holds(int relics) const { return least <= relics && relics <= most; }
};

// A world of one hero and the props just around it, advanced by the game's own prediction.
class Sandbox {
 public:
  Sandbox(const Stage& stage, const Landmarks& landmarks);

  const Stage& stage() const { return *stage_; }
  const Landmarks& landmarks() const { return *landmarks_; }

  // Starts anew, with a hero at rest in a place. Gates are open, unless it stands on one.
  void start_at(const Place& place, const Situation& situation, PlayTick moment);
  // Starts anew, with a copy of a hero in a view.
  void start_from(const WorldState& view, EntityId hero, int relics);
  void advance(const Input& input);

  Pose pose() const;
  Box box() const;
  // These two cover the time since the last start.
  bool was_hurt() const;
  RelicRange doors_met() const { return doors_met_; }
  // The landmarks that the hero could touch now, and some more.
  std::span<const LandmarkId> nearby() const { return nearby_; }

  // Counts every tick since it was made, which is how navigation's work is measured.
  std::int64_t ticks_run() const { return ticks_run_; }

 private:
  void begin(const WorldState& source, EntityId hero, int relics, PlayTick moment);
  void gather_props(Vec2 feet);
  void bring(LandmarkId id);
  EntityId entity_of(std::optional<LandmarkId> id) const;

  const Stage* stage_;
  const Landmarks* landmarks_;
  WorldState world_;
  Scratch scratch_;
  std::vector<WorldEvent> events_;
  std::vector<LandmarkId> nearby_;
  std::vector<LandmarkId> lowered_gates_;
  Vec2 gathered_at_;
  int relics_ = 0;
  RelicRange doors_met_;
  std::int64_t ticks_run_ = 0;
};

}  // namespace tomb::navigation
