#include "client/input/text_editor.hpp"

#include <gtest/gtest.h>

#include "client/sdl.hpp"

namespace mastaba {
namespace {

class Editing : public testing::Test {
 protected:
  // The clipboard belongs to the video driver.
  Editing() {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_InitSubSystem(SDL_INIT_VIDEO);
  }
  ~Editing() override { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

  void send(const SDL_Event& event) {
    if (const auto edit = reader.read(event)) editor.apply(*edit);
  }
  void type(std::string_view text) {
    SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
    text.copy(event.text.text, sizeof event.text.text - 1);
    send(event);
  }
  // `text` is what the system types for the key.
  void tap(SDL_Scancode place, SDL_Keycode letter = 0, int modifiers = 0, std::string_view text = {}) {
    const SDL_Keysym key{place, letter, static_cast<Uint16>(modifiers)};
    send({.key = {.type = SDL_KEYDOWN, .keysym = key}});
    if (!text.empty()) type(text);
    send({.key = {.type = SDL_KEYUP, .keysym = key}});
  }
  static std::string clipboard() { return SdlPointer<char, SDL_free>(SDL_GetClipboardText()).get(); }

  TextEditReader reader;
  TextEditor editor{"", 16};
};

TEST_F(Editing, ShortcutsOnARussianLayoutWorkAndTypeNothing) {
  type("да");
  tap(SDL_SCANCODE_A, U'ф', KMOD_LCTRL, "ф");
  tap(SDL_SCANCODE_C, U'с', KMOD_LCTRL, "с");
  EXPECT_EQ(clipboard(), "да");
  tap(SDL_SCANCODE_X, U'ч', KMOD_LCTRL, "ч");
  EXPECT_EQ(editor.text(), "");
  tap(SDL_SCANCODE_V, U'м', KMOD_RCTRL, "м");
  tap(SDL_SCANCODE_V, U'м', KMOD_RCTRL, "м");
  EXPECT_EQ(editor.text(), "дада");
  tap(SDL_SCANCODE_Z, U'я', KMOD_LCTRL, "я");
  tap(SDL_SCANCODE_COMMA, U'б', KMOD_LCTRL, "б");
  tap(SDL_SCANCODE_V, U'м', 0, "м");
  EXPECT_EQ(editor.text(), "дам");
}

TEST_F(Editing, ShortcutsOnDvorakGoByItsOwnLetters) {
  SDL_SetClipboardText("ab");
  tap(SDL_SCANCODE_PERIOD, SDLK_v, KMOD_LCTRL);
  tap(SDL_SCANCODE_V, SDLK_k, KMOD_LCTRL);
  tap(SDL_SCANCODE_Z, SDLK_SEMICOLON, KMOD_LCTRL);
  EXPECT_EQ(editor.text(), "ab");
}

TEST_F(Editing, AltGrTypesEvenWhereItCountsAsCtrlAndAlt) {
  SDL_SetClipboardText("pasted");
  for (const int altgr : {int{KMOD_RALT}, int{KMOD_MODE}, KMOD_LCTRL | KMOD_RALT})
    tap(SDL_SCANCODE_V, SDLK_v, altgr, "@");
  EXPECT_EQ(editor.text(), "@@@");
}

TEST_F(Editing, TheCursorMovesSelectsAndErasesByLettersAndWords) {
  type("añ b€c");
  tap(SDL_SCANCODE_LEFT);
  tap(SDL_SCANCODE_BACKSPACE);
  EXPECT_EQ(editor.text(), "añ bc");
  tap(SDL_SCANCODE_HOME);
  tap(SDL_SCANCODE_RIGHT);
  tap(SDL_SCANCODE_DELETE);
  tap(SDL_SCANCODE_RIGHT, 0, KMOD_LCTRL | KMOD_LSHIFT);
  type("x yz ");
  EXPECT_EQ(editor.text(), "ax yz ");
  tap(SDL_SCANCODE_BACKSPACE, 0, KMOD_LCTRL);
  EXPECT_EQ(editor.text(), "ax ");
  tap(SDL_SCANCODE_Z, SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(editor.text(), "ax yz ");
  tap(SDL_SCANCODE_Y, SDLK_y, KMOD_LCTRL);
  EXPECT_EQ(editor.text(), "ax ");
}

TEST_F(Editing, APasteBecomesOneLineOfWholeLettersWithinTheLimit) {
  SDL_SetClipboardText("a\nb\r\n");
  tap(SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL);
  SDL_SetClipboardText("€€€€€€");
  tap(SDL_SCANCODE_INSERT, SDLK_INSERT, KMOD_LSHIFT);
  EXPECT_EQ(editor.text(), "a b€€€€");
}

TEST_F(Editing, ASecretIsNeitherShownNorCopied) {
  editor = TextEditor("сезам", 16, true);
  SDL_SetClipboardText("before");
  tap(SDL_SCANCODE_X, SDLK_x, KMOD_LCTRL);
  EXPECT_EQ(clipboard(), "before");
  editor.point_at(2, false);
  type("!");
  EXPECT_EQ(editor.text(), "се!зам");
  EXPECT_EQ(editor.view().text, "******");
}

TEST_F(Editing, ComposedTextShowsAtTheCursorUntilTheWindowLosesTheKeyboard) {
  type("ab");
  tap(SDL_SCANCODE_LEFT);
  send({.edit = {.type = SDL_TEXTEDITING, .text = "に"}});
  tap(SDL_SCANCODE_BACKSPACE);
  const TextEditor::View view = editor.view();
  EXPECT_EQ(view.text, "aにb");
  EXPECT_TRUE(view.composing && view.marked_begin == 1 && view.marked_end == 4);
  send({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
  EXPECT_EQ(editor.view().text, "ab");
  EXPECT_FALSE(reader.composing());
}

}  // namespace
}  // namespace mastaba
