#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "client/shell.hpp"
#include "client/ui/field_editor.hpp"

namespace mastaba {

// Runs the presenter's `draw_ui` in a match. Events come before the frame that acts on them, so they are
// routed by what the last frame showed. While a panel has the focus, keys and text come from the GuiInput.
class GameUi final : public ui::Frame {
 public:
  explicit GameUi(Shell& shell) : shell_(shell) {}

  // Whether a panel wants the keys.
  bool has_focus() const { return last_.panel != nullptr; }
  // Give it each event before the Controls. True for a click on a button of the HUD, which they must not see.
  bool intercept(const SDL_Event& event);
  // Tells it of a control that went down while play or a panel had the keys.
  void note_press(Control control);

  // Call one of these two in every frame.
  void draw(const Scene& scene);
  void hide();
  // Whether this frame reopened the panel that the player has just closed. Escape must then lead on to the
  // pause menu, or there would be no way to it.
  bool refuses_to_close() const { return refuses_to_close_; }
  // In pixels of the window, while a text field has the focus.
  std::optional<Rect> text_cursor() const { return last_.text_cursor; }
  std::vector<WorldCommand> take_commands() { return std::exchange(commands_, {}); }

  bool pressed(std::string_view action) const override;
  bool panel(std::string_view heading, const Rect& body, bool& open) override;
  Rect centred(int width_px, int rows) const override;
  Rect next_row() override;
  bool button(std::string_view label, const Rect& area) override;
  bool text_field(std::string& text, const Rect& area, std::size_t max_bytes) override;
  bool send(const WorldCommand& command) override;
  Canvas& canvas() override { return shell_.canvas; }

 private:
  // What one frame showed.
  struct Layout {
    const bool* panel = nullptr;         // the `open` of the last panel, which is only ever compared
    const bool* closed_panel = nullptr;  // the same, of one that the player closed
    std::vector<Rect> widgets;           // of the last panel, or without one of the HUD
    Rect close_button;
    Rect free_rows;
    std::size_t widget_count = 0;  // in all
    std::optional<Rect> text_cursor;
    std::optional<Rect> keyboard_field;
  };
  // What the player did since the last frame. Places are in the window's coordinates.
  struct Events {
    std::optional<Point> click;
    bool mouse_moved = false;
    bool stale_repeat = false;  // of a key that was held since before the panel
    std::vector<Control> presses;
  };
  struct Widget {
    bool focused = false;
    bool clicked = false;
  };

  bool key(SDL_Scancode code) const { return !events_.stale_repeat && shell_.gui.input().pressed(code); }
  bool pad_in_use() const { return shell_.controls.last_device() == Device::Pad; }
  bool hits(std::optional<Point> in_window, const Rect& area) const;
  bool is_for_panel(Control control) const;
  WidgetPainter painter() { return {shell_.canvas, style}; }
  void move_focus();
  void set_focus(std::size_t widget);
  Widget add_widget(const Rect& area);
  void confirm();
  bool type_with_pad(std::string& text, std::size_t max_bytes);
  void type_with_keys(std::string& text, const Rect& line, std::size_t max_bytes, bool clicked);
  void end_frame();

  Shell& shell_;
  Layout last_;
  Layout next_;
  Events events_;
  std::optional<Point> mouse_;
  bool dragging_ = false;       // since a click in the text field
  bool has_fresh_key_ = false;  // a key went down since the panel opened
  bool refuses_to_close_ = false;
  std::size_t focus_ = 0;  // among the panel's widgets
  std::optional<FieldEditor> editor_;
  std::optional<OnScreenKeyboard> keyboard_;
  std::vector<WorldCommand> commands_;
};

}  // namespace mastaba
