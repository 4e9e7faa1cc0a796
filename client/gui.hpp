#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "client/sdl.hpp"
#include "mastaba/client/shapes.hpp"

struct ImFont;

namespace mastaba {

class GuiLetters;

// Dear ImGui on the game's renderer, in the game's colours and scaled with the window. There is one at a
// time. ImGui's coordinates are the window's pixels, and its key indices are scancodes.
class Gui {
 public:
  // Menus are laid out for this size, whatever a game's view is, and scaled to the window.
  static constexpr Point layout_size{640, 360};

  explicit Gui(SDL_Renderer& renderer);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  // ImGui sees one press in a frame, and does not know its place among typed letters. An event that it does
  // not take yet must wait for a later frame, with all that follow it.
  bool takes(const SDL_Event& event) const;
  void hold_events(int frames) { busy_frames_ = std::max(busy_frames_, frames); }
  void handle_mouse(const SDL_Event& event);
  // Keys and text. A pad's directions, A, B and X count as the arrows, Enter, Escape and Backspace.
  void handle_keys(const SDL_Event& event);
  // Call it while the keys go elsewhere, since their release would be missed.
  void release_keys() { held_direction_ = stick_direction_ = SDL_SCANCODE_UNKNOWN; }

  // ImGui's functions may be called between these two.
  void begin_frame();
  void draw();

  // Call with text that a user wrote. From the next frame on, the fonts have its letters.
  void need_letters(std::string_view text);

  // Pixels of the window to one of the view.
  float scale() const { return scale_; }
  // Whether the last press was on a pad.
  bool pad_in_use() const { return pad_in_use_; }
  // The default font is smaller than these.
  ImFont* menu_font() const { return menu_font_; }
  ImFont* heading_font() const { return heading_font_; }

 private:
  void rescale(float scale);
  void press(SDL_Scancode key, bool on_pad);
  void hold_direction(SDL_Scancode key);
  void handle_stick(const SDL_ControllerAxisEvent& motion);

  SDL_Renderer& renderer_;
  float scale_ = 0;
  std::unique_ptr<GuiLetters> letters_;
  Texture glyphs_;
  ImFont* menu_font_ = nullptr;
  ImFont* heading_font_ = nullptr;
  int busy_frames_ = 0;
  bool pad_in_use_ = false;
  SDL_Scancode held_direction_ = SDL_SCANCODE_UNKNOWN;  // on a pad, which does not repeat by itself
  SDL_Scancode stick_direction_ = SDL_SCANCODE_UNKNOWN;
  std::uint64_t repeat_at_ms_ = 0;
  std::uint64_t frame_began_ms_ = 0;
};

}  // namespace mastaba
