#include "client/overlay/overlay.hpp"

#include <imgui.h>

#include <algorithm>

#include "client/overlay/inspection.hpp"
#include "client/overlay/panels.hpp"
#include "client/overlay/world_marks.hpp"

namespace mastaba {
namespace {

constexpr float panel_top_lines = 4;  // leaves a HUD's first line in sight
constexpr float faded_alpha = 0.35F;

}  // namespace

// A panel lies at the left or right edge, and is as high as its content while that fits.
bool Overlay::begin_panel(const Panel& panel) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float line = ImGui::GetFontSize();
  ImGui::SetNextWindowPos({panel.side * window.x, panel_top_lines * line}, ImGuiCond_Always, {panel.side, 0});
  const float width = std::min(panel.width_lines * line, window.x / 2);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, window.y - panel_top_lines * line});
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, panel.faded ? faded_alpha : 1);
  return ImGui::Begin(panel.title, nullptr,
                      ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                          ImGuiWindowFlags_NoFocusOnAppearing);
}

// A panel fades while the player is behind it, which happens where the camera stops at a level's edge.
void Overlay::end_panel(Panel& panel, EntityId focus) const {
  panel.faded = false;
  if (drawn_ != nullptr && drawn_->has<Position>(focus) && !ImGui::GetIO().WantCaptureMouse) {
    const FinePoint at = WorldMarks(*drawn_, corner_).in_window(drawn_->box(focus).centre());
    const ImVec2 min = ImGui::GetWindowPos();
    panel.faded = at.x >= min.x && at.x < min.x + ImGui::GetWindowWidth() && at.y >= min.y &&
                  at.y < min.y + ImGui::GetWindowHeight();
  }
  ImGui::End();
  ImGui::PopStyleVar();
}

void Overlay::record(Time now, ClientSession& session, const Transport& transport) {
  history_.record(now, session.stats(), transport.traffic());
  // Counting slows the reading of snapshots, so it stops while nobody looks.
  if (open_) {
    byte_rates_.record(now, session);
  } else {
    byte_rates_ = {};
  }
  drawn_ = nullptr;
}

void Overlay::note_picture(const WorldState& drawn, FinePoint corner) {
  drawn_ = &drawn;
  corner_ = corner;
}

void Overlay::show(const ClientSession& session) {
  if (!open_) {
    show_reminder();
    return;
  }
  // Another level has the same ids for other things.
  if (picked_on_.lock() != session.stage()) picked_ = {};
  picked_on_ = session.stage();
  show_network(session);
  if (!session.has_world()) return;
  show_inspector(session);
  if (drawn_ != nullptr) mark_world(session, *drawn_);
}

// Without this reminder, simulated lag that was forgotten would be blamed on the network.
void Overlay::show_reminder() const {
  if (*link_ == first_link_ || *link_ == LinkConditions{}) return;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x, window.y - 2 * ImGui::GetFontSize()}, ImGuiCond_Always, {1, 1});
  ImGui::Begin("Simulated", nullptr,
               ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::Text("Simulated %s", link_text(*link_).c_str());
  ImGui::End();
}

void Overlay::show_network(const ClientSession& session) {
  if (begin_panel(network_)) {
    show_graphs(history_);
    ImGui::TextDisabled("Predicts %d ticks ahead",
                        static_cast<int>(session.world().tick() - session.received_world().tick()));
    ImGui::TextDisabled("Shows others %d ms late",
                        static_cast<int>(session.stats().interpolation_delay / std::chrono::milliseconds{1}));
    if (ImGui::CollapsingHeader("Simulate", ImGuiTreeNodeFlags_DefaultOpen)) show_link_sliders(*link_);
    if (ImGui::CollapsingHeader("Draw", ImGuiTreeNodeFlags_DefaultOpen)) {
      ImGui::Checkbox("Hit boxes", &hit_boxes_);
      ImGui::Checkbox("Server's positions", &server_positions_);
      ImGui::Checkbox("Tile edges", &tile_edges_);
    }
  }
  end_panel(network_, session.focus());
}

void Overlay::show_inspector(const ClientSession& session) {
  if (begin_panel(inspector_) && ImGui::BeginTabBar("tabs")) {
    if (ImGui::BeginTabItem("Entity")) {
      const EntityId shown = picked_ ? picked_ : session.focus();
      if (const EntityId picked = show_entity_list(session.world(), shown)) picked_ = picked;
      if (shown) show_entity(session, shown);
      ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem("Channels")) {
      show_own_channels(session);
      ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem("Bytes")) {
      show_byte_rates(byte_rates_);
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  end_panel(inspector_, session.focus());
}

void Overlay::mark_world(const ClientSession& session, const WorldState& drawn) {
  const WorldMarks marks(drawn, corner_);
  if (tile_edges_) marks.tile_edges(session.stage()->terrain());
  if (hit_boxes_) marks.hit_boxes();
  if (server_positions_) {
    drawn.each([&](EntityId entity) {
      if (entity == picked_ || session.predicts(entity)) marks.server_position(session, entity);
    });
  }
  if (ImGui::IsMousePosValid() && !ImGui::GetIO().WantCaptureMouse) {
    const EntityId pointed = entity_at(drawn, marks.under_mouse());
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) picked_ = pointed;
    if (pointed != picked_) marks.highlight(pointed);
  }
  marks.highlight(picked_);
}

}  // namespace mastaba
