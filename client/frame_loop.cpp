#include "client/frame_loop.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "platform/clock.hpp"

namespace mastaba {

FrameLoop::FrameLoop(Shell& shell, std::unique_ptr<Screen> first) : shell_(shell), start_(monotonic_now()) {
  shell_.open(std::move(first));
}

bool FrameLoop::run_frame() {
  shell_.restack();
  read_events();
  const Time now = monotonic_now();
  shell_.audio.update(now);
  for (const auto& screen : shell_.screens()) screen->update(now);
  draw(now);
  const bool time_is_up = shell_.plan.duration && now - start_ >= *shell_.plan.duration;
  return !user_leaves() && !time_is_up;
}

bool FrameLoop::finish() {
  shell_.save_settings();
  if (!shell_.plan.screenshot.empty()) shell_.window.save_png(shell_.plan.screenshot);
  return shell_.screens().front()->ends_well(!user_leaves());
}

bool FrameLoop::gui_has_keys() const {
  return top().keys() == Screen::Keys::Menu || top().keys() == Screen::Keys::Waiting;
}

void FrameLoop::route_keys() {
  const Screen::Keys keys = top().keys();
  shell_.controls.set_listening(keys == Screen::Keys::Play || keys == Screen::Keys::Waiting);
  if (!gui_has_keys()) shell_.gui.input().release_keys();
  shell_.window.set_typing(keys == Screen::Keys::Menu || keys == Screen::Keys::Text);
}

// A click on the overlay must not hold up the keys of play.
bool FrameLoop::is_for_gui(const SDL_Event& event) const {
  return gui_has_keys() || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

std::optional<SDL_Event> FrameLoop::next_event() {
  if (postponed_) return std::exchange(postponed_, std::nullopt);
  SDL_Event event;
  return SDL_PollEvent(&event) != 0 ? std::optional(event) : std::nullopt;
}

// An event waits while a menu is busy or about to change, so that fast keys each reach the right one.
void FrameLoop::read_events() {
  for (route_keys(); !shell_.restacking(); route_keys()) {
    const std::optional<SDL_Event> event = next_event();
    if (!event) return;
    if (is_for_gui(*event) && !shell_.gui.input().takes(*event)) {
      postponed_ = event;
      return;
    }
    dispatch(*event);
    if (event->type == SDL_TEXTEDITING_EXT) SDL_free(event->editExt.text);
  }
}

void FrameLoop::dispatch(const SDL_Event& event) {
  // SDL turns SIGINT and SIGTERM into this. Nobody may be there to answer a question.
  if (event.type == SDL_QUIT) shell_.quit();
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) close_window();
  shell_.audio.handle(event);
  if (shell_.controls.handle(event)) return;
  if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_F11 && event.key.repeat == 0) {
    shell_.settings().full_screen = !shell_.settings().full_screen;
    shell_.apply_settings();
  }
  shell_.gui.input().handle_mouse(event);
  if (gui_has_keys()) shell_.gui.input().handle_keys(event);
  top().handle(event);
}

void FrameLoop::close_window() {
  for (const auto& screen : shell_.screens() | std::views::reverse) {
    const bool delayed = screen->delays_closing();
    if (delayed) return;
  }
  shell_.quit();
}

void FrameLoop::draw(Time now) {
  Canvas& canvas = shell_.canvas;
  canvas.begin_frame();
  if (std::ranges::none_of(shell_.screens() | std::views::reverse,
                           [&](const auto& screen) { return screen->draw_picture(now); })) {
    shell_.presenter.draw_title(canvas, std::chrono::duration<double>(now - start_).count());
  }
  shell_.gui.begin_frame();
  top().show();
  shell_.gui.draw();
}

bool run_frames(Shell& shell, std::unique_ptr<Screen> first) {
  FrameLoop loop(shell, std::move(first));
  while (loop.run_frame()) shell.window.present();
  return loop.finish();
}

}  // namespace mastaba
