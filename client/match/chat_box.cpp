#include "client/match/chat_box.hpp"

#include <algorithm>
#include <ranges>

#include "client/colours.hpp"
#include "client/lettering/text_lines.hpp"
#include "client/sdl.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_chat_lines = 12;
constexpr Time chat_line_lifetime = std::chrono::seconds{12};
constexpr int chat_rows_while_closed = 6;
constexpr int chat_rows_while_open = 14;
constexpr std::size_t rows_of_line_while_closed = 3;
constexpr std::size_t rows_of_line_while_open = 7;
constexpr int chat_left_px = 8;
constexpr int chat_bottom_px = 24;
constexpr int chat_width_px = 260;
constexpr int chat_row_px = 11;
constexpr int max_speaker_px = 110;

// Breaks the text here, because the canvas would centre the rows that it breaks itself.
std::vector<std::string_view> chat_rows(Canvas& canvas, std::string_view text, int width_px) {
  std::vector<std::string_view> rows =
      text_lines(text, [&](std::string_view row) { return canvas.measure(row).x <= width_px; });
  if (rows.empty()) rows.push_back(text);
  return rows;
}

}  // namespace

void ChatBox::open(To to) {
  to_ = to;
  draft_.emplace("", ChatLine::max_text_bytes);
  edit_reader_ = {};
}

std::optional<std::string> ChatBox::handle(const SDL_Event& event) {
  if (!draft_) return std::nullopt;
  if (const std::optional<TextEdit> edit = edit_reader_.read(event)) draft_->apply(*edit);
  if (event.type == SDL_CONTROLLERBUTTONDOWN) draft_.reset();
  if (event.type != SDL_KEYDOWN || event.key.repeat != 0 || edit_reader_.composing()) return std::nullopt;
  const SDL_Scancode key = event.key.keysym.scancode;
  if (key == SDL_SCANCODE_ESCAPE) draft_.reset();
  if (key != SDL_SCANCODE_RETURN && key != SDL_SCANCODE_KP_ENTER) return std::nullopt;
  std::string line = draft_->text();
  draft_.reset();
  if (line.empty()) return std::nullopt;
  return line;
}

void ChatBox::add(const ChatLine& line, Time now) {
  std::string mark = line.spectator ? "(watching) " : "";
  if (line.team) mark = "(team) ";
  show({mark + line.name + ":", line.text, now});
}

void ChatBox::add_notice(std::string text, Time now) { show({"", std::move(text), now}); }

void ChatBox::show(Shown line) {
  if (lines_.size() == max_chat_lines) lines_.pop_front();
  lines_.push_back(std::move(line));
}

// Draws the bytes from `begin` to `end` of the draft, with what they have of its mark and its cursor.
void ChatBox::draw_draft_row(Canvas& canvas, const TextEditor::View& draft, std::size_t begin,
                             std::size_t end, Point pen) {
  const std::string_view row = std::string_view(draft.text).substr(begin, end - begin);
  const auto x_of = [&](std::size_t place) {
    return pen.x + canvas.measure(row.substr(0, std::clamp(place, begin, end) - begin)).x;
  };
  const int marked_left = x_of(draft.marked_begin);
  const int marked_width = x_of(draft.marked_end) - marked_left;
  if (draft.composing) {
    canvas.fill({marked_left, pen.y + chat_row_px - 1, marked_width, 1}, colours::gold);
  } else {
    canvas.fill({marked_left, pen.y, marked_width, chat_row_px}, colours::lapis);
  }
  canvas.text(row, pen);
  if (draft.cursor < begin || (draft.cursor >= end && end < draft.text.size())) return;
  const Rect cursor{std::min(x_of(draft.cursor), chat_left_px + chat_width_px), pen.y + 1, 1,
                    chat_row_px - 2};
  canvas.fill(cursor, colours::gold);
  cursor_in_window_ = canvas.in_window(cursor);
}

// Returns the height at which the lines above the prompt end.
int ChatBox::draw_prompt(Canvas& canvas, int bottom) {
  const int indent_px = to_ == To::Team ? 32 : 24;
  const TextEditor::View draft = draft_->view();
  const std::vector<std::string_view> rows = chat_rows(canvas, draft.text, chat_width_px - indent_px - 2);
  const int height = chat_row_px * static_cast<int>(rows.size()) + 4;
  const Rect box{chat_left_px - 3, bottom - height, chat_width_px + 6, height};
  canvas.fill(box.grown(1), colours::sandstone);
  canvas.fill(box, colours::night);
  Point pen{chat_left_px + indent_px, box.y + 2};
  canvas.text(to_ == To::Team ? "Team:" : "Say:", {chat_left_px, pen.y}, {.colour = colours::gold});
  if (draft.text.empty())
    canvas.text("Enter sends, Esc cancels", {pen.x + 4, pen.y}, {.colour = colours::dust});
  // A row keeps the spaces at its end, so that the cursor moves through them.
  const auto begin_of = [&](std::size_t row) -> std::size_t {
    return row < rows.size() ? rows[row].data() - draft.text.data() : draft.text.size();
  };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    draw_draft_row(canvas, draft, begin_of(row), begin_of(row + 1), pen);
    pen.y += chat_row_px;
  }
  return box.y - 3;
}

void ChatBox::draw(Canvas& canvas, Time now) {
  const Canvas::StandardSize standard(canvas, Canvas::StandardSize::Fit::Legible);
  int top = canvas.size().y - chat_bottom_px;
  if (draft_) top = draw_prompt(canvas, top);
  int rows_left = draft_ ? chat_rows_while_open : chat_rows_while_closed;
  for (Shown& line : lines_ | std::views::reverse) {
    if (rows_left <= 0 || (!draft_ && now - line.since >= chat_line_lifetime)) break;
    const TextStyle speaker_style{.colour = colours::gold, .max_width_px = max_speaker_px};
    const int indent_px = line.speaker.empty() ? 0 : canvas.measure(line.speaker, speaker_style).x + 3;
    if (line.rows.empty()) {
      const std::vector<std::string_view> broken = chat_rows(canvas, line.text, chat_width_px - indent_px);
      line.rows.assign(broken.begin(), broken.end());
    }
    std::vector<std::string> shown = line.rows;
    if (const std::size_t most = draft_ ? rows_of_line_while_open : rows_of_line_while_closed;
        shown.size() > most) {
      shown.resize(most);
      shown.back() += "…";
    }
    const auto rows = static_cast<int>(shown.size());
    int width_px = 0;
    for (const std::string& row : shown) width_px = std::max(width_px, canvas.measure(row).x);
    rows_left -= rows;
    top -= rows * chat_row_px;
    if (top < 0) break;
    canvas.fill({chat_left_px - 3, top, indent_px + width_px + 6, rows * chat_row_px},
                colours::night.faded(0.7));
    canvas.text(line.speaker, {chat_left_px, top}, speaker_style);
    for (int row = 0; row < rows; ++row)
      canvas.text(shown[row], {chat_left_px + indent_px, top + row * chat_row_px},
                  {.colour = line.speaker.empty() ? colours::dust : Colour{}});
  }
}

}  // namespace mastaba
