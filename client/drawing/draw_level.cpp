#include "client/drawing/draw_level.hpp"

#include <cmath>

namespace mastaba {

FinePoint draw_level(Canvas& canvas, Camera& camera, Presenter& presenter, Scene& scene) {
  std::optional<FinePoint> target;
  if (scene.world.has<Position>(scene.focus)) target = FinePoint::of(scene.world.position(scene.focus));
  const FinePoint corner = camera.follow(target, Rect::of(scene.stage->terrain().bounds()), scene.seconds,
                                         presenter.shake_px(scene));
  scene.view = {static_cast<int>(std::lround(corner.x)), static_cast<int>(std::lround(corner.y)),
                canvas.size().x, canvas.size().y};
  canvas.set_fine_origin(corner);
  presenter.draw_world(canvas, scene);
  canvas.set_origin({});
  return corner;
}

}  // namespace mastaba
