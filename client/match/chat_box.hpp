#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "client/input/text_editor.hpp"
#include "mastaba/client/canvas.hpp"
#include "net/protocol/chat_line.hpp"
#include "net/transport/transport.hpp"

union SDL_Event;

namespace mastaba {

// The last lines of the chat, and the one being typed.
class ChatBox {
 public:
  enum class To : std::uint8_t { Everyone, Team };

  void open(To to = To::Everyone);
  // Of the line that is being typed, or was last.
  To to() const { return to_; }
  bool is_open() const { return draft_.has_value(); }
  // While it is open. Enter closes it and returns the line, if there is one; Escape only closes it.
  std::optional<std::string> handle(const SDL_Event& event);

  void add(const ChatLine& line, Time now);
  void add_notice(std::string text, Time now);
  void draw(Canvas& canvas, Time now);
  // As it was last drawn, in pixels of the window.
  Rect cursor_in_window() const { return cursor_in_window_; }

 private:
  struct Shown {
    std::string speaker;  // empty for a notice
    std::string text;
    Time since{};
    std::vector<std::string> rows;  // the text, broken when it is first drawn
  };

  void show(Shown line);
  void draw_draft_row(Canvas& canvas, const TextEditor::View& draft, std::size_t begin, std::size_t end,
                      Point pen);
  int draw_prompt(Canvas& canvas, int bottom);

  std::optional<TextEditor> draft_;
  To to_ = To::Everyone;
  TextEditReader edit_reader_;
  Rect cursor_in_window_;
  std::deque<Shown> lines_;
};

}  // namespace mastaba
