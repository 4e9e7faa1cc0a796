#include "client/ui/field_editor.hpp"

#include <algorithm>
#include <cstdlib>

#include "mastaba/sim/bounded.hpp"

namespace mastaba {
namespace {

// `place` is above zero.
std::size_t letter_before(std::string_view text, std::size_t place) {
  return utf8_prefix(text, place - 1).size();
}

}  // namespace

void FieldEditor::point_at(const WidgetPainter& painter, const Rect& line, int x, bool selects) {
  const TextEditor::View view = editor_.view();
  scroll(painter, view, line.width);
  const std::string_view text = view.text;
  const auto distance_to = [&](std::size_t place) {
    return std::abs(line.x + painter.width_of(text.substr(first_shown_, place - first_shown_)) - x);
  };
  std::size_t nearest = text.size();
  for (std::size_t place = nearest; place > first_shown_;) {
    place = letter_before(text, place);
    if (distance_to(place) < distance_to(nearest)) nearest = place;
  }
  editor_.point_at(nearest, selects);
}

void FieldEditor::scroll(const WidgetPainter& painter, const TextEditor::View& view, int width_px) {
  const std::string_view text = view.text;
  const auto fits = [&](std::size_t begin, std::size_t end) {
    return painter.width_of(text.substr(begin, end - begin)) < width_px;
  };
  first_shown_ = utf8_prefix(text, std::min(first_shown_, view.cursor)).size();
  if (!fits(first_shown_, view.cursor)) {
    first_shown_ = view.cursor;
    while (first_shown_ > 0 && fits(letter_before(text, first_shown_), view.cursor))
      first_shown_ = letter_before(text, first_shown_);
  }
  // Text that has become shorter moves back, so that none is hidden while there is room.
  while (first_shown_ > 0 && fits(letter_before(text, first_shown_), text.size()))
    first_shown_ = letter_before(text, first_shown_);
}

Rect FieldEditor::draw(const WidgetPainter& painter, const Rect& line) {
  const TextEditor::View view = editor_.view();
  scroll(painter, view, line.width);
  const std::string_view shown = std::string_view(view.text).substr(first_shown_);
  const auto x_of = [&](std::size_t place) {
    const int before = painter.width_of(shown.substr(0, std::max(place, first_shown_) - first_shown_));
    return line.x + std::min(before, line.width);
  };
  const int height = painter.style.text_px + 4;
  const int top = line.y + (line.height - height) / 2;
  const int marked_left = x_of(view.marked_begin);
  const int marked_width = x_of(view.marked_end) - marked_left;
  // Unfinished text is underlined, and a selection has a background.
  if (view.composing) {
    painter.canvas.fill({marked_left, top + height - 1, marked_width, 1}, painter.style.accent);
  } else {
    painter.canvas.fill({marked_left, top, marked_width, height}, painter.style.highlight);
  }
  painter.write(shown, line, Align::Left, painter.style.text);
  const Rect cursor{x_of(view.cursor), top, 1, height};
  painter.canvas.fill(cursor, painter.style.accent);
  return cursor;
}

}  // namespace mastaba
