#include "client/window.hpp"

#include <SDL_image.h>

#include <algorithm>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// The largest whole scale at which the window fits in 1280 x 720.
int first_scale(Point view_size) { return std::max(1, std::min(1280 / view_size.x, 720 / view_size.y)); }

}  // namespace

Window::Video::Video() {
  // Otherwise an input method's unfinished text is cut at 31 bytes.
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
  // A closed window may need a question, and a signal does not, so SDL_QUIT must stand for the signal alone.
  SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
  SDL_SetMainReady();
  const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
  // Finding no display, SDL draws into memory, where nobody would see the game unless that was asked for.
  const bool unseen = started && SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr &&
                      std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen";
  if (started && !unseen) return;
  const std::string reason = started ? "" : std::string(" (") + SDL_GetError() + ")";
  SDL_Quit();
  throw std::runtime_error("there is no display to open a window on" + reason +
                           ". Check DISPLAY or WAYLAND_DISPLAY; the bots play without one");
}

Window::Window(const std::string& title, Point view_size, bool has_least_size)
    : view_size_(view_size),
      window_(
          made(SDL_CreateWindow(title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                first_scale(view_size) * view_size.x, first_scale(view_size) * view_size.y,
                                SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
               "open a window")),
      renderer_(
          made(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC), "draw in the window")) {
  if (has_least_size) SDL_SetWindowMinimumSize(window_.get(), view_size.x, view_size.y);
}

void Window::set_full_screen(bool wanted) {
  SDL_SetWindowFullscreen(window_.get(), wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::set_typing(bool wanted) {
  if (wanted == (SDL_IsTextInputActive() == SDL_TRUE)) return;
  if (wanted) {
    SDL_StartTextInput();
  } else {
    SDL_StopTextInput();
  }
}

void Window::save_png(const std::filesystem::path& path) {
  Point size;
  SDL_GetRendererOutputSize(renderer_.get(), &size.x, &size.y);
  const Surface frame(made(SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 24, SDL_PIXELFORMAT_RGB24),
                           "take a screenshot"));
  SDL_RenderSetViewport(renderer_.get(), nullptr);
  if (SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGB24, frame->pixels, frame->pitch) != 0)
    throw_sdl_error("take a screenshot");
  if (IMG_SavePNG(frame.get(), path.string().c_str()) != 0)
    throw InputError("cannot write the screenshot " + path.string() + ": " + SDL_GetError());
}

int Window::refresh_rate_hz() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_.get()), &mode);
  return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
}

}  // namespace mastaba
