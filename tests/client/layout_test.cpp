// Every panel in windows and views of awkward sizes.

#include <fmt/core.h>

#include <ranges>

#include "client/drawing/view_fit.hpp"
#include "client/menus/screens.hpp"
#include "client/replay/replay_screen.hpp"
#include "tests/client/window_in_memory.hpp"

namespace mastaba::test {
namespace {

struct Sizes {
  Point view;
  Point window;
};

class Layout : public WindowInMemory, public testing::WithParamInterface<Sizes> {
 protected:
  Layout() {
    GameDefinition definition = tomb::game().definition();
    definition.view_size = {GetParam().view.x, GetParam().view.y};
    open_window(own_game.emplace(definition), size);
  }

  void expect_letters_to_fit() const {
    const std::vector<DrawnLetter> all = letters();
    ASSERT_FALSE(all.empty());
    for (const DrawnLetter& letter : all) {
      ASSERT_FALSE(letter.cut_at_the_side) << shows({}).message();
      ASSERT_TRUE(letter.low.x >= 0 && letter.high.x <= size.x && letter.low.y > 0 && letter.high.y < size.y)
          << shows({}).message();
      const FinePoint middle{(letter.low.x + letter.high.x) / 2, (letter.low.y + letter.high.y) / 2};
      const auto covers = [&](const DrawnLetter& other) {
        return &other != &letter && other.low.x + 1 < middle.x && middle.x < other.high.x - 1 &&
               other.low.y < middle.y && middle.y < other.high.y;
      };
      ASSERT_TRUE(std::ranges::none_of(all, covers)) << "letters overlap; " << shows({}).message();
    }
  }

  // Each row has its own hint, so they are visited in turn.
  void expect_screen_to_fit(std::unique_ptr<Screen> screen, std::string_view heading, int rows) {
    SCOPED_TRACE(heading);
    shell->open(std::move(screen));
    settle();
    EXPECT_TRUE(shows(heading));
    for (int row = 0; row < rows; ++row) {
      expect_letters_to_fit();
      press({SDL_SCANCODE_DOWN});
    }
    press({SDL_SCANCODE_ESCAPE});
  }

  std::ptrdiff_t logo_pixels() { return std::ranges::count(picture(), logo_colour); }

  Point size = GetParam().window;
};

TEST_P(Layout, EveryMenuFits) {
  start(make_main_menu(*shell));
  expect_letters_to_fit();
  expect_screen_to_fit(make_host_menu(*shell, Guests::Welcome), "Host a match", 6);
  expect_screen_to_fit(make_join_menu(*shell), "Join a match", 1);
  expect_screen_to_fit(make_replays_menu(*shell), "Replays", 1);
  expect_screen_to_fit(make_settings_menu(*shell), "Settings", 8);
  expect_screen_to_fit(make_controls_menu(*shell), "Controls", 1);
  constexpr std::string_view heading = "A heading that is wider than any of the panels";
  expect_screen_to_fit(make_notice(*shell, heading, std::string(300, 'w'), "Advice."), heading, 1);
}

TEST_P(Layout, AHintIsShownWhole) {
  start(make_join_menu(*shell));
  EXPECT_TRUE(shows("HOST, HOST:PORT or an invitation. Ctrl+V pastes Esc Back"));
  expect_letters_to_fit();
}

TEST_P(Layout, APanelLeavesTheLogoWholeOrCoversIt) {
  start(std::make_unique<Screen>());
  const std::ptrdiff_t whole = logo_pixels();
  ASSERT_GT(whole, 0);
  for (const std::size_t length : {10, 300}) {
    shell->open(make_notice(*shell, "Notice", std::string(length, 'w'), {}));
    settle();
    EXPECT_THAT(logo_pixels(), testing::AnyOf(0, whole)) << length;
    press({SDL_SCANCODE_ESCAPE});
  }
}

TEST_P(Layout, AllOfALongMessageCanBeReachedByKeys) {
  std::string message = "First";
  for (int word = 0; word < 300; ++word) message += " and so on";
  start(make_notice(*shell, "Notice", message, "Last"));
  EXPECT_TRUE(shows("First"));
  for (int presses = 0; presses < 40 && !shows("Last"); ++presses) press({SDL_SCANCODE_DOWN});
  EXPECT_TRUE(shows("Last"));
}

TEST_P(Layout, ALongTitleKeepsClearOfTheSides) {
  presenter.plain = true;
  start(std::make_unique<Screen>());
  const std::vector<std::uint32_t> pixels = picture();
  const Rect view = ViewFit(GetParam().view, size).area;
  int white = 0;
  for (int at = 0; at < std::ssize(pixels); ++at) {
    if (pixels[at] != 0xFFFFFF) continue;
    ++white;
    ASSERT_TRUE(at % size.x > view.x + 4 && at % size.x < view.right() - 4);
  }
  EXPECT_GT(white, 0);
}

// The last line is the keys' reminder, which is centred.
TEST_P(Layout, TheReplaysKeysAreLargeEnoughAndKeepClearOfTheSides) {
  start(make_replay_screen(*shell,
                           std::make_unique<ReplayPlayer>(*own_game, Recording::read(MASTABA_RECORDING))));
  const std::vector<std::uint32_t> pixels = picture();
  const Rect view = ViewFit(GetParam().view, size).area;
  const auto is_lit = [&](int x, int y) { return (pixels[y * size.x + x] >> 16 & 0xFFU) > 0x50; };
  const auto row_is_lit = [&](int y) {
    return std::ranges::any_of(std::views::iota(view.x, view.right()), [&](int x) { return is_lit(x, y); });
  };
  int y = view.bottom() - 1;
  ASSERT_FALSE(row_is_lit(y));
  while (!row_is_lit(y)) --y;
  int line_px = 0;
  for (; row_is_lit(y); --y) {
    EXPECT_FALSE(is_lit(view.x + 1, y) || is_lit(view.right() - 2, y));
    ++line_px;
  }
  EXPECT_GE(line_px, 6);
}

INSTANTIATE_TEST_SUITE_P(Sizes, Layout,
                         testing::Values(Sizes{{640, 360}, {400, 720}}, Sizes{{400, 720}, {400, 720}},
                                         Sizes{{640, 352}, {1280, 704}}, Sizes{{640, 352}, {640, 352}},
                                         Sizes{{320, 180}, {320, 180}}, Sizes{{640, 360}, {900, 240}}),
                         [](const testing::TestParamInfo<Sizes>& test) {
                           const Sizes& sizes = test.param;
                           return fmt::format("View{}x{}Window{}x{}", sizes.view.x, sizes.view.y,
                                              sizes.window.x, sizes.window.y);
                         });

}  // namespace
}  // namespace mastaba::test
