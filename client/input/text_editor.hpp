#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <string_view>

#include "client/input/text_edit.hpp"

namespace mastaba {

// One line of UTF-8 with a cursor, a selection and undo. The menus' fields and the chat each draw it in their
// own way. Dear ImGui's field cannot show an input method's unfinished text.
class TextEditor {
 public:
  static constexpr std::size_t max_undo_steps = 64;
  static constexpr std::size_t max_composed_bytes = 256;

  // What to draw. Places are in bytes of `text`.
  struct View {
    std::string text;
    std::size_t cursor = 0;
    std::size_t marked_begin = 0;
    std::size_t marked_end = 0;
    bool composing = false;  // the marked part is an input method's unfinished text, and not the selection
  };

  // All of the text begins selected. A secret one shows as stars, and cannot be copied.
  TextEditor(std::string text, std::size_t max_bytes, bool secret = false);

  void apply(const TextEdit& edit);
  // For the mouse: moves the cursor to a place in the view's text.
  void point_at(std::size_t place, bool selects);

  const std::string& text() const { return state_.text; }
  View view() const;

 private:
  struct State {
    std::string text;
    std::size_t cursor = 0;
    std::size_t anchor = 0;  // the selection's other end
  };

  std::size_t selection_begin() const { return std::min(state_.cursor, state_.anchor); }
  std::size_t selection_end() const { return std::max(state_.cursor, state_.anchor); }
  bool has_selection() const { return state_.cursor != state_.anchor; }
  std::size_t step_left(bool by_word) const;
  std::size_t step_right(bool by_word) const;
  void move_to(std::size_t place, bool selects);
  void replace(std::size_t begin, std::size_t end, std::string_view text, bool joins_last_step = false);
  void erase_toward(std::size_t place);
  void copy() const;
  void paste();
  void restore(std::deque<State>& from, std::deque<State>& other);
  std::string shown(std::string_view text) const;

  State state_;
  std::size_t max_bytes_;
  bool secret_;
  std::string composed_;
  std::deque<State> undo_;
  std::deque<State> redo_;
  bool typing_ = false;  // letters that are typed in a row are one step to undo
};

}  // namespace mastaba
