#pragma once

#include <functional>
#include <vector>

#include "duneball.hpp"
#include "tests/support/harness/harness.hpp"

namespace mastaba::test {

// A round trip of 150 ms, with 30 ms of jitter and 5% loss.
inline LinkConditions duneball_link() { return LinkConditions::from_flags(150, 30, 5); }
// An endless match on Duneball's own map.
RoomOptions duneball_room();

// What four bots saw as real clients, at one frame a tick. Counts are sums over the four.
struct DuneballFigures {
  double seconds = 0;
  int goals = 0;
  std::uint64_t matched_spawns = 0;
  std::uint64_t rejected_spawns = 0;
  int doubles = 0;  // frames that drew one of the player's bullets twice
  int gaps = 0;     // times that one of its bullets was missing, or vanished and came back
  std::uint64_t snaps = 0;
  int frames_with_enemy_in_sight = 0;
  int frames_with_enemy_late = 0;  // it was in sight on the server, and the client did not have it
  int frames_with_enemy_withheld = 0;
  int beams_hit_on_screen = 0;
  int beams_hit_on_both = 0;
  double most_up_bytes_per_s = 0;
  double down_bytes_per_s = 0;
  // These are sorted.
  std::vector<double> ball_errors_px;  // from the drawn ball to the server's at the same moment
  std::vector<double> frame_ms;        // of decoding, predicting and preparing the drawn world
};

DuneballFigures play_four_bots(int seconds);

}  // namespace mastaba::test
