#include "client/overlay/panels.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace mastaba {
namespace {

struct Graph {
  const char* name;
  const char* unit;
  int decimals;
  float least_top;  // The scale is at least this high, so that small values look small.
  float NetHistory::Sample::*value;
};

constexpr std::array<Graph, 5> graphs{{
    {"Round trip", " ms", 0, 50, &NetHistory::Sample::round_trip_ms},
    {"Loss", "%", 0, 25, &NetHistory::Sample::loss_percent},
    {"Down", " kB/s", 1, 4, &NetHistory::Sample::down_kb_per_s},
    {"Up", " kB/s", 1, 4, &NetHistory::Sample::up_kb_per_s},
    {"Corrections", "/s", 0, 4, &NetHistory::Sample::corrections_per_s},
}};

void show_graph(const Graph& graph, const std::deque<NetHistory::Sample>& samples) {
  const float peak = samples.empty() ? 0 : std::ranges::max(samples, {}, graph.value).*graph.value;
  const float latest = samples.empty() ? 0 : samples.back().*graph.value;
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Text("%s %.*f%s", graph.name, graph.decimals, static_cast<double>(latest), graph.unit);
  const std::string peak_text = fmt::format("peak {:.{}f}", peak, graph.decimals);
  ImGui::SameLine(ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(peak_text.c_str()).x);
  ImGui::TextDisabled("%s", peak_text.c_str());

  // ImGui's own plots answer to the mouse with sample numbers, and stretch a short history.
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const float height = std::round(1.5F * ImGui::GetFontSize());
  const ImVec2 max{min.x + width, min.y + height};
  ImGui::Dummy({width, height});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_FrameBg));
  const auto edge = [&](std::size_t age) {
    return std::round(max.x - width * static_cast<float>(age) / NetHistory::max_samples);
  };
  for (std::size_t age = 0; age < samples.size(); ++age) {
    const float share = samples[samples.size() - 1 - age].*graph.value / std::max(peak, graph.least_top);
    if (share > 0)
      list.AddRectFilled({edge(age + 1), max.y - std::ceil(height * share)}, {edge(age), max.y},
                         ImGui::GetColorU32(ImGuiCol_PlotHistogram));
  }
}

int round_trip_ms(Time one_way) { return static_cast<int>(2 * one_way / std::chrono::milliseconds{1}); }
int loss_percent(const LinkConditions& link) { return static_cast<int>(std::lround(100 * link.loss)); }

void delay_slider(const char* label, Time& one_way, int most_ms) {
  int ms = round_trip_ms(one_way);
  if (ImGui::SliderInt(label, &ms, 0, most_ms, "%d ms", ImGuiSliderFlags_NoInput))
    one_way = Time{std::chrono::milliseconds{ms}} / 2;
}

}  // namespace

void show_graphs(const NetHistory& history) {
  for (const Graph& graph : graphs) show_graph(graph, history.samples());
}

void show_link_sliders(LinkConditions& link) {
  ImGui::PushItemWidth(-ImGui::CalcTextSize("Jitter ").x);
  delay_slider("Lag", link.delay, 600);
  delay_slider("Jitter", link.jitter, 200);
  int percent = loss_percent(link);
  if (ImGui::SliderInt("Loss", &percent, 0, 100, "%d%%", ImGuiSliderFlags_NoInput))
    link.loss = percent / 100.0;
  ImGui::PopItemWidth();
  if (ImGui::Button("Clear")) link = {};
}

std::string link_text(const LinkConditions& link) {
  return fmt::format("lag {} ms, jitter {} ms, loss {}%", round_trip_ms(link.delay),
                     round_trip_ms(link.jitter), loss_percent(link));
}

}  // namespace mastaba
