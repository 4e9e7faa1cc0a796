#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "client/gui/gui.hpp"
#include "client/input/text_editor.hpp"
#include "client/menus/on_screen_keyboard.hpp"
#include "client/menus/panel.hpp"
#include "client/sound/audio.hpp"

namespace mastaba {

// Adds the capital and the full stop that messages lack, since they are written for a terminal.
std::string as_sentence(std::string_view message);

// A panel of rows that mouse, keyboard and pad can all work. Keep it between frames, and in each frame call
// `begin`, a function for each row, and `end`. A row returns whether it was chosen or changed.
class Menu {
 public:
  enum class Tone : std::uint8_t { Plain, Quiet, Alarm };

  Menu(Gui& gui, Audio& audio) : gui_(gui), audio_(audio), window_(gui) {}

  void begin(const Panel& panel);
  // Whether the user wants to go back.
  bool end();
  void focus_first() { focus_ = 0; }

  bool button(std::string_view label, std::string_view detail = {});
  // A button that is a line of a table. The cells share what the label leaves.
  bool entry(std::string_view label, std::initializer_list<std::string_view> cells, float label_share = 0.5F);
  bool toggle(std::string_view label, bool& on);
  // One of `count` things, of which the present one is `shown`.
  bool choice(std::string_view label, int& index, int count, std::string_view shown);
  // The same without the count: returns 1 for the next thing, -1 for the one before, and otherwise 0.
  int spin(std::string_view label, std::string_view shown);
  bool percent(std::string_view label, int& value);
  // True when Enter is pressed in it.
  bool text(std::string_view label, std::string& value, std::size_t max_bytes, bool secret = false);
  // Explains the row before it, at the foot of the panel, while that row is in focus.
  void hint(std::string_view text);

  void note(std::string_view text, Tone tone = Tone::Plain);
  void section(std::string_view title);
  // From 0 to 1. Without a share, it only shows that something goes on.
  void progress(std::optional<double> share);

 private:
  static constexpr float indent_px = 16;

  struct Row {
    ImVec2 low;
    ImVec2 high;
    ImVec2 value_low;  // the part that shows a value ends at `high`
    bool focused;
    bool clicked;
    bool held;
  };

  // The text row that has the keyboard.
  struct Field {
    TextEditor editor;
    int row;
    float scrolled = 0;  // in pixels of the window
  };

  bool pressed(SDL_Scancode key) const { return gui_.input().pressed(key); }
  void move_focus(int move);
  Row row(std::string_view label, float label_share = 0.45F);
  bool chosen(const Row& row) const;
  int step(const Row& row) const;
  // Returns whether the row was chosen, and plays the sound if so.
  bool activate(const Row& row);
  void write(std::string_view text, ImVec2 low, ImVec2 high, float align, ImU32 colour) const;
  void edit(const Row& row, std::string& value, std::size_t max_bytes, bool secret);
  void draw_field(const Row& row, bool secret);
  float px(float view_px) const;

  Gui& gui_;
  Audio& audio_;
  PanelWindow window_;
  Panel panel_;
  int focus_ = 0;
  int rows_ = 0;
  bool reveals_focus_ = false;
  bool dragging_ = false;
  std::optional<Field> field_;
  bool field_in_use_ = false;  // in this frame
  std::string hint_;
  std::optional<OnScreenKeyboard> keyboard_;
  bool had_keyboard_ = false;  // when the frame began
};

}  // namespace mastaba
