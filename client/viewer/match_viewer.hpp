#pragma once

#include "client/drawing/camera.hpp"
#include "client/overlay/overlay.hpp"
#include "client/shell.hpp"
#include "client/viewer/viewer_feed.hpp"
#include "mastaba/client/presenter.hpp"

namespace mastaba {

// Shows a match, live or recorded. It moves the camera after a player, has the game draw the world and the
// HUD, and plays the game's sounds and music.
class MatchViewer {
 public:
  // The game's HUD, or a dimmed picture for a menu to lie on.
  enum class Foreground : std::uint8_t { Hud, Dimmed };

  explicit MatchViewer(Shell& shell);

  // Forgets the camera's path and the game's effects, for when the match jumps to another moment.
  void reset();
  // Takes the frame's events. Call it in every frame, so that those of a frame that is not drawn are dropped.
  void update(ViewerFeed& feed, Time now);
  // `over_hud`, if given, draws last, with the same scene.
  void draw(ViewerFeed& feed, Foreground foreground, const std::function<void(const Scene&)>& over_hud = {});
  // Follows the next player, or with -1 the one before.
  void follow_another(ViewerFeed& feed, int direction);

  // The place in the level that a point of the window showed when it was last drawn.
  Point in_level(Point in_window) const { return view_corner_ + shell_.canvas.under_mouse(in_window); }
  // The overlay marks the picture that `draw` drew. It inspects a session, so a replay leaves it closed.
  Overlay& overlay() { return overlay_; }
  // What the flags and the overlay's sliders ask of the link to the server.
  std::shared_ptr<const LinkConditions> link_conditions() const { return link_conditions_; }

 private:
  Shell& shell_;
  Camera camera_;
  std::shared_ptr<LinkConditions> link_conditions_;
  Overlay overlay_;
  Time now_{};
  std::vector<WorldEvent> events_;  // of this frame
  std::vector<SpawnOutcome> spawn_outcomes_;
  Point view_corner_;
  EntityId asked_to_follow_;  // until the focus gets there
  Time asked_at_{};
};

// Moves the camera after the scene's focus, sets the scene's view, and has the game draw its world. Leaves
// the canvas in the view's coordinates, ready for the HUD. Returns the view's exact corner.
FinePoint draw_level(Canvas& canvas, Camera& camera, Presenter& presenter, Scene& scene);

}  // namespace mastaba
