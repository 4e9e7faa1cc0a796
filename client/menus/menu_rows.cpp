// What a menu is made of: rows that are chosen or changed, and the notes between them.

#include <algorithm>
#include <cmath>

#include "client/gui/gui_colours.hpp"
#include "client/menus/menu.hpp"

namespace mastaba {

bool Menu::button(std::string_view label, std::string_view detail) {
  ImGui::PushFont(nullptr);
  const float detail_width = ImGui::CalcTextSize(std::string(detail).c_str()).x + px(12);
  ImGui::PopFont();
  const Row here = row(label, std::max(0.35F, 1 - detail_width / ImGui::GetContentRegionAvail().x));
  ImGui::PushFont(nullptr);
  write(detail, here.value_low, here.high, 1, here.focused ? gui_colours::linen : gui_colours::dust);
  ImGui::PopFont();
  return activate(here);
}

bool Menu::entry(std::string_view label, std::initializer_list<std::string_view> cells, float label_share) {
  const Row here = row(label, label_share);
  const float width = (here.high.x - here.value_low.x) / static_cast<float>(cells.size());
  ImGui::PushFont(nullptr);
  for (float left = here.value_low.x; const std::string_view cell : cells) {
    write(cell, {left + px(4), here.low.y}, {left + width, here.high.y}, 0,
          here.focused ? gui_colours::linen : gui_colours::dust);
    left += width;
  }
  ImGui::PopFont();
  return activate(here);
}

bool Menu::toggle(std::string_view label, bool& on) {
  int index = on ? 1 : 0;
  if (!choice(label, index, 2, on ? "On" : "Off")) return false;
  on = index == 1;
  return true;
}

bool Menu::choice(std::string_view label, int& index, int count, std::string_view shown) {
  const int change = spin(label, shown);
  index = (index + change + count) % count;
  return change != 0;
}

int Menu::spin(std::string_view label, std::string_view shown) {
  const Row here = row(label);
  const ImU32 arrows = here.focused ? gui_colours::gold : gui_colours::sandstone;
  write("◄", here.value_low, here.high, 0, arrows);
  write("►", here.value_low, here.high, 1, arrows);
  write(shown, {here.value_low.x + px(10), here.low.y}, {here.high.x - px(10), here.high.y}, 0.5F,
        gui_colours::linen);
  const float mouse_x = ImGui::GetIO().MousePos.x - here.value_low.x;
  const bool clicks_back =
      here.clicked && mouse_x >= -px(8) && mouse_x < (here.high.x - here.value_low.x) / 3;
  const int change = clicks_back ? -1 : step(here) + int{chosen(here)};
  if (change != 0) audio_.play(InterfaceSound::Move);
  return change;
}

bool Menu::percent(std::string_view label, int& value) {
  const Row here = row(label);
  const float length = here.high.x - here.value_low.x - px(38);
  const int before = value;
  constexpr int percent_step = 10;
  constexpr int steps = 100 / percent_step;
  if (here.held) {
    const float share = (ImGui::GetIO().MousePos.x - here.value_low.x) / length;
    value = percent_step * static_cast<int>(std::lround(std::clamp(share, 0.0F, 1.0F) * steps));
  }
  value = std::clamp(value + percent_step * step(here), 0, 100);
  for (int block = 0; block < steps; ++block) {
    const float left = std::round(here.value_low.x + length * static_cast<float>(block) / steps);
    const bool lit = block * percent_step < value;
    const float inset = px(lit ? 5 : 8);
    ImGui::GetWindowDrawList()->AddRectFilled(
        {left, here.low.y + inset}, {left + std::floor(length / steps) - px(2), here.high.y - inset},
        lit ? gui_colours::gold : gui_colours::umber);
  }
  write(std::to_string(value) + "%", here.value_low, here.high, 1, gui_colours::linen);
  if (value != before) audio_.play(InterfaceSound::Move);
  return value != before;
}

void Menu::note(std::string_view text, Tone tone) {
  using namespace gui_colours;
  if (text.empty()) return;
  constexpr std::size_t longest_in_large_letters_bytes = 400;
  const bool large = tone == Tone::Plain && text.size() <= longest_in_large_letters_bytes;
  ImGui::PushFont(large ? gui_.menu_font() : nullptr);
  ImGui::PushStyleColor(ImGuiCol_Text, tone == Tone::Plain ? linen : tone == Tone::Quiet ? dust : torchlight);
  ImGui::Dummy({0, px(2)});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + px(indent_px));
  ImGui::PushTextWrapPos(ImGui::GetContentRegionMax().x - px(indent_px));
  gui_.need_letters(text);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopTextWrapPos();
  ImGui::Dummy({0, px(4)});
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void Menu::section(std::string_view title) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 low{corner.x + px(4), corner.y + px(3)};
  const ImVec2 high{corner.x + ImGui::GetContentRegionAvail().x, low.y + px(title.empty() ? 3 : 11)};
  ImGui::PushFont(nullptr);
  write(title, low, high, 0, gui_colours::sandstone);
  const float rule_left =
      title.empty() ? corner.x : low.x + ImGui::CalcTextSize(std::string(title).c_str()).x + px(5);
  ImGui::PopFont();
  const float middle = std::floor((low.y + high.y) / 2);
  ImGui::GetWindowDrawList()->AddRectFilled({std::min(rule_left, high.x), middle}, {high.x, middle + px(1)},
                                            gui_colours::umber);
  ImGui::Dummy({0, high.y - corner.y + px(1)});
}

void Menu::progress(std::optional<double> share) {
  constexpr int blocks = 24;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float length = ImGui::GetContentRegionAvail().x - 2 * px(indent_px);
  const int runner = static_cast<int>(ImGui::GetTime() * 16) % blocks;
  for (int block = 0; block < blocks; ++block) {
    const bool lit = share ? block < *share * blocks : (runner - block + blocks) % blocks < 5;
    const float left = std::round(corner.x + px(indent_px) + length * static_cast<float>(block) / blocks);
    ImGui::GetWindowDrawList()->AddRectFilled({left, corner.y + px(3)},
                                              {left + std::floor(length / blocks) - px(2), corner.y + px(10)},
                                              lit ? gui_colours::gold : gui_colours::dusk);
  }
  ImGui::Dummy({0, px(14)});
}

}  // namespace mastaba
