#pragma once

#include <cstdint>
#include <optional>
#include <string>

union SDL_Event;

namespace mastaba {

// One thing that the user asks of a text field.
struct TextEdit {
  enum class Kind : std::uint8_t {
    Type,
    Compose,  // an input method's unfinished text, which replaces the one before
    Left,
    Right,
    Home,
    End,
    Backspace,
    Delete,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
  };

  Kind kind = Kind::Type;
  std::string text;      // for Type and Compose
  bool selects = false;  // Shift is held
  bool by_word = false;  // Ctrl is held
};

// Reads edits from SDL's events, on any keyboard layout. It must see every event, in order.
class TextEditReader {
 public:
  std::optional<TextEdit> read(const SDL_Event& event);
  // While an input method composes text, Enter, Escape and the other keys are meant for it.
  bool composing() const { return composing_; }

 private:
  TextEdit compose(const char* text);

  bool composing_ = false;
  bool after_shortcut_ = false;
};

}  // namespace mastaba
