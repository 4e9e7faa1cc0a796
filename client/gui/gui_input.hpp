#pragma once

#include <SDL_events.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "client/input/text_edit.hpp"
#include "mastaba/client/action.hpp"
#include "mastaba/client/shapes.hpp"
#include "net/transport/transport.hpp"

namespace mastaba {

enum class Secrecy : std::uint8_t { Plain, Secret };

// Turns SDL's events into each frame's input for the menus, so that no fast key is lost. ImGui gets the mouse
// alone; the menus ask here for keys and text.
class GuiInput {
 public:
  static constexpr std::size_t max_edits_per_frame = 256;

  // Needs ImGui's context.
  explicit GuiInput(SDL_Window& window);

  // A frame has one press or some typing, since a press may change what the typing goes to. An event that is
  // not taken yet must wait for a later frame, with all that follow it.
  bool takes(const SDL_Event& event) const;
  void hold_events(int frames) { busy_frames_ = std::max(busy_frames_, frames); }
  void handle_mouse(const SDL_Event& event);
  // Keys and text. A pad's directions, A, B and X count as the arrows, Enter, Escape and Backspace.
  void handle_keys(const SDL_Event& event);
  // Whether it is one of the keys, buttons or sticks that move the focus, choose or go back.
  static bool works_menus(Control control);
  // Call it in each frame, after the events: a pad does not repeat a held direction by itself.
  void repeat_held_direction(Time now);
  // Call it while the keys go elsewhere, since their release would be missed.
  void release_keys();

  // Whether this frame's press is that key: an arrow, Enter, Escape, Space, Tab, or Backspace from a pad.
  bool pressed(SDL_Scancode key) const { return pressed_ == key; }
  // 1 if `more` is pressed, -1 if `less` is, and otherwise 0.
  int direction(SDL_Scancode less, SDL_Scancode more) const {
    return int{pressed(more)} - int{pressed(less)};
  }
  bool shift_held() const { return shift_held_; }
  // What this frame asks of the text field in focus.
  const std::vector<TextEdit>& edits() const { return edits_; }
  // Has an input method show its candidates beside the text cursor, which is given in the window's pixels.
  void place_input_method(Rect cursor, Secrecy secrecy = Secrecy::Plain);
  // Nothing unless that has been called since the last call of this.
  std::optional<Secrecy> take_edited_field() { return std::exchange(edited_field_, std::nullopt); }

  // Whether the mouse is on one of ImGui's windows, such as the overlay's.
  bool mouse_on_window() const;
  // Whether the last press was on a pad.
  bool pad_in_use() const { return pad_in_use_; }

  // Call these before ImGui's frame and after it.
  void begin_frame(Time now);
  void end_frame();

 private:
  float pixels_per_point() const;
  void press(SDL_Scancode key, bool on_pad);
  void hold_direction(SDL_Scancode key);
  void handle_stick(const SDL_ControllerAxisEvent& motion);

  SDL_Window& window_;
  int busy_frames_ = 0;
  SDL_Scancode pressed_ = SDL_SCANCODE_UNKNOWN;
  bool shift_held_ = false;
  TextEditReader edit_reader_;
  std::vector<TextEdit> edits_;
  Rect input_method_at_;
  std::optional<Secrecy> edited_field_;
  bool pad_in_use_ = false;
  SDL_Scancode held_direction_ = SDL_SCANCODE_UNKNOWN;  // on a pad, which does not repeat by itself
  SDL_Scancode stick_direction_ = SDL_SCANCODE_UNKNOWN;
  std::optional<Time> repeat_at_;  // set by the first frame in which a direction is held
  Time frame_began_{};
};

}  // namespace mastaba
