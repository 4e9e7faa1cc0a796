#include "client/replay/replay_screen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "client/colours.hpp"
#include "client/menus/screens.hpp"
#include "client/viewer/match_viewer.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr Tick skip_ticks = Tick{5} * ticks_per_second;
constexpr int timeline_and_status_px = 23;
constexpr auto controls_fit = Canvas::StandardSize::Fit::Legible;

constexpr TextStyle reminder_style{.size_px = 7, .colour = colours::dust, .align = Align::Centre};

constexpr auto replay_keys_of_buttons = std::to_array<std::pair<int, SDL_Scancode>>({
    {SDL_CONTROLLER_BUTTON_A, SDL_SCANCODE_SPACE},
    {SDL_CONTROLLER_BUTTON_B, SDL_SCANCODE_ESCAPE},
    {SDL_CONTROLLER_BUTTON_START, SDL_SCANCODE_ESCAPE},
    {SDL_CONTROLLER_BUTTON_X, SDL_SCANCODE_COMMA},
    {SDL_CONTROLLER_BUTTON_Y, SDL_SCANCODE_PERIOD},
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_SCANCODE_LEFT},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_SCANCODE_RIGHT},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_SCANCODE_UP},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_SCANCODE_DOWN},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, SDL_SCANCODE_B},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, SDL_SCANCODE_N},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, SDL_SCANCODE_PAGEUP},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, SDL_SCANCODE_PAGEDOWN},
});

class ReplayScreen final : public Screen {
 public:
  ReplayScreen(Shell& shell, std::unique_ptr<ReplayPlayer> player)
      : shell_(shell), canvas_(shell.canvas), player_(std::move(player)), viewer_(shell) {}

  Keys keys() const override { return Keys::Play; }

  void handle(const SDL_Event& event) override {
    const Canvas::StandardSize standard(canvas_, controls_fit);
    if (event.type == SDL_KEYDOWN) {
      guarded([&] { press(event.key.keysym.scancode, event.key.repeat != 0); });
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
      for (const auto& mapping : replay_keys_of_buttons) {
        if (mapping.first == event.cbutton.button) guarded([&] { press(mapping.second, false); });
      }
    } else if (event.type == SDL_MOUSEBUTTONDOWN) {
      const Point mouse = canvas_.under_mouse({event.button.x, event.button.y});
      dragging_ = mouse.y >= canvas_.size().y - controls_height_px_;
      if (dragging_) dragged_to_x_ = mouse.x;
    } else if (event.type == SDL_MOUSEMOTION && dragging_) {
      dragged_to_x_ = canvas_.under_mouse({event.motion.x, 0}).x;
    } else if (event.type == SDL_MOUSEBUTTONUP) {
      dragging_ = false;
    }
  }

  void update(Time now) override {
    const Time passed = now - updated_at_.value_or(now);
    updated_at_ = now;
    guarded([&] {
      if (dragged_to_x_) {
        const Canvas::StandardSize standard(canvas_, controls_fit);
        const Rect line = timeline();
        player_->seek(player_->first_tick() +
                      length_ticks() * std::clamp(*dragged_to_x_ - line.x, 0, line.width) / line.width);
        dragged_to_x_.reset();
      }
      if (!dragging_) player_->update(std::chrono::duration<double>(passed).count());
      if (player_->take_seek()) viewer_.reset();
      viewer_.update(*player_, now);
    });
  }

  bool draw_picture(Time /*now*/) override {
    guarded([&] {
      viewer_.draw(*player_, MatchViewer::Foreground::Hud);
      draw_controls();
    });
    return !failed_;
  }

 private:
  // A fault in a recording only shows when playback reaches it.
  void guarded(const std::function<void()>& action) {
    try {
      if (!failed_) action();
    } catch (const InputError& error) {
      if (shell_.at_bottom(*this)) throw;
      failed_ = true;
      close();
      shell_.open(make_replay_failure(shell_, error.what()));
    }
  }

  Tick length_ticks() const { return player_->last_tick() - player_->first_tick(); }
  Rect timeline() const { return {8, canvas_.size().y - controls_height_px_ + 4, canvas_.size().x - 16, 3}; }

  int px_along_timeline(Tick tick) const {
    return static_cast<int>(timeline().width * (tick - player_->first_tick()) /
                            std::max<Tick>(length_ticks(), 1));
  }
  std::string match_label() const {
    const std::size_t matches = player_->match_starts().size();
    return matches == 1 ? "" : fmt::format("   match {} of {}", player_->match() + 1, matches);
  }

  void press(SDL_Scancode key, bool repeats) {
    if (key == SDL_SCANCODE_LEFT) player_->seek(player_->tick() - skip_ticks);
    if (key == SDL_SCANCODE_RIGHT) player_->skip_to(player_->tick() + skip_ticks);
    if (key == SDL_SCANCODE_COMMA) player_->step_back();
    if (key == SDL_SCANCODE_PERIOD) player_->step_forward();
    if (repeats) return;
    if (key == SDL_SCANCODE_ESCAPE) close();
    if (key == SDL_SCANCODE_SPACE) player_->toggle_pause();
    if (key == SDL_SCANCODE_UP) player_->scale_speed(2);
    if (key == SDL_SCANCODE_DOWN) player_->scale_speed(0.5);
    if (key == SDL_SCANCODE_HOME) player_->seek(player_->first_tick());
    if (key == SDL_SCANCODE_END) player_->seek(player_->last_tick());
    if (key == SDL_SCANCODE_PAGEUP) player_->skip_match(-1);
    if (key == SDL_SCANCODE_PAGEDOWN) player_->skip_match(1);
    if (key == SDL_SCANCODE_N) viewer_.follow_another(*player_, 1);
    if (key == SDL_SCANCODE_B) viewer_.follow_another(*player_, -1);
  }

  std::string key_reminder() const {
    const bool pad = shell_.controls.last_device() == Device::Pad;
    std::vector<std::string> parts{pad ? "A pauses" : "Space pauses",
                                   pad ? "X and Y step" : ", and . step",
                                   "← → seek",
                                   "↑ ↓ speed",
                                   pad ? "LB and RB change player" : "N and B change player",
                                   shell_.controls.name_of("scoreboard") + " scores",
                                   pad ? "B leaves" : "Esc leaves"};
    if (player_->match_starts().size() > 1)
      parts.insert(parts.begin() + 3, pad ? "Stick clicks change match" : "Page Up and Down change match");
    std::string all;
    std::string line;
    for (const std::string& part : parts) {
      const std::string longer = line.empty() ? part : fmt::format("{}   ·   {}", line, part);
      const bool fits = line.empty() || canvas_.measure(longer, reminder_style).x <= timeline().width;
      if (!fits) all += line + "\n";
      line = fits ? longer : part;
    }
    return all + line;
  }

  void draw_controls() {
    const Canvas::StandardSize standard(canvas_, controls_fit);
    const Point size = canvas_.size();
    const std::string reminder = key_reminder();
    TextStyle on_lines = reminder_style;
    on_lines.wrap_px = size.x;
    controls_height_px_ = timeline_and_status_px + canvas_.measure(reminder, on_lines).y;
    canvas_.fill({0, size.y - controls_height_px_, size.x, controls_height_px_}, colours::night.faded(0.85));
    const Rect line = timeline();
    const Tick played_ticks = player_->tick() - player_->first_tick();
    const int played_px = px_along_timeline(player_->tick());
    canvas_.fill(line, colours::dust.faded(0.35));
    canvas_.fill({line.x, line.y, played_px, line.height}, colours::gold);
    for (const Segment* start : player_->match_starts().subspan(1))
      canvas_.fill({line.x + px_along_timeline(start->first_tick), line.y - 3, 1, line.height + 6},
                   colours::dust);
    canvas_.fill({line.x + played_px - 1, line.y - 2, 3, line.height + 4}, {});

    const int top = line.bottom() + 3;
    const Point status =
        canvas_.text(fmt::format("{}   {} / {}{}   ×{}   tick {}{}", player_->paused() ? "Paused" : "Playing",
                                 minutes_and_seconds(played_ticks), minutes_and_seconds(length_ticks()),
                                 player_->truncated() ? " (cut short)" : "", player_->speed(),
                                 player_->tick(), match_label()),
                     {line.x, top});
    if (const std::optional<Standing>& followed = player_->leaderboard().own) {
      canvas_.text("Watching " + followed->name, {line.right(), top},
                   {.colour = colours::gold,
                    .align = Align::Right,
                    .max_width_px = std::max(1, line.width - status.x - 8)});
    }
    canvas_.text(reminder, {size.x / 2, top + 12}, on_lines);
  }

  Shell& shell_;
  Canvas& canvas_;
  std::unique_ptr<ReplayPlayer> player_;
  MatchViewer viewer_;
  std::optional<Time> updated_at_;
  std::optional<int> dragged_to_x_;
  int controls_height_px_ = timeline_and_status_px;
  bool dragging_ = false;
  bool failed_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_replay_screen(Shell& shell, std::unique_ptr<ReplayPlayer> player) {
  return std::make_unique<ReplayScreen>(shell, std::move(player));
}

std::unique_ptr<Screen> make_replay_failure(Shell& shell, std::string problem) {
  return make_notice(shell, "Unreadable replay", std::move(problem),
                     "If it is a copy, copy it again. One from a newer release needs that release.");
}

std::string minutes_and_seconds(Tick ticks) {
  const Tick seconds = ticks / ticks_per_second;
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

}  // namespace mastaba
