#include "client/match/room_signs.hpp"

#include <fmt/core.h>

#include "client/colours.hpp"

namespace mastaba {
namespace {

constexpr int sign_left_px = 8;
constexpr int sign_top_px = 96;
constexpr int sign_row_px = 11;
constexpr int sign_text_px = 220;

// The first line is its heading. Returns the top of the next sign.
int draw_sign(Canvas& canvas, int top, const std::vector<std::string>& lines) {
  int width_px = 0;
  for (const std::string& line : lines)
    width_px = std::max(width_px, canvas.measure(line, {.max_width_px = sign_text_px}).x);
  const int height_px = sign_row_px * static_cast<int>(lines.size()) + 5;
  canvas.fill({sign_left_px - 3, top, width_px + 11, height_px}, colours::night.faded(0.85));
  canvas.fill({sign_left_px - 3, top, 2, height_px}, colours::gold);
  for (int row = 0; row < std::ssize(lines); ++row) {
    canvas.text(lines[row], {sign_left_px + 3, top + 3 + row * sign_row_px},
                {.colour = row == 0 ? colours::gold : colours::linen, .max_width_px = sign_text_px});
  }
  return top + height_px + 3;
}

std::string how_to_vote(const Controls& controls) {
  const std::string yes = controls.names_of("ballot_yes", controls.last_device());
  const std::string no = controls.names_of("ballot_no", controls.last_device());
  if (yes.empty() || no.empty()) return fmt::format("{}, then Votes", controls.name_of("menu"));
  return fmt::format("{} yes   ·   {} no", yes, no);
}

// Three rising bars, of which only the first is lit.
void draw_weak_signal(Canvas& canvas) {
  const Point foot{canvas.size().x - 26, canvas.size().y - 24};
  const TextStyle style{.colour = colours::torchlight, .align = Align::Right};
  const int words_px = canvas.measure("Bad connection", style).x;
  canvas.fill({foot.x - words_px - 9, foot.y - 13, words_px + 28, 16}, colours::night.faded(0.85));
  canvas.text("Bad connection", {foot.x - 5, foot.y - 10}, style);
  for (int bar = 0; bar < 3; ++bar)
    canvas.fill({foot.x + 5 * bar, foot.y - 4 - 3 * bar, 4, 4 + 3 * bar},
                bar == 0 ? colours::torchlight : colours::umber);
}

}  // namespace

void RoomSigns::update(const SessionStats& stats, Time now) {
  constexpr Time counting_time = std::chrono::seconds{3};
  if (now - counted_at_ < counting_time && stats.snapshots >= snapshots_) return;
  // A new session counts from zero.
  const auto lost =
      static_cast<double>(stats.lost_snapshots - std::min(stats.lost_snapshots, lost_snapshots_));
  const auto arrived = static_cast<double>(stats.snapshots - std::min(stats.snapshots, snapshots_));
  is_bad_ = stats.round_trip > bad_round_trip || lost > bad_loss * (lost + arrived);
  counted_at_ = now;
  snapshots_ = stats.snapshots;
  lost_snapshots_ = stats.lost_snapshots;
}

void RoomSigns::draw(Canvas& canvas, const ClientSession& session, const Controls& controls) const {
  const Canvas::StandardSize standard(canvas, Canvas::StandardSize::Fit::Legible);
  const RoomStatus& room = session.room();
  const auto seconds_until = [&](Tick tick) {
    return std::max<Tick>(tick - session.received_world().tick(), 0) / ticks_per_second + 1;
  };
  int top = std::min(sign_top_px, canvas.size().y / 4);
  if (room.vote) {
    std::vector lines{room.vote->question,
                      fmt::format("{} yes of {} needed, {} no   ·   {} s", room.vote->yes, room.vote->needed,
                                  room.vote->no, seconds_until(room.vote->ends_at))};
    if (room.vote->may_answer) lines.push_back(how_to_vote(controls));
    top = draw_sign(canvas, top, lines);
  }
  if (room.paused_until != 0)
    top =
        draw_sign(canvas, top, {fmt::format("Paused by a vote, for {} s", seconds_until(room.paused_until))});
  if (room.queue_place > 0)
    draw_sign(canvas, top, {fmt::format("You are number {} in the queue", room.queue_place)});
  if (is_bad_) draw_weak_signal(canvas);
}

}  // namespace mastaba
