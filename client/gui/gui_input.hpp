#pragma once

#include <SDL_events.h>

#include <algorithm>
#include <cstdint>

namespace mastaba {

// Hands SDL's events to ImGui, whose key indices are scancodes. ImGui's own backend for SDL keeps only what
// is down when a frame begins, and so would lose fast keys.
class GuiInput {
 public:
  // Needs ImGui's context.
  explicit GuiInput(SDL_Window& window);

  // ImGui sees one press in a frame, and does not know its place among typed letters. An event that it does
  // not take yet must wait for a later frame, with all that follow it.
  bool takes(const SDL_Event& event) const;
  void hold_events(int frames) { busy_frames_ = std::max(busy_frames_, frames); }
  void handle_mouse(const SDL_Event& event);
  // Keys and text. A pad's directions, A, B and X count as the arrows, Enter, Escape and Backspace.
  void handle_keys(const SDL_Event& event);
  // Call it while the keys go elsewhere, since their release would be missed.
  void release_keys() { held_direction_ = stick_direction_ = SDL_SCANCODE_UNKNOWN; }

  // Whether the last press was on a pad.
  bool pad_in_use() const { return pad_in_use_; }

  // Before ImGui's frame, and after it.
  void begin_frame();
  void end_frame();

 private:
  void press(SDL_Scancode key, bool on_pad);
  void hold_direction(SDL_Scancode key);
  void handle_stick(const SDL_ControllerAxisEvent& motion);

  SDL_Window& window_;
  int busy_frames_ = 0;
  bool pad_in_use_ = false;
  SDL_Scancode held_direction_ = SDL_SCANCODE_UNKNOWN;  // on a pad, which does not repeat by itself
  SDL_Scancode stick_direction_ = SDL_SCANCODE_UNKNOWN;
  std::uint64_t repeat_at_ms_ = 0;
  std::uint64_t frame_began_ms_ = 0;
};

}  // namespace mastaba
