#include "tomb/client/scenery/backdrop.hpp"
#include "tomb/client/scenery/motifs.hpp"

namespace tomb::client::scenery {
namespace {

constexpr int horizon_y = 222;

enum class DesertLayer : std::uint8_t { Sky, Clouds, Pyramids, Dunes, Palms, Colonnade };

std::uint64_t layer_id(DesertLayer layer, Hour hour) {
  return picture_id({'d', static_cast<int>(layer), static_cast<int>(hour)});
}

struct Light {
  Ramp<10> sky;  // from the top down
  Point disc;    // the sun or the moon
  int disc_radius_px;
  Ramp<2> disc_tones;
  int stars_above_y;
  Ramp<2> clouds;
  Tones far;
  Tones middle;
  Tones near;
};

constexpr Light dusk{.sky = {{0x1B1C4A, 0x252459, 0x352B68, 0x4A3274, 0x65397A, 0x84427A, 0xA64E74, 0xC4606A,
                              0xDD7B5E, 0xEE9C5C}},
                     .disc = {150, 168},
                     .disc_radius_px = 26,
                     .disc_tones = {{0xFFC46E, 0xFFE6A0}},
                     .stars_above_y = 90,
                     .clouds = {{0x6A3A78, 0xC86C78}},
                     .far = {{0x63366C, 0x6C3A70, 0x9A4E70, 0xAC5A70, 0xE89A68}},
                     .middle = {{0x48295C, 0x512E62, 0x5E3468, 0x733E6C, 0x96506E}},
                     .near = {{0x2A1C44, 0x30204A, 0x382450, 0x422A58, 0x5C3562}}};

constexpr Light night{.sky = {{0x0F0E26, 0x11122E, 0x141737, 0x171C41, 0x1A224B, 0x1D2A56, 0x213361, 0x263E6C,
                               0x2C4B77, 0x355A82}},
                      .disc = {236, 74},
                      .disc_radius_px = 19,
                      .disc_tones = {{0x93A6C8, 0xB8C8DE}},
                      .stars_above_y = 190,
                      .clouds = {{0x1D2952, 0x2F4270}},
                      .far = {{0x1B264E, 0x1E2A54, 0x2E4370, 0x364E7C, 0x6580A8}},
                      .middle = {{0x171E42, 0x1A2348, 0x1E2950, 0x24325C, 0x324672}},
                      .near = {{0x121532, 0x141938, 0x171D3E, 0x1B2346, 0x253058}}};

void paint_sky(Brush& brush, const Light& light, Hour hour) {
  brush.shade(brush.area(), [&](int x, int y) {
    const double beyond = std::hypot(x - light.disc.x + 0.5, y - light.disc.y + 0.5) - light.disc_radius_px;
    if (beyond < 0) {
      const bool darker = hour == Hour::Night ? swell(x / 6.0, y / 5.0) > 0.62
                                              : dithered((y - light.disc.y) / 12.0, x, y) > 0;
      return light.disc_tones[darker ? 0 : 1];
    }
    const double halo = (hour == Hour::Night ? 4.5 : 2.2) * std::exp(-beyond / 34);
    const Colour sky = light.sky[dithered(9.4 * y / horizon_y + halo, x, y)];
    if (y > light.stars_above_y || pick(330, x, y) != 0) return sky;
    return palette::linen.faded(0.1 + 0.12 * pick(4, x, y, 1)).over(sky);
  });
}

void paint_clouds(Brush& brush, const Light& light) {
  constexpr Rect band{0, 30, 0, 150};
  const auto is_cloud = [&](int x, int y) {
    const double thinning = std::pow(2.0 * (y - band.centre().y) / band.height, 4) * 0.3;
    return swell(x / 130.0, y / 11.0) * 0.8 + swell(x / 22.0, y / 4.0) * 0.2 - thinning > 0.76;
  };
  brush.shade({brush.area().x, band.y, brush.area().width, band.height}, [&](int x, int y) {
    return is_cloud(x, y) ? light.clouds[is_cloud(x - 2, y + 2) ? 0 : 1].faded(0.8) : Colour::clear();
  });
}

struct Dunes {
  int foot_y;
  int height_px;
  double width_px;

  int crest_y(int x) const {
    const double ridge = 1 - std::abs(std::sin(x / width_px + 2 * swell(x / width_px / 2, foot_y)));
    return foot_y - whole(height_px * (0.45 * ridge + 0.7 * swell(x / width_px / 1.5, foot_y + 9)));
  }

  void paint(Brush& brush, const Tones& tones) const {
    for (int x = brush.area().x; x < brush.area().right(); ++x) {
      const int crest = crest_y(x);
      brush.shade({x, crest, 1, brush.area().bottom() - crest}, [&](int /*x*/, int y) {
        const int down = y - crest;
        if (down > 60) return tones[0];
        const int slope_x = x + whole(down * 0.9 + 5 * std::sin(down / 7.0));
        const bool lit = crest_y(slope_x + 12) < crest_y(slope_x - 12);
        if (down == 0) return tones[lit ? 4 : 2];
        return tones[dithered((lit ? 3.7 : 1.9) - down / (lit ? 15.0 : 40.0), x, y)];
      });
    }
  }
};

void paint_pyramids(Brush& brush, const Light& light) {
  each_step(brush.area(), 560, 620, [&](int index, int x) {
    paint_pyramid(brush, {x + 520, horizon_y + 6}, 62 + pick(20, index, 0), light.far);
    paint_pyramid(brush, {x + 410, horizon_y + 6}, 98 + pick(16, index, 1), light.far);
    paint_pyramid(brush, {x + 300, horizon_y + 6}, 40 + pick(12, index, 2), light.far);
  });
  Tones sand = light.far;
  sand.rgb[4] = sand.rgb[3];
  Dunes{horizon_y + 6, 15, 56}.paint(brush, sand);
}

void paint_far_dunes(Brush& brush, const Light& light) {
  constexpr Dunes dunes{horizon_y + 42, 36, 62};
  each_step(brush.area(), 47, 40, [&](int index, int x) {
    const Point feet{x, dunes.crest_y(x) + 5};
    const int kind = pick(12, index, 3);
    if (kind == 0) paint_obelisk(brush, feet, 58, light.middle);
    if (kind == 1 || kind == 2) paint_palm(brush, feet, 24 + kind * 5, light.middle, light.middle);
  });
  dunes.paint(brush, light.middle);
}

void paint_palms(Brush& brush, const Light& light) {
  constexpr Dunes dunes{horizon_y + 104, 54, 105};
  each_step(brush.area(), 38, 70, [&](int index, int x) {
    if (swell(index / 3.0, 5) < 0.62 || pick(4, index, 5) == 0) return;
    paint_palm(brush, {x, dunes.crest_y(x) + 4}, 48 + pick(34, index, 4), light.near, light.near);
  });
  dunes.paint(brush, light.near);
}

void draw_twinkles(Canvas& canvas, const Light& light, double seconds) {
  const FinePoint before = canvas.origin();
  canvas.set_origin({});
  for (int star = 0; star < light.stars_above_y / 7; ++star) {
    const Point place{pick(canvas.size().x, star, 0), pick(light.stars_above_y - 30, star, 1)};
    const double glint = 0.5 + 0.5 * std::sin(seconds * (0.7 + 0.2 * pick(6, star, 2)) + star);
    canvas.fill({place.x - 1, place.y, 3, 1}, palette::linen.faded(0.35 * glint));
    canvas.fill({place.x, place.y - 1, 1, 3}, palette::linen.faded(0.35 * glint));
  }
  canvas.set_fine_origin(before);
}

// However high a level is, the horizon stays in view.
double eased_rise(FinePoint camera) { return 420 * std::tanh(camera.y / 420); }

}  // namespace

void draw_desert(Canvas& canvas, Hour hour, FinePoint camera, double seconds) {
  const Light& light = hour == Hour::Dusk ? dusk : night;
  const double rise = eased_rise(camera);
  const auto layer = [&](DesertLayer which, FinePoint corner, void (*paint)(Brush&, const Light&)) {
    draw_layer(canvas, layer_id(which, hour), corner, [&](Brush& brush) { paint(brush, light); });
  };
  draw_layer(canvas, layer_id(DesertLayer::Sky, hour), {0, rise * 0.06},
             [&](Brush& brush) { paint_sky(brush, light, hour); });
  draw_twinkles(canvas, light, seconds);
  layer(DesertLayer::Clouds, {camera.x * 0.03 + std::fmod(seconds, 1e6) * 1.5, rise * 0.08}, paint_clouds);
  layer(DesertLayer::Pyramids, {camera.x * 0.07, rise * 0.12}, paint_pyramids);
  layer(DesertLayer::Dunes, {camera.x * 0.17, rise * 0.18}, paint_far_dunes);
  layer(DesertLayer::Palms, {camera.x * 0.33, rise * 0.28}, paint_palms);
}

void draw_colonnade(Canvas& canvas, FinePoint camera) {
  constexpr Tones stone{{0x131330, 0x19193A, 0x1F2046, 0x272A54, 0x323866}};
  constexpr int bay_px = 96;
  constexpr int top_y = 150;
  const auto stands = [](int index) { return wrapped(index, 7) < 2 || wrapped(index, 7) == 6; };
  const auto paint = [&](Brush& brush) {
    each_step(brush.area(), bay_px, bay_px + 30, [&](int index, int x) {
      const int height_px = stands(index) ? 380 - top_y : 70 + pick(60, index, 6);
      paint_column(brush, {{x, 380}, height_px, 11, !stands(index)}, stone, Colour::hex(0x24507A));
      if (!stands(index) || !stands(index + 1)) return;
      paint_frieze(brush, {x - 16, top_y - 15, bay_px + 32, 15}, stone[2], stone[4]);
      brush.fill({x - 19, top_y - 19, bay_px + 38, 4}, stone[3]);
    });
  };
  draw_layer(canvas, layer_id(DesertLayer::Colonnade, Hour::Night),
             {camera.x * 0.55, eased_rise(camera) * 0.45}, paint);
}

}  // namespace tomb::client::scenery
