#include "client/overlay/panels.hpp"

#include <fmt/core.h>
#include <imgui.h>

namespace mastaba {
namespace {

void show_number_cell(const std::string& text, ImGuiCol colour) {
  ImGui::TableNextColumn();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                       ImGui::CalcTextSize(text.c_str()).x);
  ImGui::TextColored(ImGui::GetStyleColorVec4(colour), "%s", text.c_str());
}

void show_rate_cells(double bytes_per_s, double all_bytes_per_s, ImGuiCol colour) {
  show_number_cell(fmt::format("{:.0f}", bytes_per_s), colour);
  show_number_cell(fmt::format("{:.0f}%", all_bytes_per_s > 0 ? 100 * bytes_per_s / all_bytes_per_s : 0),
                   colour);
}

void show_byte_group(const ByteRates::Group& group, double all_bytes_per_s) {
  ImGui::TableNextColumn();
  const char* name = group.total.name.c_str();
  const ImGuiTreeNodeFlags flags =
      ImGuiTreeNodeFlags_SpanAvailWidth |
      (group.components.empty() ? ImGuiTreeNodeFlags_Leaf : ImGuiTreeNodeFlags_DefaultOpen);
  const bool is_open = ImGui::TreeNodeEx(name, flags, "%s", name);
  show_rate_cells(group.total.bytes_per_s, all_bytes_per_s, ImGuiCol_Text);
  if (!is_open) return;
  for (const ByteRates::Rate& component : group.components) {
    ImGui::TableNextColumn();
    ImGui::TextDisabled("  %s", component.name.c_str());
    show_rate_cells(component.bytes_per_s, all_bytes_per_s, ImGuiCol_TextDisabled);
  }
  ImGui::TreePop();
}

}  // namespace

void show_byte_rates(const ByteRates& rates) {
  if (rates.groups().empty()) {
    ImGui::TextDisabled("Counting for a second...");
    return;
  }
  double all_bytes_per_s = 0;
  for (const ByteRates::Group& group : rates.groups()) all_bytes_per_s += group.total.bytes_per_s;
  ImGui::Text("Snapshots take %.0f bytes a second", all_bytes_per_s);
  if (!ImGui::BeginTable("bytes", 3, ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableSetupColumn("rate", ImGuiTableColumnFlags_WidthFixed, ImGui::CalcTextSize("00000").x);
  ImGui::TableSetupColumn("share", ImGuiTableColumnFlags_WidthFixed, ImGui::CalcTextSize("100%").x);
  for (const ByteRates::Group& group : rates.groups()) show_byte_group(group, all_bytes_per_s);
  ImGui::EndTable();
}

}  // namespace mastaba
