#include "tomb/client/scenery/motifs.hpp"
#include "tomb/client/scenery/parts.hpp"

namespace tomb::client::scenery {
namespace {

constexpr int light_radius_px = 92;
constexpr int tallest_pillar_cells = 8;
constexpr int flame_height_px = 46;
constexpr Point torch_plot_px{14 * cell_px, 7 * cell_px};

// A plot has at most one, in its middle half.
std::optional<Torch> torch_in(const Site& site, const Rect& plot) {
  constexpr int places = 6;
  if (site.setting() == Setting::Desert && pick(2, plot.x, plot.y) == 0) return std::nullopt;
  for (int y = plot.bottom(); y > plot.y; y -= cell_px) {
    for (int tried = 0; tried < places; ++tried) {
      const int x = plot.x + (4 + (tried + pick(places, plot.x, plot.y, 1)) % places) * cell_px + cell_px / 2;
      if (!site.is_floor(x - 9, y) || !site.is_floor(x + 9, y)) continue;
      if (!site.is_clear({x - cell_px, y - 4 * cell_px, 2 * cell_px, 4 * cell_px})) continue;
      const int cells = site.cells_to_stone({x, y + cell_px / 2}, {0, -1}, tallest_pillar_cells + 1);
      const bool roofed = cells <= tallest_pillar_cells;
      return Torch{{x, y - flame_height_px}, y, roofed ? cells * cell_px : flame_height_px + 26, roofed};
    }
  }
  return std::nullopt;
}

Colour warmed(Colour colour, double light) {
  if (colour.alpha == 0) return palette::flame.faded(0.26 * light).over(colour);
  const auto raised = [&](int value, double gain, int lift) {
    return static_cast<std::uint8_t>(std::min(255.0, value + light * (value * gain + lift)));
  };
  return {raised(colour.red, 0.55, 70), raised(colour.green, 0.4, 30), raised(colour.blue, -0.1, 0),
          colour.alpha};
}

}  // namespace

std::vector<Torch> torches_near(const Site& site, const Rect& area) {
  std::vector<Torch> torches;
  if (!site.is_decorated()) return torches;
  each_cell(area.grown(light_radius_px + flame_height_px), torch_plot_px,
            [&](int /*column*/, int /*row*/, const Rect& plot) {
              const std::optional<Torch> torch = torch_in(site, plot);
              if (torch && Rect{torch->flame.x, torch->flame.y, 0, 0}.grown(light_radius_px).overlaps(area))
                torches.push_back(*torch);
            });
  return torches;
}

void paint_torch_pillars(Brush& brush, std::span<const Torch> torches) {
  for (const Torch& torch : torches) {
    paint_column(brush, {{torch.flame.x, torch.floor_y}, torch.height_px, 7, !torch.roofed}, wall_tones,
                 Colour::hex(0x2C4A78));
    brush.stamp("decor_sconce", torch.flame + Point{0, 12}, {.haze = wall_tones[0].faded(0.5)});
  }
}

double torchlight(std::span<const Torch> torches, Point place) {
  double light = 0;
  for (const Torch& torch : torches) {
    const Point gap = place - torch.flame + Point{0, 4};
    const double nearness = std::max(0.0, 1 - std::sqrt(gap.x * gap.x + gap.y * gap.y) / light_radius_px);
    light += nearness * nearness;
  }
  return std::min(light, 1.0);
}

void paint_torchlight(Brush& brush, std::span<const Torch> torches) {
  constexpr double steps = 12;
  if (torches.empty()) return;
  brush.repaint(brush.area(), [&](int x, int y, Colour colour) {
    return warmed(colour, std::min(1.0, dithered(torchlight(torches, {x, y}) * steps + 0.4, x, y) / steps));
  });
}

void draw_flame(Canvas& canvas, Point base, double seconds) {
  const double phase = std::fmod(seconds, 1e6) + pick(97, base.x, base.y) / 7.0;
  canvas.glow(base - Point{0, 5}, 22,
              palette::flame.faded(0.4 + 0.07 * std::sin(phase * 9) * std::sin(phase * 3.7)));
  canvas.sprite("decor_flame", base + Point{0, 1}, {.frame = whole(phase * 10)});
  const int spark = whole(phase * 0.8);
  const double age = phase * 0.8 - spark;
  const int drift_px = whole((pick(9, spark, base.x) - 4) * age + 2 * std::sin(age * 7));
  canvas.fill({base.x + drift_px, base.y - 10 - whole(age * 20), 1, 1}, palette::gold.faded(1 - age));
}

}  // namespace tomb::client::scenery
