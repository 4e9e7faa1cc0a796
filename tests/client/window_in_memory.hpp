#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "client/client_app.hpp"
#include "client/desktop/desktop_system.hpp"
#include "client/lobby/local_host.hpp"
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

// A desktop whose files are temporary, whose LAN is on loopback, and whose own server is ticked from the
// frames.
class TestSystem final : public DesktopSystem {
 public:
  TestSystem(const Game& game, const BotSupport& bots, std::filesystem::path home)
      : DesktopSystem(game, bots), game_(game), bots_(bots), home_(std::move(home)) {}

  std::unique_ptr<Transport> make_transport(std::shared_ptr<const LinkConditions> conditions) override {
    return remote != nullptr ? remote->make_transport(conditions) : DesktopSystem::make_transport(conditions);
  }
  Lan lan() override { return Lan::at(Address::ipv4({127, 0, 0, 78}, 27690)); }
  std::unique_ptr<OwnServer> host(const OwnServerOptions& options) override {
    return std::make_unique<LocalHost>(game_, bots_, options, hosted_folder);
  }
  std::filesystem::path folder(UserFolder /*kind*/) override { return home_; }

  OwnServer* remote = nullptr;          // stands in for another machine's server
  std::filesystem::path hosted_folder;  // without it, its own server keeps nothing

 private:
  const Game& game_;
  const BotSupport& bots_;
  std::filesystem::path home_;
};

// A letter that ImGui drew in the last frame.
struct DrawnLetter {
  char32_t code = 0;
  FinePoint low;
  FinePoint high;
  bool cut_at_the_side = false;
};

// The real screens on SDL's dummy drivers, a frame at a time, with a made-up clock and events that the test
// pushes.
class WindowInMemory : public testing::Test {
 protected:
  void open_window(const Game& game = tomb::game(), Point size = {640, 360}, Presenter* other = nullptr);
  void start(std::unique_ptr<Screen> first);
  void frame();
  // Until all events are taken and the panel has settled, or the program ends.
  void settle();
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
  std::optional<TestSystem> system;
  std::optional<Shell> shell;
  std::optional<ClientApp> app;
  Time now{};
  Time frame_length = std::chrono::milliseconds{20};
  bool running = false;
};

}  // namespace mastaba::test
