#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <thread>

#include "client/frame_loop.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {

constexpr std::uint32_t logo_colour = 0xFF00FF;

// Draws nothing but a logo, in the place that the menus promise to leave or to cover whole.
class LogoPresenter : public Presenter {
 public:
  std::string title() const override { return "The Very Long Title of a Rather Small Game"; }
  std::vector<Action> actions() const override {
    return {{"jump", "Jump over things", {SDL_SCANCODE_SPACE}}};
  }
  Payload input(PlayerControls& /*controls*/, const PlayerView& /*view*/) const override { return {}; }
  void draw_world(Canvas& /*canvas*/, const Scene& /*scene*/) override {}
  void draw_hud(Canvas& /*canvas*/, const Scene& /*scene*/) override {}
  void draw_title(Canvas& canvas, double seconds) override {
    if (plain) return Presenter::draw_title(canvas, seconds);
    const Canvas::StandardSize standard(canvas);
    canvas.fill({canvas.size().x / 2 - 100, 50, 200, 54}, Colour::hex(logo_colour));
  }

  bool plain = false;
};

// A letter that ImGui drew in the last frame.
struct DrawnLetter {
  char32_t code = 0;
  FinePoint low;
  FinePoint high;
  bool cut_at_the_side = false;
};

// The real screens on SDL's dummy drivers, a frame at a time, with events that the test pushes.
class WindowInMemory : public testing::Test {
 protected:
  WindowInMemory();

  void open_window(const Game& game = tomb::game());
  void start(std::unique_ptr<Screen> first);
  void resize(Point size);
  // Until all events are taken and the panel has settled, or the program ends.
  void settle();
  // The limit is only ever reached by a failing test.
  [[nodiscard]] bool eventually(const std::function<bool()>& condition);
  [[nodiscard]] bool eventually_shows(std::string_view text);

  void push(SDL_Event event);
  void press(std::initializer_list<SDL_Scancode> keys);
  void type(std::string_view text);
  void close_window();

  static std::vector<DrawnLetter> letters();
  // Whether the panels show this text, however it is broken into lines.
  static testing::AssertionResult shows(std::string_view text);
  // Draws one more frame, and gives its pixels.
  std::vector<std::uint32_t> picture();

  TempFolder home;
  BotSupport bots = tomb::bots();
  LogoPresenter presenter;
  std::vector<std::string> reported;
  std::function<void()> in_each_frame = [] {};
  std::optional<Game> own_game;  // for a test that changes the game, which must outlive the window
  std::optional<Shell> shell;
  std::optional<FrameLoop> loop;
  bool running = false;

 private:
  void frame();
};

}  // namespace mastaba::test
