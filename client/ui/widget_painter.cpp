#include "client/ui/widget_painter.hpp"

#include <algorithm>

namespace mastaba {
namespace {

constexpr int widget_margin_px = 4;

Rect between_margins(const Rect& area) {
  return {area.x + widget_margin_px, area.y, area.width - 2 * widget_margin_px, area.height};
}

// Four strips, so that a translucent inside stays so.
void draw_outline(Canvas& canvas, const Rect& inside, int width_px, Colour colour) {
  const Rect outside = inside.grown(width_px);
  canvas.fill({outside.x, outside.y, outside.width, width_px}, colour);
  canvas.fill({outside.x, inside.bottom(), outside.width, width_px}, colour);
  canvas.fill({outside.x, inside.y, width_px, inside.height}, colour);
  canvas.fill({inside.right(), inside.y, width_px, inside.height}, colour);
}

}  // namespace

void WidgetPainter::write(std::string_view text, const Rect& area, Align align, Colour colour) const {
  if (text.empty() || area.width <= 0) return;
  const TextStyle look{
      .size_px = style.text_px, .colour = colour, .align = align, .max_width_px = area.width};
  const int x = align == Align::Left ? area.x : area.centre().x;
  canvas.text(text, {x, area.y + (area.height - canvas.measure(text, look).y + 1) / 2}, look);
}

Rect WidgetPainter::panel(std::string_view heading, const Rect& body, std::string_view close_key) const {
  const int above = heading.empty() ? 0 : heading_px;
  const Rect whole{body.x, body.y - above, body.width, above + body.height + foot_px};
  canvas.fill(body, style.background);
  if (!heading.empty()) {
    canvas.fill({body.x, whole.y, body.width, above}, style.highlight);
    canvas.fill({body.x, body.y - 2, body.width, 2}, style.accent);
    // Smaller letters keep a long heading inside its block.
    const Rect room{body.x + padding_px, whole.y, body.width - 2 * padding_px, above - 2};
    WidgetPainter large = *this;
    large.style.text_px = style.text_px * 16 / 9;
    while (large.style.text_px > style.text_px && large.width_of(heading) > room.width) --large.style.text_px;
    large.write(heading, room, Align::Centre, style.accent);
  }

  canvas.fill({body.x, body.bottom(), body.width, foot_px}, style.face);
  const int key_px = width_of(close_key) + widget_margin_px;
  const int close_px = key_px + width_of("Close") + 2 * padding_px;
  const Rect close{body.right() - close_px, body.bottom(), close_px, foot_px};
  write(close_key, close.moved({padding_px, 0}), Align::Left, style.accent);
  write("Close", close.moved({padding_px + key_px, 0}), Align::Left, style.text);

  draw_outline(canvas, whole, 4, style.background);
  draw_outline(canvas, whole, 2, style.border);
  for (const int x : {whole.x - 1, whole.right() + 1}) {
    for (const int y : {whole.y - 1, whole.bottom() + 1}) {
      const Rect stud{x, y, 0, 0};
      canvas.fill(stud.grown(5), style.background);
      canvas.fill(stud.grown(4), style.accent);
      canvas.fill(stud.grown(2), style.highlight);
    }
  }
  return close;
}

void WidgetPainter::button(std::string_view label, const Rect& area, bool focused) const {
  canvas.fill(area, focused ? style.highlight : style.face);
  if (focused) draw_outline(canvas, area.grown(-1), 1, style.accent);
  write(label, between_margins(area), Align::Centre, focused ? style.accent : style.text);
}

Rect WidgetPainter::field(const Rect& area, bool focused) const {
  canvas.fill(area, style.background);
  draw_outline(canvas, area.grown(-1), 1, focused ? style.accent : style.border);
  return between_margins(area);
}

void WidgetPainter::keyboard(const OnScreenKeyboard& keys, const Rect& field_area) const {
  constexpr int key_px = 16;
  constexpr Point grid{OnScreenKeyboard::columns * key_px, OnScreenKeyboard::rows * key_px};
  constexpr int height = grid.y + foot_px;
  const Point view = canvas.size();
  const bool at_top = field_area.centre().y > view.y / 2;
  const Rect whole{(view.x - grid.x) / 2, at_top ? padding_px : view.y - padding_px - height, grid.x, height};
  canvas.fill(whole.grown(2), style.background);
  draw_outline(canvas, whole.grown(2), 2, style.border);
  for (int place = 0; place < std::ssize(OnScreenKeyboard::letters); ++place) {
    const Rect key{whole.x + place % OnScreenKeyboard::columns * key_px,
                   whole.y + place / OnScreenKeyboard::columns * key_px, key_px - 1, key_px - 1};
    const bool chosen = place == keys.chosen();
    canvas.fill(key, chosen ? style.highlight : style.face);
    if (chosen) draw_outline(canvas, key, 1, style.accent);
    write(OnScreenKeyboard::letters.substr(place, 1), key, Align::Centre, chosen ? style.accent : style.text);
  }
  write("A types, X deletes, B is done", {whole.x, whole.y + grid.y, grid.x, foot_px}, Align::Centre,
        style.text);
}

}  // namespace mastaba
