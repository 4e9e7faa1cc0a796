// SDL's virtual joysticks, through its own event queue.

#include <SDL.h>
#include <gtest/gtest.h>

#include "tomb/client/actions.hpp"

namespace mastaba {
namespace {

class Pad : public testing::Test {
 protected:
  static constexpr int full = tomb::Input::full_tilt;

  void TearDown() override {
    while (!plugged.empty()) unplug();
  }

  void pump() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) controls.handle(event);
  }

  // The calls below act on the pad that was plugged in last.
  void plug() {
    const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                SDL_CONTROLLER_BUTTON_MAX, 0);
    ASSERT_GE(index, 0) << SDL_GetError();
    plugged.push_back(SDL_JoystickOpen(index));
    pump();
  }
  void unplug() {
    for (int index = 0; index < SDL_NumJoysticks(); ++index) {
      if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(plugged.back()))
        SDL_JoystickDetachVirtual(index);
    }
    pump();
    SDL_JoystickClose(plugged.back());
    plugged.pop_back();
  }
  void button(SDL_GameControllerButton which, bool down) {
    SDL_JoystickSetVirtualButton(plugged.back(), which, down ? SDL_PRESSED : SDL_RELEASED);
    pump();
  }
  void axis(SDL_GameControllerAxis which, double tilt) {
    SDL_JoystickSetVirtualAxis(plugged.back(), which, static_cast<Sint16>(tilt * SDL_JOYSTICK_AXIS_MAX));
    pump();
  }
  void trigger(double pull) { axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 2 * pull - 1); }

  tomb::Input tick() { return tomb::client::hero_input(controls); }
  std::pair<int, int> stick_at(double x, double y) {
    axis(SDL_CONTROLLER_AXIS_LEFTX, x);
    axis(SDL_CONTROLLER_AXIS_LEFTY, y);
    const tomb::Input input = tick();
    return {input.stick_x, input.stick_y};
  }

  Controls controls{tomb::client::hero_actions()};
  std::vector<SDL_Joystick*> plugged;
};

TEST_F(Pad, WorksOncePluggedInAndNamesItsButtons) {
  EXPECT_EQ(controls.name_of("jump"), "Space");
  plug();
  button(SDL_CONTROLLER_BUTTON_A, true);
  EXPECT_TRUE(tick().jump_pressed);
  EXPECT_EQ(controls.name_of("jump"), "A");
  unplug();
  EXPECT_EQ(controls.name_of("jump"), "Space");
  plug();
  button(SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
  EXPECT_EQ(tick().stick_x, -full);
}

TEST_F(Pad, UnpluggingReleasesWhatItHeldAndNothingElse) {
  plug();
  button(SDL_CONTROLLER_BUTTON_DPAD_DOWN, true);
  plug();
  button(SDL_CONTROLLER_BUTTON_A, true);
  ASSERT_EQ(stick_at(1, 0), std::pair(full, full));
  ASSERT_TRUE(tick().jump_held);
  unplug();
  const tomb::Input input = tick();
  EXPECT_FALSE(input.jump_held);
  EXPECT_EQ(input.stick_x, 0);
  EXPECT_EQ(input.stick_y, full);
}

TEST_F(Pad, TheStickWalksAtEverySpeedAndIgnoresDrift) {
  plug();
  std::vector<int> speeds;
  for (int percent = 0; percent <= 100; ++percent) {
    const int speed = stick_at(percent / 100.0, 0).first;
    if (percent <= 24) {
      EXPECT_EQ(speed, 0) << percent;
    }
    if (speeds.empty() || speeds.back() != speed) speeds.push_back(speed);
  }
  EXPECT_EQ(speeds, (std::vector{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}));
}

TEST_F(Pad, AStrayThumbNeitherDucksNorTurns) {
  plug();
  EXPECT_EQ(stick_at(0.9, 0.4), std::pair(full, 0));
  EXPECT_EQ(stick_at(-0.25, 0.95), std::pair(0, full));
  EXPECT_EQ(stick_at(-0.7, -0.7), std::pair(-full, -full));
}

TEST_F(Pad, ATremblingTriggerWhipsOnce) {
  plug();
  int whips = 0;
  for (const double pull : {0.0, 0.3, 0.55, 0.45, 0.55, 0.45, 1.0}) {
    trigger(pull);
    whips += tick().whip_pressed ? 1 : 0;
  }
  EXPECT_EQ(whips, 1);
  trigger(0);
  trigger(1);
  EXPECT_TRUE(tick().whip_pressed);
}

TEST_F(Pad, AMenuTakesItAndGivesBackOnlyTheStick) {
  plug();
  ASSERT_EQ(stick_at(1, 0).first, full);
  controls.set_listening(false);
  button(SDL_CONTROLLER_BUTTON_A, true);
  EXPECT_EQ(tick().stick_x, 0);
  controls.set_listening(true);
  const tomb::Input input = tick();
  EXPECT_FALSE(input.jump_pressed || input.jump_held);
  EXPECT_EQ(input.stick_x, full);
}

TEST_F(Pad, ACaptureWaitsForAFirmPush) {
  plug();
  controls.capture("jump");
  axis(SDL_CONTROLLER_AXIS_RIGHTY, -0.3);
  EXPECT_TRUE(controls.capturing());
  axis(SDL_CONTROLLER_AXIS_RIGHTY, -0.8);
  EXPECT_EQ(controls.names_of("jump", Device::Pad), "R stick up");
  EXPECT_FALSE(tick().jump_held);
  axis(SDL_CONTROLLER_AXIS_RIGHTY, 0);
  axis(SDL_CONTROLLER_AXIS_RIGHTY, -0.8);
  EXPECT_TRUE(tick().jump_pressed);
}

}  // namespace
}  // namespace mastaba
