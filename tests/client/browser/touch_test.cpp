#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "client/browser/touch_layout.hpp"
#include "client/input/controls.hpp"

namespace mastaba {
namespace {

const std::vector<Action> actions{
    {"west", "West", {SDL_SCANCODE_A}},
    {"aim", "Aim", {SDL_SCANCODE_UP, Control::minus(SDL_CONTROLLER_AXIS_RIGHTY)}},
    {"overlay", "Overlay", {SDL_SCANCODE_F3}},
    {"fire", "Fire!", {SDL_SCANCODE_SPACE}},
    {"map", "Map", {SDL_SCANCODE_M, SDL_CONTROLLER_BUTTON_Y}}};

TEST(Touch, EachActionGoesWhereAPadOrItsKeyHasIt) {
  std::vector<std::pair<int, std::string>> places;
  for (const auto& control : nlohmann::json::parse(touch_layout(actions)))
    places.emplace_back(control["position"].get<int>(), control["place"].get<std::string>());
  EXPECT_EQ(places, (decltype(places){{0, "move left"}, {1, "aim up"}, {3, "thumb"}, {4, "top"}}));
}

TEST(Touch, ATapCountsOnceAndOnlyInPlayAndHintsNameItsButton) {
  Controls controls(actions);
  controls.touch(3, 1);
  controls.touch(3, 0);
  EXPECT_TRUE(controls.sample("fire").pressed);
  EXPECT_FALSE(controls.sample("fire").active);
  EXPECT_EQ(controls.name_of("fire"), "Fire!");
  controls.touch(0, 0.57);
  EXPECT_NEAR(controls.sample("west").amount, 0.5, 0.01);
  controls.set_listening(false);
  controls.touch(3, 1);
  EXPECT_FALSE(controls.sample("fire").active);
}

}  // namespace
}  // namespace mastaba
