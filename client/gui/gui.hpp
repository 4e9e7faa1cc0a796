#pragma once

#include <memory>
#include <string_view>

#include "client/gui/gui_input.hpp"
#include "client/sdl.hpp"
#include "mastaba/client/shapes.hpp"

struct ImFont;

namespace mastaba {

class ExtraGlyphs;

// Dear ImGui on the game's renderer, in the game's colours and scaled with the window. There is one at a
// time. ImGui's coordinates are the window's pixels.
class Gui {
 public:
  Gui(SDL_Renderer& renderer, Point view_size);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  GuiInput& input() { return input_; }
  const GuiInput& input() const { return input_; }

  // ImGui's functions may be called between these two.
  void begin_frame(Time now);
  void draw();

  // Call it with text that a user wrote. From the next frame on, the fonts have its letters.
  void need_letters(std::string_view text);

  // Pixels of the window to one of the menus' own. In a small window it stays large enough to read.
  float scale() const { return scale_; }
  // The height in the window of a place in the game's view, when that is drawn at its standard size.
  float height_in_window(float view_px) const;
  // The default font is smaller than these.
  ImFont* menu_font() const { return menu_font_; }
  ImFont* heading_font() const { return heading_font_; }

 private:
  struct Context {
    Context();
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();
  };

  void rescale(float scale);

  SDL_Renderer& renderer_;
  Point view_size_;
  Point window_size_;
  Context context_;
  GuiInput input_;
  float scale_ = 0;
  std::unique_ptr<ExtraGlyphs> extra_glyphs_;
  Texture glyphs_;
  ImFont* menu_font_ = nullptr;
  ImFont* heading_font_ = nullptr;
};

}  // namespace mastaba
