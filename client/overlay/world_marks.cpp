#include "client/overlay/world_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "client/gui/gui_colours.hpp"
#include "client/overlay/inspection.hpp"

namespace mastaba {
namespace {

constexpr ImU32 hit_box_colour = IM_COL32(0x6C, 0xF0, 0x8C, 0xFF);
constexpr ImU32 server_colour = IM_COL32(0xFF, 0x6C, 0xE0, 0xFF);
constexpr ImU32 tile_edge_colour = IM_COL32(0x6C, 0xD8, 0xFF, 0xFF);

}  // namespace

// All is made of upright rectangles on whole pixels, which every renderer draws alike.
struct WorldMarks::Pen {
  const WorldMarks& marks;
  ImU32 colour;
  float width = std::max(1.0F, std::round(static_cast<float>(marks.fit_.scale) * 0.75F));

  ImVec2 in_window(Vec2 place) const {
    const FinePoint at = marks.in_window(place);
    return {static_cast<float>(at.x), static_cast<float>(at.y)};
  }
  // Fills between two opposite corners. It clips to the view, since a box may be as large as the level.
  void fill(ImVec2 a, ImVec2 b) const {
    const ImVec2 bar{static_cast<float>(marks.fit_.area.x), static_cast<float>(marks.fit_.area.y)};
    const ImVec2 end{ImGui::GetIO().DisplaySize.x - bar.x, ImGui::GetIO().DisplaySize.y - bar.y};
    const ImVec2 min{std::max(std::min(a.x, b.x), bar.x), std::max(std::min(a.y, b.y), bar.y)};
    const ImVec2 max{std::min(std::max(a.x, b.x), end.x), std::min(std::max(a.y, b.y), end.y)};
    if (min.x < max.x && min.y < max.y) ImGui::GetBackgroundDrawList()->AddRectFilled(min, max, colour);
  }
  // Each corner reaches this share of the way along its sides, so a half closes the outline.
  void corners(const Box& box, float share) const {
    const ImVec2 min = in_window(box.min);
    const ImVec2 max = in_window(box.max);
    const ImVec2 reach{std::max(width, std::ceil((max.x - min.x) * share)),
                       std::max(width, std::ceil((max.y - min.y) * share))};
    for (const float inward_x : {1.0F, -1.0F}) {
      for (const float inward_y : {1.0F, -1.0F}) {
        const ImVec2 at{inward_x > 0 ? min.x : max.x, inward_y > 0 ? min.y : max.y};
        fill(at, {at.x + inward_x * reach.x, at.y + inward_y * width});
        fill(at, {at.x + inward_x * width, at.y + inward_y * reach.y});
      }
    }
  }
  void line(Vec2 from, Vec2 to) const {
    const ImVec2 end = in_window(to);
    fill(in_window(from), {end.x + width, end.y + width});
  }
  void label(Vec2 feet, float lines_down, const std::string& text) const {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    const ImVec2 at = in_window(feet);
    const ImVec2 top{std::round(at.x - size.x / 2), std::round(at.y + size.y * (lines_down + 0.25F))};
    const Pen backdrop{marks, gui_colours::for_imgui(colours::night.faded(0.78))};
    backdrop.fill({top.x - 2, top.y}, {top.x + size.x + 2, top.y + size.y});
    ImGui::GetBackgroundDrawList()->AddText(top, colour, text.c_str());
  }
};

WorldMarks::WorldMarks(const WorldState& drawn, FinePoint corner)
    : drawn_(drawn),
      corner_(corner),
      view_size_(Point::of(drawn.game().definition().view_size)),
      fit_(view_size_,
           {static_cast<int>(ImGui::GetIO().DisplaySize.x), static_cast<int>(ImGui::GetIO().DisplaySize.y)}) {
}

Vec2 WorldMarks::under_mouse() const {
  const FinePoint place = corner_ + fit_.in_view({ImGui::GetMousePos().x, ImGui::GetMousePos().y});
  const auto fixed = [](double px) { return Fixed::from_raw(std::llround(px * Fixed::raw_one)); };
  return {fixed(place.x), fixed(place.y)};
}

FinePoint WorldMarks::in_window(Vec2 place) const {
  const FinePoint in_view = FinePoint::of(place) - corner_;
  return {std::round(fit_.area.x + in_view.x * fit_.scale), std::round(fit_.area.y + in_view.y * fit_.scale)};
}

void WorldMarks::tile_edges(const Terrain& terrain) const {
  const Pen pen{*this, tile_edge_colour};
  const Point tile{terrain.tile_px(Axis::X), terrain.tile_px(Axis::Y)};
  const auto cell = [](double px, int tile_px) { return std::max(0, static_cast<int>(px) / tile_px); };
  const Point last{cell(corner_.x + view_size_.x, tile.x), cell(corner_.y + view_size_.y, tile.y)};
  for (int row = cell(corner_.y, tile.y); row <= last.y; ++row) {
    for (int column = cell(corner_.x, tile.x); column <= last.x; ++column) {
      const Vec2 at{column * tile.x, row * tile.y};
      const TileFlags classes = terrain.at(column, row);
      if (classes != terrain.at(column, row - 1)) pen.line(at, at + Vec2{tile.x, 0});
      if (classes != terrain.at(column - 1, row)) pen.line(at, at + Vec2{0, tile.y});
    }
  }
}

void WorldMarks::hit_boxes() const {
  const Pen pen{*this, hit_box_colour};
  drawn_.each([&](EntityId entity) {
    if (has_hit_box(drawn_, entity)) pen.corners(drawn_.box(entity), 0.5F);
  });
}

void WorldMarks::server_position(const ClientSession& session, EntityId entity) const {
  const WorldState& received = session.received_world();
  if (!has_hit_box(received, entity) || !has_hit_box(drawn_, entity)) return;
  const Box box = received.box(entity);
  if (Rect::of(box) == Rect::of(drawn_.box(entity))) return;
  const Pen pen{*this, server_colour};
  pen.corners(box, 0.3F);
  if (entity == session.self())
    pen.label(box.feet(), 0, fmt::format("server, {} ticks ago", session.world().tick() - received.tick()));
}

void WorldMarks::highlight(EntityId entity) const {
  if (!drawn_.has<Position>(entity)) return;
  const Pen pen{*this, gui_colours::gold};
  const Box box = drawn_.box(entity).grown({2, 2});
  pen.corners(box, 0.5F);
  pen.label(box.feet(), 1, entity_label(drawn_, entity));
}

}  // namespace mastaba
