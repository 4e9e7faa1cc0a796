#pragma once

#include <filesystem>
#include <string>

#include "client/sdl.hpp"
#include "mastaba/client/shapes.hpp"

namespace mastaba {

// The program's one window, and with it SDL's lifetime.
class Window {
 public:
  // Opens at a whole multiple of the view's size. Throws if there is no display.
  Window(const std::string& title, Point view_size, bool has_least_size = true);

  SDL_Renderer& renderer() { return *renderer_; }
  Point view_size() const { return view_size_; }

  void set_full_screen(bool wanted);
  // Whether keys make SDL_TEXTINPUT events. While they do, an input method may swallow held keys.
  void set_typing(bool wanted);

  // Saves what has been drawn since the last `present`. Throws InputError if the file cannot be written.
  void save_png(const std::filesystem::path& path);
  void present() { SDL_RenderPresent(renderer_.get()); }
  int refresh_rate_hz() const;

 private:
  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video() { SDL_Quit(); }
  };

  Video video_;
  Point view_size_;
  SdlPointer<SDL_Window, SDL_DestroyWindow> window_;
  SdlPointer<SDL_Renderer, SDL_DestroyRenderer> renderer_;
};

}  // namespace mastaba
