#include "client/menus/on_screen_keyboard.hpp"

#include <SDL_scancode.h>

#include <cmath>

#include "client/gui/gui_colours.hpp"
#include "mastaba/sim/bounded.hpp"

namespace mastaba {

void OnScreenKeyboard::type(const GuiInput& input, std::string& text, std::size_t max_bytes) {
  column_ = (column_ + columns + input.direction(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT)) % columns;
  row_ = (row_ + rows + input.direction(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)) % rows;
  if (input.pressed(SDL_SCANCODE_RETURN) && text.size() < max_bytes) text += letters[chosen()];
  if (input.pressed(SDL_SCANCODE_BACKSPACE) && !text.empty())
    text.resize(utf8_prefix(text, text.size() - 1).size());
}

void OnScreenKeyboard::show(const GuiInput& input, std::string& text, std::size_t max_bytes,
                            float row_height) {
  type(input, text, max_bytes);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::floor(ImGui::GetContentRegionAvail().x / columns);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int place = 0; place < std::ssize(letters); ++place) {
    const auto [row, column] = std::div(place, columns);
    const ImVec2 low{corner.x + width * static_cast<float>(column),
                     corner.y + row_height * static_cast<float>(row)};
    list.AddRectFilled(low, {low.x + width - 1, low.y + row_height - 1},
                       place == chosen() ? gui_colours::gold : gui_colours::dusk);
    const char* letter = &letters[place];
    const ImVec2 size = ImGui::CalcTextSize(letter, letter + 1);
    list.AddText({low.x + (width - size.x) / 2, low.y + (row_height - size.y) / 2},
                 place == chosen() ? gui_colours::night : gui_colours::linen, letter, letter + 1);
  }
  ImGui::Dummy({0, row_height * rows});
  ImGui::SetScrollHereY();
}

}  // namespace mastaba
