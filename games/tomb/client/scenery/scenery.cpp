#include "tomb/client/scenery/scenery.hpp"

#include "tomb/client/scenery/backdrop.hpp"
#include "tomb/client/scenery/parts.hpp"

namespace tomb::client {

// The tileset that designers paint a plain map with.
std::span<const EmbeddedFile> editor_images();

namespace scenery {
namespace {

void draw_backdrop(Canvas& canvas, const Scene& scene, Setting setting) {
  const int lowest_y = Rect::of(scene.stage->terrain().bounds()).bottom() - canvas.size().y;
  const FinePoint camera{canvas.origin().x, std::min(0.0, canvas.origin().y - lowest_y)};
  if (setting == Setting::Hall) {
    draw_hall(canvas, camera, scene.seconds);
  } else {
    draw_desert(canvas, setting == Setting::Desert ? Hour::Dusk : Hour::Night, camera, scene.seconds);
  }
  if (setting == Setting::Court) draw_colonnade(canvas, camera);
}

void draw_updrafts(Canvas& canvas, const Scene& scene) {
  constexpr int frames = 32;
  const auto blows = [&](Point place) {
    return (scene.stage->terrain().at(Vec2{place.x, place.y}) & updraft_tile) != 0;
  };
  const int risen_px = wrapped(whole(std::fmod(scene.seconds, 1e6) * 60), frames);
  each_cell(scene.view.grown(1), {cell_px, cell_px}, [&](int column, int row, const Rect& cell) {
    if (!blows(cell.centre())) return;
    const bool is_top = !blows(cell.centre() - Point{0, cell_px});
    const int phase = wrapped(row * cell_px + risen_px + column * 11, frames);
    canvas.picture(picture_id({'u', phase, is_top ? 1 : 0}), cell, [&] {
      Brush brush(canvas, {0, 0, cell_px, cell_px});
      brush.shade(brush.area(), [&](int x, int y) {
        const int along = wrapped(y + phase + (x < 8 ? 0 : 13), frames);
        const bool in_wisp = along < 12 && x % 8 == 3 + whole(1.4 * std::sin(along / 2.5) + 0.5);
        const double strength = in_wisp ? 0.6 - along / 26.0 : 0.07;
        return palette::turquoise.faded(strength * (is_top ? (y + 1.0) / cell_px : 1));
      });
      return brush.picture();
    });
  });
}

}  // namespace

void paint_site(Brush& brush, const Site& site, const LevelArt& art) {
  // A block of stone takes its light from its middle, which may lie outside the patch.
  const std::vector<Torch> torches = torches_near(site, brush.area().grown(cell_px));
  if (site.is_decorated()) {
    paint_back_wall(brush, site);
    paint_furnishings(brush, site);
    paint_torch_pillars(brush, torches);
    paint_torchlight(brush, torches);
  }
  art.paint_layers(brush.picture(), brush.corner(), 0, site.first_front_layer());
  paint_stone(brush, site, torches);
  paint_ledges_and_spikes(brush, site);
  art.paint_layers(brush.picture(), brush.corner(), site.first_front_layer());
  art.paint_objects(brush.picture(), brush.corner());
}

}  // namespace scenery

Scenery::Scenery(std::shared_ptr<const Stage> stage)
    : stage_(std::move(stage)), art_(*stage_, editor_images()) {}

void Scenery::draw(Canvas& canvas, const Scene& scene) const {
  using namespace scenery;
  draw_backdrop(canvas, scene, site_.setting());
  draw_patches(canvas, id_, scene.view.grown(1), [&](Brush& brush) { paint_site(brush, site_, art_); });
  for (const Torch& torch : torches_near(site_, scene.view)) draw_flame(canvas, torch.flame, scene.seconds);
  draw_updrafts(canvas, scene);
}

}  // namespace tomb::client
