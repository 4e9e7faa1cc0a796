#pragma once

#include "client/drawing/camera.hpp"
#include "mastaba/client/presenter.hpp"

namespace mastaba {

// Moves the camera after the scene's focus, sets the scene's view, and has the game draw its world. Leaves
// the canvas in the view's coordinates, ready for the HUD. Returns the view's exact corner.
FinePoint draw_level(Canvas& canvas, Camera& camera, Presenter& presenter, Scene& scene);

}  // namespace mastaba
