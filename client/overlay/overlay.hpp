#pragma once

#include <memory>

#include "client/overlay/byte_rates.hpp"
#include "client/overlay/net_history.hpp"
#include "mastaba/client/shapes.hpp"
#include "net/transport/link_conditions.hpp"

namespace mastaba {

// Shows a game's programmer what the client holds and how the network treats it: see docs/overlay.md. It
// takes only the mouse, so play goes on beneath it.
class Overlay {
 public:
  // The sliders change `link`, which make_adjustable_enet_client follows.
  explicit Overlay(std::shared_ptr<LinkConditions> link) : link_(std::move(link)), first_link_(*link_) {}

  void toggle() { open_ = !open_; }

  // These three come in this order in a frame, also while it is closed: the graphs then show what made the
  // user open it.
  void record(Time now, ClientSession& session, const Transport& transport);
  // Call it only if the level was drawn. `corner` is the level's point in the view's top left corner.
  void note_picture(const WorldState& drawn, FinePoint corner);
  // Call it within an ImGui frame.
  void show(const ClientSession& session);

 private:
  struct Panel {
    const char* title;
    float side;  // 0 is left and 1 right
    float width_lines;
    bool faded = false;
  };

  static bool begin_panel(const Panel& panel);
  void end_panel(Panel& panel, EntityId focus) const;
  void show_reminder() const;
  void show_network(const ClientSession& session);
  void show_inspector(const ClientSession& session);
  void mark_world(const ClientSession& session, const WorldState& drawn);

  std::shared_ptr<LinkConditions> link_;
  LinkConditions first_link_;
  NetHistory history_;
  ByteRates byte_rates_;
  const WorldState* drawn_ = nullptr;  // in this frame
  FinePoint corner_;
  bool open_ = false;
  Panel network_{"Network", 0, 17};
  Panel inspector_{"Inspector", 1, 21};
  bool hit_boxes_ = true;
  bool tile_edges_ = false;
  bool server_positions_ = true;
  EntityId picked_;  // without one, the inspector shows whom the camera follows
  std::weak_ptr<const Stage> picked_on_;
};

}  // namespace mastaba
