#include <SDL_events.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "client/input/controls.hpp"
#include "tests/support/seed.hpp"

namespace mastaba {
namespace {

class Rebinding : public testing::Test {
 protected:
  // Returns whether a capture took the press.
  bool tap(SDL_Scancode key) {
    const bool taken = controls.handle({.key = {.type = SDL_KEYDOWN, .keysym = {key}}});
    controls.handle({.key = {.type = SDL_KEYUP, .keysym = {key}}});
    return taken;
  }
  std::string keys_of(std::string_view action) const { return controls.names_of(action, Device::Keyboard); }

  const std::vector<Action> defaults{
      {"jump", "Jump", {SDL_SCANCODE_SPACE, SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_A}},
      {"whip", "Whip", {SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_X}},
      {"menu", "Menu", {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_M}, true}};
  Controls controls{defaults};
};

TEST_F(Rebinding, ACapturedKeyReplacesTheOldOnesAndLeavesThePad) {
  controls.capture("jump");
  EXPECT_TRUE(tap(SDL_SCANCODE_V));
  EXPECT_FALSE(tap(SDL_SCANCODE_SPACE));
  EXPECT_FALSE(controls.sample("jump").active);
  tap(SDL_SCANCODE_V);
  EXPECT_TRUE(controls.sample("jump").pressed);
  EXPECT_EQ(controls.keymap().bindings(), (Bindings{{"jump", {SDL_CONTROLLER_BUTTON_A, SDL_SCANCODE_V}}}));
  controls.keymap().reset();
  EXPECT_EQ(controls.keymap().bindings(), Bindings{});
}

TEST_F(Rebinding, AnActionThatLosesItsOnlyKeyGetsTheOthersInExchange) {
  controls.capture("jump");
  tap(SDL_SCANCODE_X);
  const auto done = controls.take_rebinding();
  EXPECT_EQ(done ? done->taken_from : "", "Whip");
  EXPECT_FALSE(controls.take_rebinding());
  EXPECT_EQ(keys_of("jump"), "X");
  EXPECT_EQ(keys_of("whip"), "Space, Z");
}

TEST_F(Rebinding, EscapeAndFixedKeysCancel) {
  for (const SDL_Scancode key : {SDL_SCANCODE_ESCAPE, SDL_SCANCODE_M}) {
    controls.capture("jump");
    EXPECT_TRUE(tap(key));
    EXPECT_FALSE(controls.capturing());
    EXPECT_FALSE(controls.sample("menu").pressed);
    EXPECT_EQ(controls.keymap().bindings(), Bindings{});
  }
}

TEST_F(Rebinding, StoredChoicesBeatDefaultsAndUnknownOnesAreKept) {
  Controls stored(defaults,
                  {{"Whip", {SDL_SCANCODE_Z}}, {"dance", {SDL_SCANCODE_Q}}, {"menu", {SDL_SCANCODE_F}}});
  EXPECT_EQ(stored.names_of("whip", Device::Keyboard), "Z");
  EXPECT_EQ(stored.names_of("jump", Device::Keyboard), "Space");
  EXPECT_EQ(stored.names_of("menu", Device::Keyboard), "Esc, M");
  EXPECT_TRUE(stored.keymap().bindings().contains("dance"));
}

TEST_F(Rebinding, AnySeriesGivesEachControlOneActionAndSurvivesARestart) {
  std::mt19937_64 random(test::seed());
  const std::vector<Control> pool{SDL_SCANCODE_SPACE,      SDL_SCANCODE_X,          SDL_SCANCODE_Z,
                                  SDL_SCANCODE_M,          SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_X,
                                  SDL_CONTROLLER_BUTTON_B, Control::mouse(1)};
  for (int step = 0; step < 300; ++step) {
    controls.keymap().rebind(defaults[random() % defaults.size()].name, pool[random() % pool.size()]);
    Controls restarted(defaults, controls.keymap().bindings());
    std::vector<Control> all;
    for (std::size_t position = 0; position < defaults.size(); ++position) {
      const Action& action = controls.keymap().actions()[position];
      ASSERT_EQ(action.controls, restarted.keymap().actions()[position].controls);
      ASSERT_NE(keys_of(action.name), "");
      all.insert(all.end(), action.controls.begin(), action.controls.end());
    }
    for (const Control& control : all) ASSERT_EQ(std::ranges::count(all, control), 1);
  }
}

TEST(Control, EveryOneIsReadBackFromItsSpelling) {
  const auto check = [](Control::Kind kind, int first, int end) {
    for (Control control(kind, first); control.code < end; ++control.code) {
      EXPECT_EQ(Control::spelled(control.spelling()), control) << control.spelling();
      EXPECT_NE(control.label(), "") << control.spelling();
    }
  };
  check(Control::Kind::Scancode, 1, SDL_NUM_SCANCODES);
  check(Control::Kind::MouseButton, SDL_BUTTON_LEFT, SDL_BUTTON_X2 + 1);
  check(Control::Kind::PadButton, 0, SDL_CONTROLLER_BUTTON_MAX);
  check(Control::Kind::AxisMinus, 0, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
  check(Control::Kind::AxisPlus, 0, SDL_CONTROLLER_AXIS_MAX);
}

}  // namespace
}  // namespace mastaba
