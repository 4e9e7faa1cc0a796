#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "mastaba/client/canvas.hpp"
#include "net/chat_line.hpp"
#include "net/transport.hpp"

union SDL_Event;

namespace mastaba {

// The last lines of the chat, and the one being typed.
class ChatBox {
 public:
  void open() { draft_.emplace(); }
  bool is_open() const { return draft_.has_value(); }
  // While it is open. Enter closes it and returns the line, if there is one; Escape only closes it.
  std::optional<std::string> handle(const SDL_Event& event);

  void add(const ChatLine& line, Time now);
  void draw(Canvas& canvas, Time now);

 private:
  struct Shown {
    std::string speaker;
    std::string text;
    Time since{};
    std::vector<std::string> rows;  // the text, broken when it is first drawn
  };

  void type(std::string_view text);
  int draw_prompt(Canvas& canvas, int bottom);

  std::optional<std::string> draft_;
  std::deque<Shown> lines_;
};

}  // namespace mastaba
