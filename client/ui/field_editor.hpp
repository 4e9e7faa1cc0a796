#pragma once

#include "client/input/text_editor.hpp"
#include "client/ui/widget_painter.hpp"

namespace mastaba {

// The text field in focus: its editor, and how far its text is scrolled. Each `line` is the area for the
// text.
class FieldEditor {
 public:
  FieldEditor(std::string text, std::size_t max_bytes) : editor_(std::move(text), max_bytes) {}

  const std::string& text() const { return editor_.text(); }
  void apply(const TextEdit& edit) { editor_.apply(edit); }
  // Moves the cursor to the gap between letters that is nearest to `x`.
  void point_at(const WidgetPainter& painter, const Rect& line, int x, bool selects);
  // Scrolls the cursor into sight, draws the text, and returns the cursor's area.
  Rect draw(const WidgetPainter& painter, const Rect& line);

 private:
  void scroll(const WidgetPainter& painter, const TextEditor::View& view, int width_px);

  TextEditor editor_;
  std::size_t first_shown_ = 0;  // in bytes of the view's text
};

}  // namespace mastaba
