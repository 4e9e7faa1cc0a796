#pragma once

#include <vector>

#include "mastaba/sim/leaderboard.hpp"
#include "record/playback.hpp"
#include "sim/view.hpp"

namespace mastaba {

// A recording as a spectator would have seen it, at any speed and between ticks too.
class ReplayPlayer {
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
  // Pauses, one tick or one frame of the track further on, or back.
  void step_forward();
  void step_back();
  // To the next player, or with -1 the one before.
  void change_focus(int direction);

  bool paused() const { return paused_; }
  double speed() const { return speed_; }
  Tick tick() const { return shown_.world.tick(); }
  Tick first_tick() const { return playback_.first_tick(); }
  Tick last_tick() const { return playback_.last_tick(); }
  bool truncated() const { return recording_.truncated(); }
  double seconds() const { return (static_cast<double>(tick()) + ticks_past_shown_) / ticks_per_second; }
  // Whether it has sought since the last call.
  bool take_leap() { return std::exchange(leapt_, false); }

  const std::shared_ptr<const Stage>& stage() const { return shown_.stage; }
  EntityId focus() const { return focus_; }
  const Leaderboard& leaderboard() const { return leaderboard_; }
  // Good until the next call of anything that is not const.
  const WorldState& drawn_world();
  double play_ticks() const;
  std::vector<WorldEvent> take_events() { return std::exchange(events_, {}); }

 private:
  struct Still {
    std::shared_ptr<const Stage> stage;
    WorldState world;
    std::vector<WorldEvent> events;  // that led to it
    bool follows = false;            // from the still before it
  };

  void read_next();
  void show_next();
  void find_players();
  double fraction() const;

  Recording recording_;
  Playback playback_;
  Still shown_;
  Still next_;
  bool has_next_ = false;
  double ticks_past_shown_ = 0;
  bool paused_ = false;
  double speed_ = 1;
  bool leapt_ = false;
  std::string followed_name_;  // which outlasts a level, unlike the entity
  EntityId focus_;
  Leaderboard leaderboard_;
  ViewIndex views_;
  WorldState drawn_;
  std::vector<WorldEvent> events_;
};

}  // namespace mastaba
