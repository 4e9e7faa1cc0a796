#include "client/client_app.hpp"

#include <ranges>

namespace mastaba {

bool ClientApp::frame(Time now) {
  if (!first_frame_at_) first_frame_at_ = now;
  shell_.restack();
  read_events();
  shell_.audio.update(now);
  for (const auto& screen : shell_.screens()) screen->update(now);
  draw(now);
  const bool time_is_up = shell_.plan.duration && now - *first_frame_at_ >= *shell_.plan.duration;
  return !user_leaves() && !time_is_up;
}

void ClientApp::update_unseen(Time now) {
  shell_.restack();
  read_events();
  shell_.audio.set_music({});
  shell_.audio.update(now);
  for (const auto& screen : shell_.screens()) screen->update(now);
}

bool ClientApp::finish() {
  shell_.save_settings();
  if (!shell_.plan.screenshot.empty()) shell_.window.save_png(shell_.plan.screenshot);
  return shell_.screens().front()->ends_well(!user_leaves());
}

bool ClientApp::gui_has_keys() const {
  return top().keys() == Screen::Keys::Menu || top().keys() == Screen::Keys::Waiting;
}

void ClientApp::route_keys() {
  const Screen::Keys keys = top().keys();
  shell_.controls.set_listening(keys == Screen::Keys::Play || keys == Screen::Keys::Waiting);
  if (!gui_has_keys()) shell_.gui.input().release_keys();
  shell_.window.set_typing(keys == Screen::Keys::Menu || keys == Screen::Keys::Text);
}

// A click on the overlay must not hold up the keys of play.
bool ClientApp::is_for_gui(const SDL_Event& event) const {
  return gui_has_keys() || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

// An event waits while a menu is busy or about to change, so that fast keys each reach the right one.
void ClientApp::read_events() {
  route_keys();
  while (!shell_.restacking()) {
    SDL_Event event = postponed_.value_or(SDL_Event{});
    if (!postponed_ && SDL_PollEvent(&event) == 0) return;
    postponed_.reset();
    if (is_for_gui(event) && !shell_.gui.input().takes(event)) {
      postponed_ = event;
      return;
    }
    dispatch(event);
    if (event.type == SDL_TEXTEDITING_EXT) SDL_free(event.editExt.text);
    route_keys();
  }
}

void ClientApp::dispatch(const SDL_Event& event) {
  // SDL turns SIGINT and SIGTERM into this. Nobody may be there to answer a question.
  if (event.type == SDL_QUIT) shell_.quit();
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE) close_window();
  shell_.audio.handle(event);
  const bool intercepted = top().intercept(event);
  if (intercepted) {
    shell_.gui.input().handle_mouse(event);
    return;
  }
  const bool consumed = shell_.controls.handle(event);
  if (consumed) return;
  if (event.type == SDL_KEYDOWN && event.key.keysym.scancode == SDL_SCANCODE_F11 && event.key.repeat == 0) {
    shell_.settings().full_screen = !shell_.settings().full_screen;
    shell_.apply_settings();
  }
  shell_.gui.input().handle_mouse(event);
  if (gui_has_keys()) shell_.gui.input().handle_keys(event);
  top().handle(event);
}

void ClientApp::close_window() {
  for (const auto& screen : shell_.screens() | std::views::reverse) {
    const bool delayed = screen->delays_closing();
    if (delayed) return;
  }
  shell_.quit();
}

void ClientApp::draw(Time now) {
  shell_.canvas.begin_frame();
  shell_.gui.input().repeat_held_direction(now);
  draw_picture(now);
  shell_.gui.begin_frame(now);
  top().show();
  shell_.gui.draw();
}

void ClientApp::draw_picture(Time now) {
  for (const auto& screen : shell_.screens() | std::views::reverse) {
    const bool drawn = screen->draw_picture(now);
    if (drawn) return;
  }
  shell_.audio.set_music(shell_.presenter.title_music());
  shell_.presenter.draw_title(shell_.canvas, std::chrono::duration<double>(now - *first_frame_at_).count());
}

}  // namespace mastaba
