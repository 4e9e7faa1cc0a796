#include "client/match/chat_box.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "client/colours.hpp"
#include "client/lettering/text_runs.hpp"
#include "client/sdl.hpp"
#include "mastaba/sim/bounded.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_chat_lines = 12;
constexpr Time chat_line_lifetime = std::chrono::seconds{12};
constexpr int chat_rows_while_closed = 6;
constexpr int chat_rows_while_open = 14;
constexpr int chat_left_px = 8;
constexpr int chat_bottom_px = 24;
constexpr int chat_width_px = 260;
constexpr int chat_row_px = 11;
constexpr int max_speaker_px = 110;

// The canvas would centre each row.
std::vector<std::string> chat_rows(Canvas& canvas, std::string_view text, int width_px) {
  const std::vector<std::string_view> rows =
      text_lines(text, [&](std::string_view row) { return canvas.measure(row).x <= width_px; });
  if (rows.empty()) return {""};
  return {rows.begin(), rows.end()};
}

}  // namespace

void ChatBox::type(std::string_view text) {
  std::string longer = *draft_ + std::string(utf8_prefix(text, ChatLine::max_text_bytes));
  std::ranges::replace_if(
      longer, [](unsigned char letter) { return letter < ' '; }, ' ');
  draft_ = utf8_prefix(longer, ChatLine::max_text_bytes);
}

std::optional<std::string> ChatBox::handle(const SDL_Event& event) {
  if (!draft_) return std::nullopt;
  if (event.type == SDL_TEXTINPUT) type(event.text.text);
  if (event.type == SDL_CONTROLLERBUTTONDOWN) draft_.reset();
  if (event.type != SDL_KEYDOWN) return std::nullopt;
  const SDL_Keysym& key = event.key.keysym;
  if ((key.scancode == SDL_SCANCODE_RETURN || key.scancode == SDL_SCANCODE_KP_ENTER) &&
      event.key.repeat == 0) {
    std::optional<std::string> line = std::exchange(draft_, std::nullopt);
    if (!line->empty()) return line;
  } else if (key.scancode == SDL_SCANCODE_ESCAPE) {
    draft_.reset();
  } else if (key.scancode == SDL_SCANCODE_BACKSPACE && !draft_->empty()) {
    draft_->resize(utf8_prefix(*draft_, draft_->size() - 1).size());
  } else if (key.sym == SDLK_v && (key.mod & KMOD_CTRL) != 0) {
    type(SdlPointer<char, SDL_free>(SDL_GetClipboardText()).get());
  }
  return std::nullopt;
}

void ChatBox::add(const ChatLine& line, Time now) {
  if (lines_.size() == max_chat_lines) lines_.pop_front();
  lines_.push_back({(line.spectator ? "(watching) " : "") + line.name + ":", line.text, now});
}

// Returns its top.
int ChatBox::draw_prompt(Canvas& canvas, int bottom) {
  constexpr int indent_px = 24;
  std::vector<std::string> rows = chat_rows(canvas, *draft_, chat_width_px - indent_px - 2);
  if (draft_->ends_with(' ')) rows.back() += ' ';  // so that the cursor moves on
  const int height = chat_row_px * static_cast<int>(rows.size()) + 4;
  const Rect box{chat_left_px - 3, bottom - height, chat_width_px + 6, height};
  canvas.fill(box.grown(1), colours::sandstone);
  canvas.fill(box, colours::night);
  Point pen{chat_left_px + indent_px, box.y + 2};
  canvas.text("Say:", {chat_left_px, pen.y}, {.colour = colours::gold});
  if (draft_->empty()) canvas.text("Enter sends, Esc cancels", {pen.x + 4, pen.y}, {.colour = colours::dust});
  int last_width = 0;
  for (const std::string& row : rows) {
    last_width = canvas.text(row, pen).x;
    pen.y += chat_row_px;
  }
  canvas.fill({pen.x + last_width, pen.y - chat_row_px + 1, 1, chat_row_px - 2}, colours::gold);
  return box.y - 3;
}

void ChatBox::draw(Canvas& canvas, Time now) {
  const Canvas::StandardSize standard(canvas);
  int top = canvas.size().y - chat_bottom_px;
  if (draft_) top = draw_prompt(canvas, top);
  int rows_left = draft_ ? chat_rows_while_open : chat_rows_while_closed;
  for (Shown& line : lines_ | std::views::reverse) {
    if (rows_left <= 0 || (!draft_ && now - line.since >= chat_line_lifetime)) break;
    const TextStyle speaker_style{.colour = colours::gold, .max_width_px = max_speaker_px};
    const int indent_px = canvas.measure(line.speaker, speaker_style).x + 3;
    if (line.rows.empty()) line.rows = chat_rows(canvas, line.text, chat_width_px - indent_px);
    const auto rows = static_cast<int>(line.rows.size());
    int width_px = 0;
    for (const std::string& row : line.rows) width_px = std::max(width_px, canvas.measure(row).x);
    rows_left -= rows;
    top -= rows * chat_row_px;
    canvas.fill({chat_left_px - 3, top, indent_px + width_px + 6, rows * chat_row_px},
                colours::night.faded(0.7));
    canvas.text(line.speaker, {chat_left_px, top}, speaker_style);
    for (int row = 0; row < rows; ++row)
      canvas.text(line.rows[row], {chat_left_px + indent_px, top + row * chat_row_px});
  }
}

}  // namespace mastaba
