#include "client/browser/touch_layout.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "text/formats/json.hpp"

namespace mastaba {
namespace {

struct TouchPlace {
  Control control;
  std::string_view place;
};

// The first that an action has decides. Keys count too, for a game that was made without a pad in mind.
constexpr auto placings = std::to_array<TouchPlace>({
    {Control::minus(SDL_CONTROLLER_AXIS_LEFTX), "move left"},
    {Control::plus(SDL_CONTROLLER_AXIS_LEFTX), "move right"},
    {Control::minus(SDL_CONTROLLER_AXIS_LEFTY), "move up"},
    {Control::plus(SDL_CONTROLLER_AXIS_LEFTY), "move down"},
    {Control::minus(SDL_CONTROLLER_AXIS_RIGHTX), "aim left"},
    {Control::plus(SDL_CONTROLLER_AXIS_RIGHTX), "aim right"},
    {Control::minus(SDL_CONTROLLER_AXIS_RIGHTY), "aim up"},
    {Control::plus(SDL_CONTROLLER_AXIS_RIGHTY), "aim down"},
    {SDL_CONTROLLER_BUTTON_Y, "top"},
    {SDL_CONTROLLER_BUTTON_BACK, "top"},
    {SDL_CONTROLLER_BUTTON_START, "top"},
    {SDL_CONTROLLER_BUTTON_LEFTSTICK, "top"},
    {SDL_CONTROLLER_BUTTON_RIGHTSTICK, "top"},
    {SDL_SCANCODE_RETURN, "top"},
    {SDL_SCANCODE_LEFT, "move left"},
    {SDL_SCANCODE_RIGHT, "move right"},
    {SDL_SCANCODE_UP, "move up"},
    {SDL_SCANCODE_DOWN, "move down"},
    {SDL_SCANCODE_A, "move left"},
    {SDL_SCANCODE_D, "move right"},
    {SDL_SCANCODE_W, "move up"},
    {SDL_SCANCODE_S, "move down"},
});

// The menu has the first three, and the overlay is for programmers.
constexpr auto left_out =
    std::to_array<std::string_view>({"ballot_yes", "ballot_no", "full_screen", "team_chat", "overlay"});

std::string_view place_of(const Action& action) {
  for (const TouchPlace& placing : placings) {
    if (std::ranges::count(action.controls, placing.control) > 0) return placing.place;
  }
  return "thumb";
}

}  // namespace

std::string touch_layout(std::span<const Action> actions) {
  Json layout = Json::array();
  for (std::size_t position = 0; position < actions.size(); ++position) {
    const Action& action = actions[position];
    if (std::ranges::count(left_out, action.name) > 0) continue;
    layout.push_back({{"position", position}, {"label", action.label}, {"place", place_of(action)}});
  }
  return json_text(layout);
}

}  // namespace mastaba
