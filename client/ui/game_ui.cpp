#include "client/ui/game_ui.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "client/ui/focus_order.hpp"

namespace mastaba {
namespace {

// The game hears of a choice in one frame, and may close its panel in the next. Events wait for both, so that
// they reach whoever has the keys afterwards.
constexpr int frames_to_settle_a_choice = 2;

}  // namespace

bool GameUi::hits(std::optional<Point> in_window, const Rect& area) const {
  if (!in_window || shell_.gui.input().mouse_on_window()) return false;
  const Point place = shell_.canvas.under_mouse(*in_window);
  return area.overlaps({place.x, place.y, 1, 1});
}

bool GameUi::intercept(const SDL_Event& event) {
  if (event.type == SDL_MOUSEMOTION) {
    mouse_ = Point{event.motion.x, event.motion.y};
    events_.mouse_moved = true;
  } else if (event.type == SDL_KEYDOWN && has_focus()) {
    has_fresh_key_ = has_fresh_key_ || event.key.repeat == 0;
    events_.stale_repeat = !has_fresh_key_;
  } else if (event.type == SDL_MOUSEBUTTONUP) {
    dragging_ = false;
  }
  if (event.type != SDL_MOUSEBUTTONDOWN || event.button.button != SDL_BUTTON_LEFT) return false;
  mouse_ = Point{event.button.x, event.button.y};
  const Canvas::StandardSize standard(shell_.canvas);
  const bool on_widget =
      std::ranges::any_of(last_.widgets, [&](const Rect& area) { return hits(mouse_, area); });
  if (on_widget || has_focus()) events_.click = mouse_;
  return on_widget && !has_focus();
}

void GameUi::note_press(Control control) {
  if (std::ranges::count(events_.presses, control) == 0 && !is_for_panel(control))
    events_.presses.push_back(control);
}

bool GameUi::is_for_panel(Control control) const {
  if (!has_focus()) return false;
  const bool types = keyboard_ || (editor_ && control.kind == Control::Kind::Scancode);
  return types || control == Control::mouse(SDL_BUTTON_LEFT) || GuiInput::works_menus(control);
}

bool GameUi::pressed(std::string_view action) const {
  const Keymap& keymap = shell_.controls.keymap();
  const std::vector<Control>& bound = keymap.actions()[keymap.position_of(action)].controls;
  return std::ranges::find_first_of(bound, events_.presses) != bound.end();
}

void GameUi::draw(const Scene& scene) {
  const Canvas::StandardSize standard(shell_.canvas);
  style = {};
  if (has_focus() && !keyboard_ && !last_.widgets.empty()) move_focus();
  shell_.presenter.draw_ui(*this, scene);
  if (keyboard_ && next_.keyboard_field) painter().keyboard(*keyboard_, *next_.keyboard_field);
  end_frame();
}

void GameUi::hide() {
  next_ = {};
  end_frame();
}

void GameUi::end_frame() {
  refuses_to_close_ = next_.panel != nullptr && next_.panel == last_.closed_panel;
  const bool is_same_panel = next_.panel == last_.panel;
  if (!is_same_panel) {
    focus_ = 0;
    has_fresh_key_ = false;
  }
  if (!is_same_panel || !next_.text_cursor) editor_.reset();
  if (!is_same_panel || !next_.keyboard_field) keyboard_.reset();
  if (focus_ >= next_.widgets.size()) focus_ = 0;
  last_ = std::exchange(next_, {});
  events_ = {};
}

void GameUi::move_focus() {
  const std::size_t count = last_.widgets.size();
  if (key(SDL_SCANCODE_TAB)) set_focus((focus_ + (shell_.gui.input().shift_held() ? count - 1 : 1)) % count);
  // A keyboard's left and right move a text field's cursor.
  const bool moves_cursor = editor_ && !pad_in_use();
  const Point direction{moves_cursor ? 0 : int{key(SDL_SCANCODE_RIGHT)} - int{key(SDL_SCANCODE_LEFT)},
                        int{key(SDL_SCANCODE_DOWN)} - int{key(SDL_SCANCODE_UP)}};
  if (direction != Point{}) set_focus(widget_toward(last_.widgets, focus_, direction));
  // A mouse that is only brushed must not take the focus from someone who types.
  const bool points = events_.mouse_moved && !editor_;
  for (std::size_t widget = 0; widget < count; ++widget) {
    if (hits(points && !events_.click ? mouse_ : events_.click, last_.widgets[widget])) set_focus(widget);
  }
}

void GameUi::set_focus(std::size_t widget) {
  if (widget == focus_) return;
  focus_ = widget;
  editor_.reset();
  shell_.audio.play(InterfaceSound::Move);
}

bool GameUi::panel(std::string_view heading, const Rect& body, bool& open) {
  if (!open) return false;
  const bool goes_back = key(SDL_SCANCODE_ESCAPE) || hits(events_.click, last_.close_button);
  if (&open == last_.panel && goes_back && !(keyboard_ && pad_in_use())) {
    open = false;
    next_.closed_panel = &open;
    shell_.audio.play(InterfaceSound::Back);
    return false;
  }
  next_.panel = &open;
  next_.widgets.clear();
  next_.close_button = painter().panel(heading, body, pad_in_use() ? "B" : "Esc");
  next_.free_rows = body.grown(-WidgetPainter::padding_px);
  return true;
}

Rect GameUi::centred(int width_px, int rows) const {
  using Sizes = WidgetPainter;
  const int height = 2 * Sizes::padding_px + rows * (Sizes::row_px + Sizes::row_gap_px) - Sizes::row_gap_px;
  const Point view = shell_.canvas.size();
  return {(view.x - width_px) / 2, (view.y - height + Sizes::heading_px - Sizes::foot_px) / 2, width_px,
          height};
}

Rect GameUi::next_row() {
  if (next_.panel == nullptr) throw std::logic_error("next_row needs a panel: call ui.panel first");
  const Rect row{next_.free_rows.x, next_.free_rows.y, next_.free_rows.width, WidgetPainter::row_px};
  next_.free_rows.y += WidgetPainter::row_px + WidgetPainter::row_gap_px;
  return row;
}

// Only the widgets of the panel that had the focus take input, or without one those of the HUD.
GameUi::Widget GameUi::add_widget(const Rect& area) {
  if (next_.widget_count == ui::max_widgets)
    throw std::logic_error(fmt::format("a frame has at most {} buttons and text fields", ui::max_widgets));
  ++next_.widget_count;
  const std::size_t index = next_.widgets.size();
  next_.widgets.push_back(area);
  if (next_.panel != last_.panel) return {};
  const bool focused = has_focus() ? index == focus_ : !pad_in_use() && hits(mouse_, area);
  const bool clicked = (focused || !has_focus()) && hits(events_.click, area);
  if (clicked) events_.click.reset();
  return {focused, clicked};
}

void GameUi::confirm() {
  shell_.audio.play(InterfaceSound::Choose);
  shell_.gui.input().hold_events(frames_to_settle_a_choice);
}

bool GameUi::button(std::string_view label, const Rect& area) {
  const Widget widget = add_widget(area);
  painter().button(label, area, widget.focused);
  const bool by_key = has_focus() && widget.focused && (key(SDL_SCANCODE_RETURN) || key(SDL_SCANCODE_SPACE));
  const bool chosen = widget.clicked || by_key;
  if (chosen) confirm();
  return chosen;
}

bool GameUi::text_field(std::string& text, const Rect& area, std::size_t max_bytes) {
  if (next_.panel == nullptr) throw std::logic_error("a text field needs a panel: call ui.panel first");
  if (max_bytes > ui::max_text_bytes)
    throw std::logic_error(fmt::format("a text field holds at most {} bytes", ui::max_text_bytes));
  const Widget widget = add_widget(area);
  const Rect line = painter().field(area, widget.focused);
  if (!widget.focused) {
    painter().write(text, line, Align::Left, style.text);
    return false;
  }
  if (!pad_in_use()) keyboard_.reset();
  const bool entered = pad_in_use() ? type_with_pad(text, max_bytes) : key(SDL_SCANCODE_RETURN);
  if (keyboard_) next_.keyboard_field = area;
  type_with_keys(text, line, max_bytes, widget.clicked);
  if (entered) confirm();
  return entered;
}

// Returns whether the player has put the keyboard away.
bool GameUi::type_with_pad(std::string& text, std::size_t max_bytes) {
  if (!keyboard_) {
    if (key(SDL_SCANCODE_RETURN)) keyboard_.emplace();
    return false;
  }
  keyboard_->type(shell_.gui.input(), text, max_bytes);
  const bool done = key(SDL_SCANCODE_ESCAPE);
  if (done) keyboard_.reset();
  return done;
}

void GameUi::type_with_keys(std::string& text, const Rect& line, std::size_t max_bytes, bool clicked) {
  if (!editor_ || editor_->text() != text) editor_.emplace(text, max_bytes);
  // The pad's keyboard adds to the end, so that is where the cursor shows.
  if (keyboard_) editor_->apply({.kind = TextEdit::Kind::End});
  if (!events_.stale_repeat) {
    for (const TextEdit& edit : shell_.gui.input().edits()) editor_->apply(edit);
  }
  dragging_ = dragging_ || clicked;
  if (dragging_ && (clicked || events_.mouse_moved))
    editor_->point_at(painter(), line, shell_.canvas.under_mouse(*mouse_).x, !clicked);
  text = editor_->text();
  next_.text_cursor = shell_.canvas.in_window(editor_->draw(painter(), line));
}

bool GameUi::send(const WorldCommand& command) {
  if (commands_.size() == ui::max_waiting_commands) return false;
  commands_.push_back(command);
  return true;
}

}  // namespace mastaba
