#pragma once

#include <optional>

#include "tomb/client/hud/kill_feed.hpp"
#include "tomb/client/liveries.hpp"

namespace tomb::client {

// Draws the whole HUD. Where two of its parts would share a place, it chooses.
void draw_match_hud(Canvas& canvas, const Scene& scene, const KillFeed& feed);

// Shows health, and the time or a raid's progress.
void draw_gauges(Canvas& canvas, const Scene& scene);

// A sign at the edge of the view, for something that is out of sight.
struct Pointer {
  FinePoint way;  // from the middle of the view
  std::string_view icon;
  Colour dye;
};
// Toward a raid's teammates and its nearest relic or exit, or toward the relics of the capture mode.
std::vector<Pointer> pointers_of(const Scene& scene);
void draw_pointers(Canvas& canvas, const Scene& scene);

void draw_leaders(Canvas& canvas, const Scene& scene);
void draw_scoreboard(Canvas& canvas, const Scene& scene);
// False, and nothing drawn, until the rows of the results have come.
bool draw_results(Canvas& canvas, const Scene& scene);
// The team's best time and the server's, or why this raid sets no record. Empty in other modes.
std::string records_line(const Scene& scene);
// Such as 1:23.45.
std::string stopwatch_text(Fixed seconds);
void draw_banner(Canvas& canvas, const Scene& scene);
void draw_notice(Canvas& canvas, const Scene& scene);
// Shows the text of a lesson or a cutscene.
void draw_caption(Canvas& canvas, const Scene& scene);
void draw_key_reminder(Canvas& canvas, const Scene& scene);

// At most `max_rows`: the best, and then the viewer with those around it. Null stands for a gap.
std::vector<const Standing*> score_rows(const Leaderboard& board, std::size_t max_rows,
                                        std::size_t neighbours);

// The large message that shows while play is stopped.
struct Banner {
  std::string heading;
  std::string detail;
  std::string name;  // before the heading, as far as it fits
};
std::optional<Banner> banner_of(const Scene& scene);
// A line of news for a match that goes on, or nothing.
std::string notice_of(const Scene& scene);
std::string key_reminder(const Scene& scene);
// Puts the player's own key or button in place of each action in braces, such as {jump}.
std::string with_key_names(const Scene& scene, std::string_view text);
// Such as "Tab scores". Empty if the action has no key.
std::string key_hint(const Scene& scene, std::string_view action, std::string_view effect);

// With an ellipsis in place of what does not fit.
std::string shortened(Canvas& canvas, std::string_view text, int size_px, int max_width_px);
// For a part of the HUD in this area, which fades as the followed hero comes beneath it.
double opacity_over_hero(const Scene& scene, const Rect& area);
void draw_panel(Canvas& canvas, const Rect& area, double opacity = 1);

constexpr std::int64_t whole_seconds(std::int64_t ticks) {
  return ticks <= 0 ? 0 : (ticks + ticks_per_second - 1) / ticks_per_second;
}

}  // namespace tomb::client
