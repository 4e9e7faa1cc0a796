// The row that takes text: in ImGui's field from a keyboard, and through the Speller from a pad.

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

#include "client/gui/gui_colours.hpp"
#include "client/menus/menu.hpp"

namespace mastaba {
namespace {

constexpr std::size_t longest_short_field_bytes = 128;
// ImGui takes this long to give a field the keyboard.
constexpr int focus_request_frames = 3;

}  // namespace

void Menu::edit(const Row& row, std::string& value, std::size_t max_bytes, bool secret) {
  const ImVec2 next_row = ImGui::GetCursorScreenPos();
  ImGui::SetCursorScreenPos(row.value_low);
  ImGui::SetNextItemWidth(row.high.x - row.value_low.x);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {px(4), (row.high.y - row.low.y - ImGui::GetFontSize()) / 2});
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  ImGui::PushStyleColor(ImGuiCol_NavHighlight, 0U);
  ImGui::PushID(rows_);
  if (ImGui::GetActiveID() != ImGui::GetID("##text") && !ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
      ImGui::GetFrameCount() >= next_focus_request_frame_) {
    ImGui::SetKeyboardFocusHere();
    if (ImGui::GetFrameCount() > next_focus_request_frame_) gui_.input().hold_events(focus_request_frames);
    next_focus_request_frame_ = ImGui::GetFrameCount() + focus_request_frames;
  }
  if (!secret) gui_.need_letters(value);
  std::string buffer = value;
  buffer.resize(std::max(max_bytes, value.size()) + 1);
  if (ImGui::InputText("##text", buffer.data(), buffer.size(), secret ? ImGuiInputTextFlags_Password : 0))
    value = buffer.substr(0, buffer.find('\0'));
  ImGui::PopID();
  ImGui::PopStyleColor(2);
  ImGui::PopStyleVar();
  ImGui::SetCursorScreenPos(next_row);
}

bool Menu::text(std::string_view label, std::string& value, std::size_t max_bytes, bool secret) {
  const Row here = row(label, max_bytes > longest_short_field_bytes ? 0.25F : 0.45F);
  ImGui::GetWindowDrawList()->AddRectFilled({here.value_low.x, here.low.y + px(2)},
                                            {here.high.x, here.high.y - px(2)},
                                            here.focused ? gui_colours::night : gui_colours::dusk);
  const bool entered = here.focused && ImGui::IsKeyPressed(SDL_SCANCODE_RETURN);
  // ImGui's field would undo the typing at Escape.
  if (here.focused && !gui_.input().pad_in_use() && !entered && !ImGui::IsKeyPressed(SDL_SCANCODE_ESCAPE)) {
    edit(here, value, max_bytes, secret);
    return false;
  }
  write(secret ? std::string(value.size(), '*') : value, {here.value_low.x + px(4), here.low.y}, here.high, 0,
        gui_colours::linen);
  if (here.focused && speller_) {
    speller_->show(value, max_bytes, px(15));
  } else if (entered && gui_.input().pad_in_use()) {
    speller_.emplace();
  }
  return sound_if(entered, InterfaceSound::Choose) && !gui_.input().pad_in_use();
}

}  // namespace mastaba
