// The row that takes text: through a TextEditor from a keyboard, and through the OnScreenKeyboard from a pad.

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "client/gui/gui_colours.hpp"
#include "client/menus/menu.hpp"

namespace mastaba {
namespace {

constexpr std::size_t longest_short_field_bytes = 128;

float width_before(const std::string& text, std::size_t place) {
  return ImGui::CalcTextSize(text.data(), text.data() + place).x;
}

// The place between two letters that is nearest to `x`.
std::size_t place_at(const std::string& text, float x) {
  const ImFont& font = *ImGui::GetFont();
  const char* end = nullptr;
  font.CalcTextSizeA(font.FontSize, x + font.FontSize / 4, 0, text.c_str(), nullptr, &end);
  return end - text.c_str();
}

}  // namespace

void Menu::edit(const Row& row, std::string& value, std::size_t max_bytes, bool secret) {
  if (!field_ || field_->row != focus_ || field_->editor.text() != value)
    field_.emplace(Field{.editor = TextEditor(value, max_bytes, secret), .row = focus_});
  field_in_use_ = true;
  TextEditor& editor = field_->editor;
  for (const TextEdit& edit : gui_.input().edits()) editor.apply(edit);
  if (row.held) {
    const float x = ImGui::GetIO().MousePos.x - row.value_low.x - px(4) + field_->scrolled;
    editor.point_at(place_at(editor.view().text, x), !row.clicked);
  }
  value = editor.text();
  draw_field(row, secret);
}

void Menu::draw_field(const Row& row, bool secret) {
  const TextEditor::View view = field_->editor.view();
  gui_.need_letters(view.text);
  const float room = std::max(0.0F, row.high.x - row.value_low.x - px(8));
  const float cursor = width_before(view.text, view.cursor);
  const float overflow = std::max(0.0F, width_before(view.text, view.text.size()) - room);
  field_->scrolled = std::clamp(std::min(field_->scrolled, overflow), cursor - room, cursor);

  const float left = std::round(row.value_low.x + px(4) - field_->scrolled);
  const float top = std::round((row.low.y + row.high.y - ImGui::GetFontSize()) / 2);
  const float bottom = top + ImGui::GetFontSize();
  const float stroke = std::max(1.0F, px(1));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(row.value_low, row.high, true);
  // Unfinished text is underlined, and a selection has a background.
  list.AddRectFilled(
      {left + width_before(view.text, view.marked_begin), view.composing ? bottom - stroke : top},
      {left + width_before(view.text, view.marked_end), bottom},
      view.composing ? gui_colours::gold : gui_colours::lapis);
  list.AddText({left, top}, gui_colours::linen, view.text.c_str());
  list.AddRectFilled({left + cursor, top}, {left + cursor + stroke, bottom}, gui_colours::gold);
  list.PopClipRect();
  gui_.input().place_input_method(
      {static_cast<int>(left + cursor), static_cast<int>(top), 1, static_cast<int>(bottom - top)},
      secret ? Secrecy::Secret : Secrecy::Plain);
}

bool Menu::text(std::string_view label, std::string& value, std::size_t max_bytes, bool secret) {
  const Row here = row(label, max_bytes > longest_short_field_bytes ? 0.25F : 0.45F);
  ImGui::GetWindowDrawList()->AddRectFilled({here.value_low.x, here.low.y + px(2)},
                                            {here.high.x, here.high.y - px(2)},
                                            here.focused ? gui_colours::night : gui_colours::dusk);
  const bool entered = here.focused && pressed(SDL_SCANCODE_RETURN);
  if (here.focused && !gui_.input().pad_in_use() && !entered) {
    edit(here, value, max_bytes, secret);
    return false;
  }
  write(TextEditor(value, max_bytes, secret).view().text, {here.value_low.x + px(4), here.low.y}, here.high,
        0, gui_colours::linen);
  if (here.focused && keyboard_) {
    keyboard_->show(gui_.input(), value, max_bytes, px(15));
  } else if (entered && gui_.input().pad_in_use()) {
    keyboard_.emplace();
  }
  if (entered) audio_.play(InterfaceSound::Choose);
  return entered && !gui_.input().pad_in_use();
}

}  // namespace mastaba
