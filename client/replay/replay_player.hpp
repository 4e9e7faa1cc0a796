#pragma once

#include <vector>

#include "client/viewer/viewer_feed.hpp"
#include "record/playback.hpp"
#include "sim/view.hpp"

namespace mastaba {

// A recording as a spectator would have seen it, at any speed and between ticks too.
class ReplayPlayer final : public ViewerFeed {
 public:
  static constexpr double slowest_speed = 0.125;
  static constexpr double fastest_speed = 16;

  // Throws InputError if there is nothing to play.
  ReplayPlayer(const Game& game, Recording recording);

  // Lets real time pass. It pauses at the end.
  void update(double seconds);
  void toggle_pause();
  void scale_speed(double factor);
  void seek(Tick tick);
  // The same, but from within a gap in the recording it goes on to the far side.
  void skip_to(Tick tick);
  // These pause, and move by one tick, or by one frame if the recording is played from its track.
  void step_forward();
  void step_back();
  // 1 goes to the start of the next match, and -1 to the start of this one or, from there, of the one before.
  void skip_match(int direction);

  bool paused() const { return paused_; }
  double speed() const { return speed_; }
  Tick tick() const { return shown_.world.tick(); }
  Tick first_tick() const { return playback_.first_tick(); }
  Tick last_tick() const { return playback_.last_tick(); }
  bool truncated() const { return recording_.truncated(); }
  std::span<const Segment* const> match_starts() const { return match_starts_; }
  // Which of those matches is shown, from 0.
  std::size_t match() const;
  // Whether it has sought since the last call.
  bool take_seek() { return std::exchange(has_sought_, false); }

  // The scene's world is good until the next call of anything that is not const.
  Scene scene(Time now) override;
  void take_events(std::vector<WorldEvent>& events) override;
  const Leaderboard& leaderboard() const override { return leaderboard_; }
  EntityId focus() const override { return focus_; }
  void follow(EntityId player) override;

 private:
  struct Frame {
    std::shared_ptr<const Stage> stage;
    WorldState world;
    std::vector<WorldEvent> events;  // that led to it
    bool follows = false;            // it continues from the frame before, with no gap between them
  };

  void read_next();
  void show_next();
  void find_players();
  double fraction() const;

  Recording recording_;
  std::vector<const Segment*> match_starts_ = recording_.match_starts();
  Playback playback_;
  Frame shown_;
  Frame next_;
  bool has_next_ = false;
  double ticks_past_shown_ = 0;
  bool paused_ = false;
  double speed_ = 1;
  bool has_sought_ = false;
  std::string followed_name_;  // a name outlasts a level, and an entity does not
  EntityId focus_;
  Leaderboard leaderboard_;
  ViewIndex views_;
  WorldState drawn_;
  std::vector<WorldEvent> events_;
};

}  // namespace mastaba
