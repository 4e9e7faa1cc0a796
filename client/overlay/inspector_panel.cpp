#include "client/overlay/panels.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "client/overlay/inspection.hpp"

namespace mastaba {
namespace {

void show_cell(const std::string& text, ImGuiCol colour = ImGuiCol_Text) {
  ImGui::TableNextColumn();
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(colour));
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

// `beside` is the server's copy, if there is one to compare.
void show_fields(const Description& type, const std::byte* record, const std::byte* beside) {
  const std::vector<FieldText> lines = record_text(type, record);
  const std::vector<FieldText> others = beside != nullptr ? record_text(type, beside) : lines;
  if (!ImGui::BeginTable("fields", 2, ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 0.48F);
  ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 0.52F);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    show_cell(lines[line].name, ImGuiCol_TextDisabled);
    show_cell(lines[line].value);
    if (beside == nullptr) continue;
    // The row is there even when the two agree, so that the rows below it do not jump.
    show_cell("  on the server", ImGuiCol_TextDisabled);
    show_cell(others[line].value, others[line] == lines[line] ? ImGuiCol_TextDisabled : ImGuiCol_CheckMark);
  }
  ImGui::EndTable();
}

// Shows the fields under a heading that the user can fold.
void show_record(const Description& type, const std::byte* record, const std::byte* beside, bool disabled,
                 bool starts_open) {
  const ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_SpanAvailWidth |
                                   (starts_open ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None);
  if (!ImGui::TreeNodeEx(type.name.c_str(), flags, "%s%s", type.name.c_str(), disabled ? " (disabled)" : ""))
    return;
  ImGui::Unindent();
  show_fields(type, record, beside);
  ImGui::Indent();
  ImGui::TreePop();
}

}  // namespace

EntityId show_entity_list(const WorldState& world, EntityId current) {
  const std::string shown = world.alive(current) ? entity_label(world, current) : "Pick an entity";
  ImGui::SetNextItemWidth(-1);
  // The text is drawn by hand, since ImGui would cut a label at a ## in a player's name.
  const ImVec2 text_at{ImGui::GetCursorScreenPos().x + ImGui::GetStyle().FramePadding.x,
                       ImGui::GetCursorScreenPos().y + ImGui::GetStyle().FramePadding.y};
  ImDrawList& panel = *ImGui::GetWindowDrawList();
  const bool open = ImGui::BeginCombo("##entities", nullptr, ImGuiComboFlags_HeightLarge);
  panel.AddText(text_at, ImGui::GetColorU32(ImGuiCol_Text), shown.c_str());
  if (!open) return {};

  std::vector<EntityId> entities;
  world.each([&](EntityId entity) { entities.push_back(entity); });
  EntityId picked;
  ImGuiListClipper rows;
  rows.Begin(static_cast<int>(entities.size()));
  while (rows.Step()) {
    for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
      const EntityId entity = entities[row];
      ImGui::PushID(entity.index);
      if (ImGui::Selectable("", entity == current)) picked = entity;
      ImGui::SameLine();
      ImGui::TextUnformatted(entity_label(world, entity).c_str());
      ImGui::PopID();
    }
  }
  ImGui::EndCombo();
  return picked;
}

void show_entity(const ClientSession& session, EntityId entity) {
  const WorldState& world = session.world();
  const WorldState& received = session.received_world();
  if (!world.alive(entity)) {
    ImGui::TextDisabled("It is gone, or out of view.");
    return;
  }
  const bool predicted = session.predicts(entity);
  if (const auto* behaviour = world.find<Behaviour>(entity); behaviour && behaviour->state != StateId::None) {
    const WorldState& clock = predicted ? world : received;
    const std::string state =
        fmt::format("{} for {} ticks", state_of(world, entity).name, clock.now() - behaviour->since);
    ImGui::TextUnformatted(state.c_str());
  }
  ImGui::TextDisabled("%s", predicted ? "Predicted" : "As the newest snapshot has it");
  const std::vector<Description>& types = world.game().components().types;
  for (std::size_t column = 0; column < types.size(); ++column) {
    if (!world.has(entity, column)) continue;
    const bool disabled = (world.slots()[entity.index].disabled & bit_of(column)) != 0;
    // A predicted entity has too many components to show at once.
    const bool starts_open = !predicted || column == world.column<Position>();
    const std::byte* beside =
        predicted && received.has(entity, column) ? received.bytes(entity, column) : nullptr;
    show_record(types[column], world.bytes(entity, column), beside, disabled, starts_open);
  }
}

void show_own_channels(const ClientSession& session) {
  const std::span<const std::byte> channels = session.own_channels();
  if (channels.empty()) {
    ImGui::TextDisabled("Only a predicted player has them.");
    return;
  }
  const TypeTable& table = session.world().game().channels();
  for (std::size_t index = 0; index < table.types.size(); ++index) {
    show_record(table.types[index], &channels[table.offsets[index]], nullptr, /*disabled=*/false,
                /*starts_open=*/true);
  }
}

}  // namespace mastaba
