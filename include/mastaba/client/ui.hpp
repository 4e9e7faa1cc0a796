#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "mastaba/client/canvas.hpp"
#include "mastaba/sim/stage.hpp"

namespace mastaba::ui {

constexpr std::size_t max_widgets = 256;          // buttons and text fields in one frame
constexpr std::size_t max_text_bytes = 256;       // in a text field
constexpr std::size_t max_waiting_commands = 16;  // between two ticks

// The defaults are the look of the menus.
struct Style {
  Colour background = Colour::hex(0x171226);  // of a panel, and of a text field
  Colour border = Colour::hex(0xB9854E);
  Colour face = Colour::hex(0x2B2446);       // of a button
  Colour highlight = Colour::hex(0x22387E);  // the face in focus, and the ground of a heading
  Colour text = Colour::hex(0xF6EEDC);
  Colour accent = Colour::hex(0xF2C14E);  // the text in focus, a heading and the cursor
  int text_px = 9;
};

// One frame of a game's own buttons and text fields, in immediate mode: each call draws a widget and says
// what the player did with it.
//
//   if (ui.pressed("loadout")) choosing_ = !choosing_;
//   if (!ui.panel("Choose your loadout", ui.centred(200, 1), choosing_)) return;
//   if (ui.button("Rifle", ui.next_row())) ui.send(game().command(Choose{Gun::Rifle}));
//
// Places are in the pixels of Canvas::StandardSize, so the view holds at least 640 x 360 of them.
class Frame {
 public:
  // Whether the player pressed this action since the last frame. It leaves the press for PlayerControls to
  // sample too. Under a panel, it sees only the presses that the panel has no use for.
  virtual bool pressed(std::string_view action) const = 0;

  // If `open`, this shows a panel that takes the mouse, the keys and the pad away from play, and returns
  // true. The widgets that follow belong to it. Its heading lies above `body`, and its way out below. Escape
  // or B clears `open`. Keep `open` in the presenter, since its address tells one panel from another.
  virtual bool panel(std::string_view heading, const Rect& body, bool& open) = 0;
  // A body in the middle of the view, with room for that many rows.
  virtual Rect centred(int width_px, int rows) const = 0;
  // The next row of the panel's body, from the top. Throws outside a panel.
  virtual Rect next_row() = 0;

  // True in the frame in which it is chosen. Outside a panel it takes only the clicks that hit it.
  virtual bool button(std::string_view label, const Rect& area) = 0;
  // Edits one line of UTF-8. True when the player presses Enter in it, or puts the pad's keyboard away.
  // Throws outside a panel.
  virtual bool text_field(std::string& text, const Rect& area, std::size_t max_bytes) = 0;

  // Sends a command, as Game::command makes it, with the next tick's input. False if too many wait already.
  virtual bool send(const WorldCommand& command) = 0;

  // For labels and icons, in the same pixels.
  virtual Canvas& canvas() = 0;

  // A change applies to the widgets that follow it in this frame.
  Style style;

 protected:
  ~Frame() = default;
};

}  // namespace mastaba::ui
