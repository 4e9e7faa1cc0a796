#include "client/menus/panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "client/gui/gui_colours.hpp"

namespace mastaba {
namespace {

constexpr float panel_heading_px = 34;
constexpr float panel_foot_px = 20;
constexpr float panel_margin_px = 8;  // the frame and its studs take 6
constexpr float panel_padding_px = 8;

// Draws behind ImGui's windows, in pixels of the view.
struct PanelPainter {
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
  // Smaller letters keep a long heading inside its block.
  void heading(const ImFont& font, std::string_view text, ImVec2 low, ImVec2 high) const {
    using namespace gui_colours;
    const float frieze_top = high.y - px(5);
    block(low, {high.x, frieze_top}, 0, deep_lapis);
    frieze(low.x, high.x, frieze_top);
    const char* end = text.data() + text.size();
    const float whole_width = font.CalcTextSizeA(font.FontSize, FLT_MAX, 0, text.data(), end).x;
    const float share = std::min(1.0F, (high.x - low.x - 2 * px(panel_padding_px)) / whole_width);
    const float size = share * font.FontSize;
    const ImVec2 corner{(low.x + high.x - share * whole_width) / 2, (low.y + frieze_top - size) / 2};
    list.AddText(&font, size, {corner.x + px(1), corner.y + px(1)}, night, text.data(), end);
    list.AddText(&font, size, corner, gold, text.data(), end);
  }

  ImDrawList& list;
  float scale;
};

// The strip below a panel: a hint, on as many lines as it needs, and the back button at its right.
class PanelFoot {
 public:
  PanelFoot(const PanelPainter& painter, float width, std::string_view hint, std::string key,
            std::string_view back)
      : painter_(painter), hint_(hint), key_(std::move(key)), back_(back) {
    key_width_ = ImGui::CalcTextSize(key_.c_str()).x + painter.px(4);
    back_width_ = key_width_ + ImGui::CalcTextSize(back_.c_str()).x + 2 * painter.px(10);
    hint_width_ = std::max(painter.px(40), width - back_width_ - painter.px(10));
    const float hint_height = ImGui::CalcTextSize(hint_.c_str(), nullptr, false, hint_width_).y;
    height_ = painter.px(panel_foot_px) + std::max(0.0F, hint_height - ImGui::GetFontSize());
  }

  float height() const { return height_; }

  // Returns whether the mouse is on the back button.
  bool draw(ImVec2 low, ImVec2 high) const {
    using namespace gui_colours;
    const ImVec2 mouse = ImGui::GetIO().MousePos;
    const float back_left = high.x - back_width_;
    const bool over_back = mouse.x >= back_left && mouse.x < high.x && mouse.y >= low.y && mouse.y < high.y;
    painter_.block(low, high, 0, dusk);
    if (over_back) painter_.block({back_left, low.y}, high, 0, deep_lapis);
    const float top = low.y + (painter_.px(panel_foot_px) - ImGui::GetFontSize()) / 2;
    painter_.list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), {low.x + painter_.px(10), top}, dust,
                          hint_.c_str(), nullptr, hint_width_);
    painter_.list.AddText({back_left + painter_.px(10), top}, gold, key_.c_str());
    painter_.list.AddText({back_left + painter_.px(10) + key_width_, top}, linen, back_.c_str());
    return over_back;
  }

 private:
  const PanelPainter& painter_;
  std::string hint_;
  std::string key_;
  std::string back_;
  float key_width_ = 0;
  float back_width_ = 0;
  float hint_width_ = 0;
  float height_ = 0;
};

}  // namespace

// The place depends on the tallest that the panel has been, so that the panel does not jump back and forth.
float PanelWindow::top_of(const Panel& panel, float heading, float foot) const {
  const float window_height = ImGui::GetIO().DisplaySize.y;
  const float margin = std::round(panel_margin_px * gui_.scale());
  const float lowest = window_height - margin - heading - heights_.tallest_body - heights_.tallest_foot;
  float top = window_height * panel.middle - (heading + heights_.body + foot) / 2;
  if (panel.top_px > 0) top = gui_.height_in_window(panel.top_px);
  // Half a logo would look like a mistake.
  if (panel.top_px > 0 && top > lowest) top = gui_.height_in_window(over_logo_px);
  return std::floor(std::max(margin, std::min(top, lowest)));
}

void PanelWindow::begin(const Panel& panel) {
  const PanelPainter painter{*ImGui::GetBackgroundDrawList(), gui_.scale()};
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float heading = panel.heading.empty() ? 0 : painter.px(panel_heading_px);
  const float foot = panel.back.empty() ? 0 : painter.px(panel_foot_px);
  const std::string subject = fmt::format("{} {} {}", panel.heading, window.x, window.y);
  if (subject != measured_for_) heights_ = {.body = heights_.body, .tallest_foot = foot};
  measured_for_ = subject;

  const float margin = painter.px(panel_margin_px);
  const float width = std::min(painter.px(panel.width_px), window.x - 2 * margin);
  const float body_top = top_of(panel, heading, foot) + heading;
  const float most_height = std::max(1.0F, window.y - margin - heights_.tallest_foot - body_top);
  ImGui::SetNextWindowPos(
      {std::floor(std::min(window.x * panel.centre - width / 2, window.x - margin - width)), body_top});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, most_height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding,
                      {painter.px(panel_padding_px), painter.px(panel_padding_px)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, painter.px(1)});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin(("menu " + std::string(panel.heading)).c_str(), nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PushFont(gui_.menu_font());
}

bool PanelWindow::end(const Panel& panel, std::string_view hint) {
  const PanelPainter painter{*ImGui::GetBackgroundDrawList(), gui_.scale()};
  const ImVec2 body_low = ImGui::GetWindowPos();
  const ImVec2 body_high{body_low.x + ImGui::GetWindowWidth(), body_low.y + ImGui::GetWindowHeight()};
  const bool only_measured = ImGui::IsWindowAppearing();
  heights_.body = ImGui::GetCursorPosY() + painter.px(panel_padding_px);
  heights_.tallest_body = std::max(heights_.tallest_body, heights_.body);
  ImGui::PopFont();
  ImGui::End();
  ImGui::PopStyleVar(3);
  if (only_measured) return false;

  ImVec2 low = body_low;
  ImVec2 high = body_high;
  painter.block(body_low, body_high, 0, gui_colours::night);
  if (!panel.heading.empty()) {
    low.y -= painter.px(panel_heading_px);
    painter.heading(*gui_.heading_font(), panel.heading, low, {high.x, body_low.y});
  }
  bool over_back = false;
  if (!panel.back.empty()) {
    const PanelFoot foot(painter, high.x - low.x, hint, gui_.input().pad_in_use() ? "B" : "Esc", panel.back);
    heights_.tallest_foot = std::max(heights_.tallest_foot, foot.height());
    high.y += foot.height();
    over_back = foot.draw({low.x, body_high.y}, high);
  }
  painter.frame(low, high);
  return over_back && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

}  // namespace mastaba
