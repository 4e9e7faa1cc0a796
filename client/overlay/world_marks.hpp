#pragma once

#include "client/drawing/view_fit.hpp"
#include "net/session/session.hpp"

namespace mastaba {

// Draws over the level and under ImGui's windows, in lines as fine as the window.
class WorldMarks {
 public:
  // `drawn` is the world on screen, and `corner` the point of the level in the view's top left corner.
  WorldMarks(const WorldState& drawn, FinePoint corner);

  Vec2 under_mouse() const;
  FinePoint in_window(Vec2 place) const;

  // Draws a line where cells of different classes meet.
  void tile_edges(const Terrain& terrain) const;
  void hit_boxes() const;
  // Marks the corners of the entity's box in the newest snapshot, if it is drawn elsewhere.
  void server_position(const ClientSession& session, EntityId entity) const;
  // Outlines the entity and labels it.
  void highlight(EntityId entity) const;

 private:
  const WorldState& drawn_;
  FinePoint corner_;
  Point view_size_;
  ViewFit fit_;

  struct Pen;
};

}  // namespace mastaba
