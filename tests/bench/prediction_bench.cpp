// Usage: prediction-bench [SECONDS]
// Four of Duneball's bots play as clients on the simulated network. This prints how well they predicted, and
// at what cost.

#include <fmt/core.h>

#include <numeric>
#include <string>

#include "tests/support/duneball/four_bots.hpp"

namespace {

void print_spread(std::string_view title, const std::vector<double>& sorted) {
  const double mean = std::reduce(sorted.begin(), sorted.end()) / static_cast<double>(sorted.size());
  fmt::print("{}: mean {:.3f}, 99th percentile {:.3f}, most {:.3f}\n", title, mean,
             sorted.at(sorted.size() * 99 / 100), sorted.back());
}

}  // namespace

int main(int argc, char** argv) try {
  const mastaba::test::DuneballFigures got =
      mastaba::test::play_four_bots(argc > 1 ? std::stoi(argv[1]) : 600);
  fmt::print("Duneball, 4 clients, {} s at 150 ms with 30 ms of jitter and 5% loss; {} goals\n", got.seconds,
             got.goals);
  fmt::print("bullets: {} matched, {} rejected, {} doubles, {} gaps\n", got.matched_spawns,
             got.rejected_spawns, got.doubles, got.gaps);
  fmt::print("snaps per player-second: {:.4f}\n", static_cast<double>(got.snaps) / got.seconds / 4);
  print_spread("px from the drawn ball to the server's", got.ball_errors_px);
  fmt::print("beams: {} hit an enemy on the screen, and {} of those on the server\n", got.beams_hit_on_screen,
             got.beams_hit_on_both);
  fmt::print("frames for each enemy: {} in sight, {} of those late; {} withheld, of {}\n",
             got.frames_with_enemy_in_sight, got.frames_with_enemy_late, got.frames_with_enemy_withheld,
             2 * got.frame_ms.size());
  fmt::print("B/s: {:.0f} up at most, {:.0f} down\n", got.most_up_bytes_per_s, got.down_bytes_per_s);
  print_spread("ms a frame, to decode, predict and smooth", got.frame_ms);
} catch (const std::exception& error) {
  fmt::print(stderr, "prediction-bench: {}\n", error.what());
  return 1;
}
