#include "client/menus/speller.hpp"

#include <SDL_scancode.h>

#include <cmath>

#include "client/gui/gui_colours.hpp"
#include "mastaba/sim/bounded.hpp"

namespace mastaba {
namespace {

constexpr int speller_columns = 19;
constexpr int speller_rows = 5;
constexpr std::string_view speller_letters =
    "abcdefghijklm123.:-"
    "nopqrstuvwxyz456_ @"
    "ABCDEFGHIJKLM789!?#"
    "NOPQRSTUVWXYZ0+*/=&"
    ",;'\"`()[]{}<>|\\^~$%";
static_assert(speller_letters.size() == std::size_t{speller_columns} * speller_rows);

}  // namespace

void Speller::show(const GuiInput& input, std::string& text, std::size_t max_bytes, float row_height) {
  column_ =
      (column_ + speller_columns + input.direction(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT)) % speller_columns;
  row_ = (row_ + speller_rows + input.direction(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN)) % speller_rows;
  const int chosen = row_ * speller_columns + column_;
  if (input.pressed(SDL_SCANCODE_RETURN) && text.size() < max_bytes) text += speller_letters[chosen];
  if (input.pressed(SDL_SCANCODE_BACKSPACE) && !text.empty())
    text.resize(utf8_prefix(text, text.size() - 1).size());

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = std::floor(ImGui::GetContentRegionAvail().x / speller_columns);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int place = 0; place < std::ssize(speller_letters); ++place) {
    const auto [row, column] = std::div(place, speller_columns);
    const ImVec2 low{corner.x + width * static_cast<float>(column),
                     corner.y + row_height * static_cast<float>(row)};
    list.AddRectFilled(low, {low.x + width - 1, low.y + row_height - 1},
                       place == chosen ? gui_colours::gold : gui_colours::dusk);
    const char* letter = &speller_letters[place];
    const ImVec2 size = ImGui::CalcTextSize(letter, letter + 1);
    list.AddText({low.x + (width - size.x) / 2, low.y + (row_height - size.y) / 2},
                 place == chosen ? gui_colours::night : gui_colours::linen, letter, letter + 1);
  }
  ImGui::Dummy({0, row_height * speller_rows});
  ImGui::SetScrollHereY();
}

}  // namespace mastaba
