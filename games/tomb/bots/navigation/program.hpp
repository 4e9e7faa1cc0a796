#pragma once

#include "tomb/bots/navigation/place.hpp"

namespace tomb::navigation {

// How a move begins.
enum class Opening : std::uint8_t {
  Steer,      // with no key but the stick
  Crawl,      // with the stick held down as well
  Jump,       // off a floor or a wall
  LedgeJump,  // runs until the floor ends, then jumps
  Drop,       // through a one-way floor
  Blast,      // out of a flower
};

// A short recipe for input. It steers toward points, so it ends in the same place from slightly different
// starts. Distances count from where it begins, and ticks from when the hero leaves the floor.
struct Program {
  static constexpr std::int16_t far_px = 4096;

  Opening opening = Opening::Steer;
  std::int16_t goal_px = 0;
  std::uint8_t hold_ticks = 0;  // of the jump key
  bool glides = false;          // holds it to the end
  std::int16_t via_px = 0;      // steered toward until the turn
  std::uint8_t turn_tick = 0;
  std::int8_t aim_x = 0;
  std::int8_t aim_y = 0;
};

// Turns a program into input, tick by tick.
class Pilot {
 public:
  Pilot(const Program& program, Fixed origin_x) : program_(program), origin_x_(origin_x) {}

  Input next(const Pose& pose);
  // Whether reaching a place ends the move. Before the program's turn, only a landing does.
  bool may_end(const Pose& pose) const {
    return ticks_ >= program_.turn_tick || (flight_ticks_ > 0 && pose.on_floor);
  }

 private:
  Program program_;
  Fixed origin_x_;
  int ticks_ = 0;
  int flight_ticks_ = 0;
};

// The stick that covers the distance, slowing to a walk at the end.
std::int8_t tilt_toward(Fixed distance_px);

// The input that keeps a hero at a place, or brings a close one to it.
Input hold_on(const Place& place, const Pose& pose);

}  // namespace tomb::navigation
