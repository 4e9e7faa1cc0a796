#include "client/menus/menu.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/gui/gui_colours.hpp"

namespace mastaba {
namespace {

constexpr float menu_row_px = 19;

}  // namespace

std::string as_sentence(std::string_view message) {
  std::string sentence(message);
  if (sentence.empty()) return sentence;
  // A file or a host keeps its spelling.
  const std::string_view first_word = message.substr(0, message.find(' '));
  if (first_word.find_first_of("./") == std::string_view::npos)
    sentence.front() = static_cast<char>(SDL_toupper(sentence.front()));
  return sentence.ends_with('.') ? sentence : sentence + '.';
}

float Menu::px(float view_px) const { return std::round(view_px * gui_.scale()); }

void Menu::begin(const Panel& panel) {
  panel_ = panel;
  had_keyboard_ = keyboard_.has_value();
  const GuiInput& input = gui_.input();
  int move = input.direction(SDL_SCANCODE_UP, SDL_SCANCODE_DOWN);
  if (pressed(SDL_SCANCODE_TAB)) move = input.shift_held() ? -1 : 1;
  window_.begin(panel_);
  if (ImGui::IsWindowAppearing() && focus_ == 0) ImGui::SetScrollY(0);
  if (move != 0 && !had_keyboard_) move_focus(move);
  rows_ = 0;
  hint_.clear();
  field_in_use_ = false;
}

void Menu::move_focus(int move) {
  // Text before the first row or after the last may be out of sight. It is scrolled to before the focus wraps
  // around.
  const bool hidden_above = move < 0 && focus_ == 0 && ImGui::GetScrollY() > 0;
  const bool hidden_below = move > 0 && focus_ >= rows_ - 1 && ImGui::GetScrollY() < ImGui::GetScrollMaxY();
  if (hidden_above || hidden_below) {
    ImGui::SetScrollY(
        std::max(0.0F, ImGui::GetScrollY() + static_cast<float>(move) * ImGui::GetWindowHeight() / 2));
  } else if (rows_ > 1) {
    audio_.play(InterfaceSound::Move);
    focus_ = (focus_ + move + rows_) % rows_;
    reveals_focus_ = true;
  }
}

bool Menu::end() {
  focus_ = std::clamp(focus_, 0, std::max(0, rows_ - 1));
  if (!field_in_use_) field_.reset();
  if (keyboard_) hint_ = "A types, X deletes";
  gui_.need_letters(hint_);
  const bool clicked = window_.end(panel_, hint_);
  const bool back = !panel_.back.empty() && (clicked || pressed(SDL_SCANCODE_ESCAPE));
  if (back || !gui_.input().pad_in_use()) keyboard_.reset();
  if (back) audio_.play(InterfaceSound::Back);
  return back && !had_keyboard_;
}

// Text that is too long ends in an ellipsis.
void Menu::write(std::string_view text, ImVec2 low, ImVec2 high, float align, ImU32 colour) const {
  if (text.empty() || !ImGui::IsRectVisible(low, high)) return;
  gui_.need_letters(text);
  const ImFont& font = *ImGui::GetFont();
  const float room = high.x - low.x;
  std::string shown(text);
  if (ImGui::CalcTextSize(shown.c_str()).x > room) {
    const char* cut = nullptr;
    font.CalcTextSizeA(font.FontSize, room - font.FontSize, 0, shown.c_str(), nullptr, &cut);
    shown = shown.substr(0, cut - shown.c_str()) + "…";
  }
  const float spare = room - ImGui::CalcTextSize(shown.c_str()).x;
  ImGui::GetWindowDrawList()->AddText({low.x + align * spare, (low.y + high.y - font.FontSize) / 2}, colour,
                                      shown.c_str());
}

Menu::Row Menu::row(std::string_view label, float label_share) {
  using namespace gui_colours;
  const int index = rows_;
  ++rows_;
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, px(menu_row_px)};
  const ImVec2 high{low.x + size.x, low.y + size.y};
  ImGui::Dummy(size);

  const ImGuiIO& io = ImGui::GetIO();
  const bool hovered = !keyboard_ && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  const bool clicked = hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  const bool held = ImGui::IsMouseDown(ImGuiMouseButton_Left);
  const bool pointed_at = hovered && !held && (io.MouseDelta.x != 0 || io.MouseDelta.y != 0);
  if (index != focus_ && (pointed_at || clicked)) {
    audio_.play(InterfaceSound::Move);
    focus_ = index;
  }
  const bool focused = index == focus_;
  if (focused) {
    if (reveals_focus_) ImGui::SetScrollHereY();
    reveals_focus_ = false;
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, deep_lapis);
    write("►", {low.x + px(4), low.y}, high, 0, torchlight);
  }
  const float divide = std::round(low.x + size.x * label_share);
  write(label, {low.x + px(indent_px), low.y}, {divide, high.y}, 0, focused ? gold : linen);
  dragging_ = held && (clicked ? io.MousePos.x >= divide : dragging_);
  return {.low = low,
          .high = {high.x - px(6), high.y},
          .value_low = {divide, low.y},
          .focused = focused,
          .clicked = clicked,
          .held = focused && dragging_};
}

bool Menu::chosen(const Row& row) const {
  return row.clicked || (row.focused && (pressed(SDL_SCANCODE_RETURN) || pressed(SDL_SCANCODE_SPACE)));
}

bool Menu::activate(const Row& row) {
  if (chosen(row)) audio_.play(InterfaceSound::Choose);
  return chosen(row);
}

int Menu::step(const Row& row) const {
  return row.focused ? gui_.input().direction(SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT) : 0;
}

void Menu::hint(std::string_view text) {
  if (focus_ == rows_ - 1) hint_ = text;
}

}  // namespace mastaba
