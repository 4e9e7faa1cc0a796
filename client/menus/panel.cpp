#include "client/menus/panel.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "client/gui/gui_colours.hpp"

namespace mastaba {
namespace {

constexpr float panel_heading_px = 34;
constexpr float panel_foot_px = 20;
constexpr float panel_margin_px = 14;

// Draws behind ImGui's windows, in pixels of the view.
struct Mason {
  float px(float view_px) const { return std::round(view_px * scale); }
  void block(ImVec2 low, ImVec2 high, float grown_px, ImU32 colour) const {
    const float grown = px(grown_px);
    list.AddRectFilled({low.x - grown, low.y - grown}, {high.x + grown, high.y + grown}, colour);
  }
  void border(ImVec2 low, ImVec2 high, float from_px, float to_px, ImU32 colour) const {
    const float in = px(from_px);
    const float out = px(to_px);
    list.AddRectFilled({low.x - out, low.y - out}, {high.x + out, low.y - in}, colour);
    list.AddRectFilled({low.x - out, high.y + in}, {high.x + out, high.y + out}, colour);
    list.AddRectFilled({low.x - out, low.y}, {low.x - in, high.y}, colour);
    list.AddRectFilled({high.x + in, low.y}, {high.x + out, high.y}, colour);
  }
  void frame(ImVec2 low, ImVec2 high) const {
    using namespace gui_colours;
    border(low, high, 0, 4, night);
    border(low, high, 0, 3, umber);
    border(low, high, 0, 2, sandstone);
    for (const ImVec2 corner : {low, high, ImVec2{low.x, high.y}, ImVec2{high.x, low.y}}) {
      const ImVec2 stud{corner.x + px(corner.x == low.x ? -1 : 1), corner.y + px(corner.y == low.y ? -1 : 1)};
      block(stud, stud, 5, night);
      block(stud, stud, 4, gold);
      block(stud, stud, 2, lapis);
    }
  }
  void frieze(float left, float right, float top) const {
    using namespace gui_colours;
    list.AddRectFilled({left, top}, {right, top + px(5)}, gold);
    const int tiles = 2 * static_cast<int>((right - left) / px(20)) + 1;
    const auto edge = [&](int tile) {
      return std::round(left + (right - left) * static_cast<float>(tile) / static_cast<float>(tiles));
    };
    for (int tile = 0; tile < tiles; ++tile) {
      list.AddRectFilled({edge(tile) + px(1), top + px(1)}, {edge(tile + 1) - px(1), top + px(4)},
                         tile % 2 == 0 ? lapis : umber);
    }
  }
  // `align` is 0 for text that begins at the point, and 1 for text that ends there. Returns its width.
  float write(const ImFont& font, std::string_view text, ImVec2 middle, float align, ImU32 colour) const {
    if (text.empty()) return 0;
    const char* end = text.data() + text.size();
    const ImVec2 size = font.CalcTextSizeA(font.FontSize, FLT_MAX, 0, text.data(), end);
    list.AddText(&font, font.FontSize, {middle.x - align * size.x, middle.y - size.y / 2}, colour,
                 text.data(), end);
    return size.x;
  }

  ImDrawList& list;
  float scale;
};

}  // namespace

void begin_panel(const Gui& gui, const Panel& panel) {
  const Mason mason{*ImGui::GetBackgroundDrawList(), gui.scale()};
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float above = panel.heading.empty() ? 0 : mason.px(panel_heading_px);
  const float below = panel.back.empty() ? 0 : mason.px(panel_foot_px);
  const float width = mason.px(panel.width_px);
  const float top = mason.px(std::max(panel_margin_px, panel.top_px)) + above;
  if (panel.top_px > 0) {
    ImGui::SetNextWindowPos({window.x * panel.centre.x, top}, ImGuiCond_Always, {0.5F, 0});
  } else {
    ImGui::SetNextWindowPos({window.x * panel.centre.x, window.y * panel.centre.y + (above - below) / 2},
                            ImGuiCond_Always, {0.5F, 0.5F});
  }
  ImGui::SetNextWindowSizeConstraints({width, 0},
                                      {width, window.y - top - below - mason.px(panel_margin_px)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {mason.px(8), mason.px(8)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, mason.px(1)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin(("menu " + std::string(panel.heading)).c_str(), nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PushFont(gui.menu_font());
}

bool end_panel(const Gui& gui, const Panel& panel, std::string_view hint) {
  using namespace gui_colours;
  const ImVec2 body_low = ImGui::GetWindowPos();
  const ImVec2 body_high{body_low.x + ImGui::GetWindowWidth(), body_low.y + ImGui::GetWindowHeight()};
  const bool only_measured = ImGui::IsWindowAppearing();
  ImGui::PopFont();
  ImGui::End();
  ImGui::PopStyleVar(3);
  if (only_measured) return false;

  const Mason mason{*ImGui::GetBackgroundDrawList(), gui.scale()};
  const ImVec2 low{body_low.x, body_low.y - (panel.heading.empty() ? 0 : mason.px(panel_heading_px))};
  const ImVec2 high{body_high.x, body_high.y + (panel.back.empty() ? 0 : mason.px(panel_foot_px))};
  mason.block(body_low, body_high, 0, night);
  if (!panel.heading.empty()) {
    const float frieze_top = body_low.y - mason.px(5);
    mason.block(low, {high.x, frieze_top}, 0, deep_lapis);
    mason.frieze(low.x, high.x, frieze_top);
    const ImVec2 middle{(low.x + high.x) / 2, (low.y + frieze_top) / 2};
    mason.write(*gui.heading_font(), panel.heading, {middle.x + mason.px(1), middle.y + mason.px(1)}, 0.5F,
                night);
    mason.write(*gui.heading_font(), panel.heading, middle, 0.5F, gold);
  }
  bool over_back = false;
  if (!panel.back.empty()) {
    const ImFont& font = *ImGui::GetFont();
    const float middle = (body_high.y + high.y) / 2;
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const float back_left = high.x - mason.px(70);
    over_back = mouse.x >= back_left && mouse.x < high.x && mouse.y >= body_high.y && mouse.y < high.y;
    mason.block({low.x, body_high.y}, high, 0, dusk);
    if (over_back) mason.block({back_left, body_high.y}, high, 0, deep_lapis);
    mason.list.PushClipRect(low, {back_left, high.y});
    mason.write(font, hint, {low.x + mason.px(10), middle}, 0, dust);
    mason.list.PopClipRect();
    const float right = high.x - mason.px(10);
    const float width = mason.write(font, panel.back, {right, middle}, 1, linen);
    mason.write(font, gui.input().pad_in_use() ? "B" : "Esc", {right - width - mason.px(4), middle}, 1, gold);
  }
  mason.frame(low, high);
  return over_back && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

}  // namespace mastaba
