#include "client/input/text_edit.hpp"

#include <SDL_events.h>

#include <map>

namespace mastaba {
namespace {

using EditKind = TextEdit::Kind;

const std::map<SDL_Scancode, EditKind> editing_keys{
    {SDL_SCANCODE_LEFT, EditKind::Left},           {SDL_SCANCODE_RIGHT, EditKind::Right},
    {SDL_SCANCODE_HOME, EditKind::Home},           {SDL_SCANCODE_END, EditKind::End},
    {SDL_SCANCODE_BACKSPACE, EditKind::Backspace}, {SDL_SCANCODE_DELETE, EditKind::Delete}};

const std::map<SDL_Keycode, EditKind> ctrl_shortcuts{{SDLK_a, EditKind::SelectAll}, {SDLK_c, EditKind::Copy},
                                                     {SDLK_INSERT, EditKind::Copy}, {SDLK_x, EditKind::Cut},
                                                     {SDLK_v, EditKind::Paste},     {SDLK_y, EditKind::Redo},
                                                     {SDLK_z, EditKind::Undo}};

// Some systems report AltGr as Ctrl and Alt together, and it types letters.
bool holds_ctrl(const SDL_Keysym& key) {
  return (key.mod & KMOD_CTRL) != 0 && (key.mod & (KMOD_ALT | KMOD_MODE)) == 0;
}

// A Latin layout such as Dvorak has its own places for the shortcuts. Any other has them where QWERTY does.
SDL_Keycode shortcut_letter(const SDL_Keysym& key) {
  constexpr SDL_Keycode last_latin_letter = 0x24F;
  const bool on_letter_key = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  const bool latin = key.sym != SDLK_UNKNOWN && key.sym <= last_latin_letter;
  return on_letter_key && !latin ? SDLK_a + (key.scancode - SDL_SCANCODE_A) : key.sym;
}

std::optional<EditKind> edit_of_key(const SDL_Keysym& key, bool shift) {
  if (shift && key.scancode == SDL_SCANCODE_DELETE) return EditKind::Cut;
  if (shift && key.scancode == SDL_SCANCODE_INSERT) return EditKind::Paste;
  if (editing_keys.contains(key.scancode)) return editing_keys.at(key.scancode);
  const SDL_Keycode letter = shortcut_letter(key);
  if (!holds_ctrl(key) || !ctrl_shortcuts.contains(letter)) return std::nullopt;
  return shift && letter == SDLK_z ? EditKind::Redo : ctrl_shortcuts.at(letter);
}

}  // namespace

TextEdit TextEditReader::compose(const char* text) {
  composing_ = *text != '\0';
  after_shortcut_ = false;
  return {.kind = EditKind::Compose, .text = text};
}

std::optional<TextEdit> TextEditReader::read(const SDL_Event& event) {
  switch (event.type) {
    case SDL_KEYDOWN: {
      const SDL_Keysym& key = event.key.keysym;
      const bool shift = (key.mod & KMOD_SHIFT) != 0;
      const bool is_modifier = key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI;
      after_shortcut_ = holds_ctrl(key) && !is_modifier && !composing_;
      const std::optional<EditKind> kind = edit_of_key(key, shift);
      if (!kind || composing_) return std::nullopt;
      return TextEdit{.kind = *kind, .selects = shift, .by_word = holds_ctrl(key)};
    }
    case SDL_KEYUP:
      after_shortcut_ = false;
      return std::nullopt;
    case SDL_TEXTINPUT:
      composing_ = false;
      // On a layout that is not Latin, X11 sends a shortcut's letter as text too.
      if (after_shortcut_) return std::nullopt;
      return TextEdit{.text = event.text.text};
    case SDL_TEXTEDITING:
      return compose(event.edit.text);
    case SDL_TEXTEDITING_EXT:
      return compose(event.editExt.text);
    case SDL_WINDOWEVENT:
      if (event.window.event != SDL_WINDOWEVENT_FOCUS_LOST) return std::nullopt;
      return compose("");
    default:
      return std::nullopt;
  }
}

}  // namespace mastaba
