#include <SDL_events.h>
#include <gtest/gtest.h>

#include "client/input/controls.hpp"
#include "tomb/client/actions.hpp"
#include "tomb/rules/control.hpp"

namespace mastaba {
namespace {

class Keys : public testing::Test {
 protected:
  void send(SDL_EventType type, SDL_Scancode key, bool repeat = false) {
    keyboard.handle({.key = {.type = type, .repeat = repeat, .keysym = {key}}});
  }
  void press(SDL_Scancode key) { send(SDL_KEYDOWN, key); }
  void release(SDL_Scancode key) { send(SDL_KEYUP, key); }
  tomb::Input tick() { return tomb::client::hero_input(keyboard); }

  Controls keyboard{tomb::client::hero_actions()};
};

TEST_F(Keys, ATapShorterThanATickCountsOnce) {
  for (const SDL_Scancode key : {SDL_SCANCODE_SPACE, SDL_SCANCODE_X, SDL_SCANCODE_LEFT}) {
    press(key);
    release(key);
  }
  const tomb::Input first = tick();
  EXPECT_TRUE(first.jump_pressed && first.jump_held && first.whip_pressed);
  EXPECT_EQ(first.stick_x, -tomb::Input::full_tilt);
  const tomb::Input second = tick();
  EXPECT_FALSE(second.jump_pressed || second.jump_held || second.whip_pressed);
  EXPECT_EQ(second.stick_x, 0);
}

TEST_F(Keys, AHeldKeyIsPressedOnceThoughItRepeats) {
  press(SDL_SCANCODE_K);
  EXPECT_TRUE(tick().jump_pressed);
  send(SDL_KEYDOWN, SDL_SCANCODE_K, true);
  const tomb::Input later = tick();
  EXPECT_TRUE(later.jump_held);
  EXPECT_FALSE(later.jump_pressed);
}

TEST_F(Keys, AnActionLastsWhileEitherOfItsKeysIsDown) {
  press(SDL_SCANCODE_D);
  press(SDL_SCANCODE_RIGHT);
  tick();
  release(SDL_SCANCODE_D);
  EXPECT_EQ(tick().stick_x, tomb::Input::full_tilt);
  release(SDL_SCANCODE_RIGHT);
  EXPECT_EQ(tick().stick_x, 0);
}

TEST_F(Keys, OppositeDirectionsCancel) {
  press(SDL_SCANCODE_W);
  EXPECT_EQ(tick().stick_y, -tomb::Input::full_tilt);
  press(SDL_SCANCODE_DOWN);
  EXPECT_EQ(tick().stick_y, 0);
}

TEST_F(Keys, ShiftWalksAndStillDucks) {
  for (const SDL_Scancode key : {SDL_SCANCODE_RSHIFT, SDL_SCANCODE_A, SDL_SCANCODE_S}) press(key);
  const tomb::Input input = tick();
  EXPECT_EQ(input.stick_x, -tomb::Input::walk_tilt);
  EXPECT_EQ(input.stick_y, tomb::Input::full_tilt);
}

TEST_F(Keys, LosingFocusReleasesThem) {
  press(SDL_SCANCODE_RIGHT);
  ASSERT_NE(tick().stick_x, 0);
  keyboard.handle({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
  EXPECT_EQ(tick().stick_x, 0);
}

TEST_F(Keys, OpeningTheChatReleasesThemAndTypingDoesNothing) {
  press(SDL_SCANCODE_RIGHT);
  ASSERT_NE(tick().stick_x, 0);
  keyboard.set_listening(false);
  press(SDL_SCANCODE_SPACE);
  EXPECT_EQ(tick().stick_x, 0);
  keyboard.set_listening(true);
  send(SDL_KEYDOWN, SDL_SCANCODE_SPACE, true);
  const tomb::Input after = tick();
  EXPECT_FALSE(after.jump_pressed || after.jump_held || after.stick_x != 0);
  // Even if its release went elsewhere.
  press(SDL_SCANCODE_SPACE);
  EXPECT_TRUE(tick().jump_pressed);
}

TEST_F(Keys, AForgottenPressDoesNotStrikeLater) {
  press(SDL_SCANCODE_J);
  press(SDL_SCANCODE_D);
  keyboard.forget_presses();
  const tomb::Input input = tick();
  EXPECT_FALSE(input.whip_pressed);
  EXPECT_EQ(input.stick_x, tomb::Input::full_tilt);
}

TEST_F(Keys, TheirPlaceCountsAndNotTheirLetter) {
  keyboard.handle({.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_W, SDLK_z}}});  // as on AZERTY
  const tomb::Input input = tick();
  EXPECT_EQ(input.stick_y, -tomb::Input::full_tilt);
  EXPECT_FALSE(input.jump_pressed);
}

}  // namespace
}  // namespace mastaba
