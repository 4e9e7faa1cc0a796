// Draws every animation of the art, and then each strike of the whip over its hit box.

#include <SDL_image.h>

#include <iostream>

#include "tomb/tests/client/studio.hpp"

namespace tomb::client {
namespace {

constexpr Point sheet_px{800, 2000};  // what stays empty is cut off
constexpr int sheet_scale = 2;
constexpr int margin_px = 8;
constexpr int caption_px = 9;
constexpr TextStyle caption_style{.size_px = 6, .colour = palette::faint};

// These two return where they end.
int draw_animations(Canvas& canvas) {
  const Sprites sprites = make_presenter()->sprites();
  Point at{margin_px, margin_px};
  int row_height = 0;
  for (const auto& [name, sprite] : sprites) {
    if (sprite.frame_count() == 1) continue;
    const int step_px = sprite.size.x + 1;
    const int width = std::max(step_px * sprite.frame_count(), canvas.measure(name, caption_style).x);
    if (at.x + width > sheet_px.x - margin_px) {
      at = {margin_px, at.y + row_height};
      row_height = 0;
    }
    canvas.text(name, at, caption_style);
    for (int frame = 0; frame < sprite.frame_count(); ++frame) {
      canvas.sprite(name, at + Point{frame * step_px + sprite.size.x / 2, caption_px + sprite.size.y},
                    {.dye = Colour::hex(palette::dyes[0].rgb), .frame = frame});
    }
    at.x += width + margin_px;
    row_height = std::max(row_height, caption_px + sprite.size.y + 4);
  }
  return at.y + row_height;
}

int draw_strikes(Studio& studio, int top) {
  constexpr int moments = 11;
  const EntityId hero = studio.add(hero::archetype, hero::standing, {});
  for (const State* state : hero::archetype.states) {
    const Attack* attack = hero::attack_in(*state, studio.stage.tuning().section<AttackTuning>());
    if (attack == nullptr || state == &hero::blasting) continue;
    studio.canvas.text(state->name, {margin_px, top}, caption_style);
    top += state == &hero::whip_up ? 62 : 40;
    studio.enter(hero, *state);
    for (int moment = 0; moment < moments; ++moment) {
      const int tick = moment * attack->total_ticks() / moments;
      const Vec2 feet{36 + 70 * moment, top};
      studio.world.get<Position>(hero).local = feet;
      if (hero::is_active(*attack, tick))
        studio.canvas.fill(Rect::of(hero::hit_box(*attack, feet, {})), palette::night);
      studio.draw_figures(tick);
    }
    top += 4;
  }
  return top;
}

}  // namespace
}  // namespace tomb::client

int main(int argc, char** argv) {
  using namespace tomb::client;  // NOLINT(google-build-using-namespace)
  if (argc != 2) {
    std::cerr << "Usage: animation-sheet FILE.png\n";
    return 2;
  }
  Studio studio(sheet_px, sheet_scale);
  int bottom = 0;
  studio.picture([&] {
    studio.canvas.fill(studio.scene.view, mastaba::Colour::hex(0x352C52));
    bottom = draw_strikes(studio, draw_animations(studio.canvas));
  });
  studio.surface->h = std::min(studio.surface->h, sheet_scale * (bottom + margin_px));
  if (IMG_SavePNG(studio.surface.get(), argv[1]) == 0) return 0;
  std::cerr << "cannot write " << argv[1] << ": " << SDL_GetError() << '\n';
  return 1;
}
