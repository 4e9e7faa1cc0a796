#include "tomb/rules/props/props.hpp"

#include "mastaba/tools/teams.hpp"
#include "tomb/client/figures/figure.hpp"

namespace tomb::client {
namespace {

// A map may stretch a prop to any size, so only the pieces in view are visited.
int first_piece_in_view(int start, int view_start, int piece_px) {
  return start + std::max(0, (view_start - start) / piece_px - 1) * piece_px;
}

// A glint runs through the frames after the first, now and then.
int glint_frame(const Canvas& canvas, std::string_view sprite, const Figure& prop) {
  const int frame = prop.idle_beat(4) % 24;
  return frame < canvas.art(sprite).frame_count() ? frame : 0;
}

void draw_platform(Canvas& canvas, const Scene& scene, const Figure& platform) {
  constexpr int piece_px = 8;
  const Canvas::Nudge nudge(canvas, platform.place);
  const Rect& box = platform.box;
  const int end = std::min(box.right(), scene.view.right() + piece_px);
  for (int x = first_piece_in_view(box.x, scene.view.x, piece_px); x < end; x += piece_px) {
    const int piece = x == box.x ? 0 : x + piece_px < box.right() ? 1 : 2;
    canvas.stretch("platform", {x, box.y, std::min(piece_px, box.right() - x), box.height}, {.frame = piece});
  }
  for (const int x : {box.x + box.width / 4, box.right() - box.width / 4})
    canvas.sprite("platform_jet", {x, box.bottom() + 5}, {.frame = platform.idle_beat(5)});
}

void draw_flower(Canvas& canvas, const Figure& flower) {
  constexpr double burst_seconds = 0.3;
  const Pose pose = flower.seconds_since_hit < burst_seconds
                        ? played_once(canvas, "lotus_burst", flower.seconds_since_hit / burst_seconds)
                        : Pose{"lotus", flower.idle_beat(12)};
  canvas.sprite(pose.sprite, flower.soles(), {.frame = pose.frame});
}

void draw_treasure(Canvas& canvas, const Figure& prop, std::string_view sprite, Colour light) {
  canvas.glow(prop.box.centre(), 22, light.faded(0.45));
  canvas.sprite(sprite, prop.box.feet() + Point{0, prop.bob_px(1.5) - 1},
                {.frame = glint_frame(canvas, sprite, prop)});
  const int beat = prop.idle_beat(6);
  const int round = beat / canvas.art("twinkle").frame_count() % 21;
  canvas.sprite("twinkle", prop.box.centre() + Point{round * 8 % 21 - 10, round * 5 % 21 - 10},
                {.light = light, .frame = beat});
}

void draw_ankh(Canvas& canvas, const Figure& ankh) {
  if (ankh.in(props::offered)) {
    draw_treasure(canvas, ankh, "ankh", palette::turquoise);
  } else {  // where it will grow back
    canvas.sprite("ankh", ankh.box.feet() + Point{0, ankh.bob_px(1.5) - 1},
                  {.light = palette::turquoise.faded(0.14), .silhouette = true});
  }
}

// The slab rises behind its lintel.
void draw_door(Canvas& canvas, const Scene& scene, const Figure& door) {
  constexpr Point piece_px{16, 8};
  constexpr double opening_ticks = 12;
  const Rect& box = door.box;
  const double open_share = door.in(props::open) ? std::min(1.0, door.ticks_in_state / opening_ticks) : 0;
  const int sill_y = box.bottom() - static_cast<int>(box.height * open_share);
  const int end = std::min(box.right(), scene.view.right() + piece_px.x);
  const int first_row = std::max(0, (sill_y - scene.view.bottom()) / piece_px.y - 1);
  for (int x = first_piece_in_view(box.x, scene.view.x, piece_px.x); x < end; x += piece_px.x) {
    const int width = std::min(piece_px.x, box.right() - x);
    for (int row = first_row;; ++row) {
      const int y = sill_y - (row + 1) * piece_px.y;
      if (y < std::max(box.y, scene.view.y - 2 * piece_px.y)) break;
      canvas.stretch("door_slab", {x, y, width, piece_px.y}, {.frame = row});
    }
    canvas.stretch("door_lintel", {x, box.y, width, std::min(piece_px.y, box.height)});
  }
  if (door.in(props::open)) return;
  canvas.sprite("relic_small", box.centre() + Point{0, 1});
  canvas.sprite("door_seal", box.centre() + Point{0, 13}, {.frame = glint_frame(canvas, "door_seal", door)});
  draw_digits(canvas, std::to_string(scene.world.get<props::Lock>(door.id).relics),
              box.centre() + Point{0, 11}, palette::gold);
}

Colour colour_of_channel(int channel) {
  return Colour::hex(palette::dyes[(channel + 5) % palette::dyes.size()].rgb);
}

void draw_switch(Canvas& canvas, const Scene& scene, const Figure& prop) {
  constexpr double springing_ticks = 6;
  const auto& plate = scene.world.get<props::Switch>(prop.id);
  const bool is_down = plate.pressed_at != PlayTick{} &&
                       prop.play_ticks - static_cast<double>(plate.pressed_at.count) < springing_ticks;
  const Colour colour = colour_of_channel(plate.channel);
  canvas.glow(prop.box.feet(), is_down ? 30 : 18, colour.faded(is_down ? 0.7 : 0.35));
  canvas.sprite("switch", prop.soles(), {.dye = colour, .frame = is_down ? 1 : 0});
}

// The bars move quickly, since the gate blocks or lets pass at once.
void draw_gate(Canvas& canvas, const Scene& scene, const Figure& prop) {
  constexpr Point piece_px{16, 8};
  constexpr double moving_ticks = 6;
  const Rect& box = prop.box;
  const double moved = std::min(1.0, prop.ticks_in_state / moving_ticks);
  const int sill_y =
      box.bottom() - static_cast<int>(box.height * (prop.in(props::raised) ? moved : 1 - moved));
  const int end = std::min(box.right(), scene.view.right() + piece_px.x);
  const int first_row = std::max(0, (sill_y - scene.view.bottom()) / piece_px.y - 1);
  for (int x = first_piece_in_view(box.x, scene.view.x, piece_px.x); x < end; x += piece_px.x) {
    const int width = std::min(piece_px.x, box.right() - x);
    const int top = std::max(box.y, scene.view.y - 2 * piece_px.y);
    for (int y = sill_y - (first_row + 1) * piece_px.y; y >= top; y -= piece_px.y)
      canvas.stretch("gate_bars", {x, y, width, piece_px.y});
    canvas.stretch("door_lintel", {x, box.y, width, std::min(piece_px.y, box.height)});
  }
  canvas.sprite("gate_gem", {box.centre().x, box.y + 8},
                {.dye = colour_of_channel(scene.world.get<props::Gate>(prop.id).channel)});
}

void draw_altar(Canvas& canvas, const Scene& scene, const Figure& altar) {
  const int team = props::team_of_altar(*altar.archetype);
  const Colour dye = dye_of_team(scene.world, team);
  canvas.sprite("altar", altar.soles(), {.dye = dye});
  canvas.sprite(emblem_of(team), altar.soles() - Point{0, 2}, {.dye = dye});
}

// It floats over its altar, and a carrier has it on the back.
void draw_team_relic(Canvas& canvas, const Scene& scene, const Figure& relic) {
  const Canvas::Nudge nudge(canvas, relic.place);
  Point feet = relic.box.feet() + Point{0, relic.bob_px(1.5) - (relic.in(props::at_home) ? 16 : 1)};
  if (const auto* facing = scene.world.find<Facing>(scene.world.get<Position>(relic.id).parent))
    feet = relic.box.feet() + Point{-9 * facing->sign(), -11};
  const int team = teams::of(scene.world, relic.id);
  const Colour dye = dye_of_team(scene.world, team);
  canvas.glow(feet - Point{0, 8}, 28, dye.faded(0.6));
  canvas.sprite(team == sun_team ? "sun_relic" : "moon_relic", feet, {.dye = dye});
}

void draw_checkpoint(Canvas& canvas, const Figure& checkpoint) {
  const Point bowl = checkpoint.box.feet() - Point{0, 16};
  if (checkpoint.in(props::lit)) {
    canvas.glow(bowl, 48, palette::flame.faded(0.5 + 0.05 * std::sin(checkpoint.play_ticks / 5)));
    canvas.sprite("brazier_fire", bowl, {.frame = checkpoint.idle_beat(5)});
  } else {
    canvas.sprite("brazier_embers", bowl, {.frame = checkpoint.idle_beat(12)});
  }
  canvas.sprite("brazier", checkpoint.soles());
}

void draw_exit(Canvas& canvas, const Figure& way_out) {
  constexpr double opening_ticks = 24;
  const bool unsealed = way_out.in(props::unsealed);
  const Point feet = way_out.box.feet();
  if (unsealed) canvas.sprite("exit_daylight", feet, {.frame = way_out.beat(8)});
  const double open_share = unsealed ? way_out.ticks_in_state / opening_ticks : 0;
  if (open_share < 1)
    canvas.sprite("exit_bars", feet, {.frame = played_once(canvas, "exit_bars", open_share).frame});
  canvas.sprite("exit_gate", way_out.soles());
  if (unsealed) canvas.glow(way_out.box.centre(), 56, palette::gold.faded(0.35));
}

}  // namespace

void draw_props(Canvas& canvas, const Scene& scene, std::span<const Figure> figures) {
  for (const Figure& prop : figures) {
    const Archetype* kind = prop.archetype;
    if (kind == &props::platform) draw_platform(canvas, scene, prop);
    if (kind == &props::flower) draw_flower(canvas, prop);
    if (kind == &props::ankh) draw_ankh(canvas, prop);
    if (kind == &props::relic) draw_treasure(canvas, prop, "relic", palette::gold);
    if (kind == &props::door) draw_door(canvas, scene, prop);
    if (kind == &props::checkpoint) draw_checkpoint(canvas, prop);
    if (kind == &props::exit) draw_exit(canvas, prop);
    if (kind == &props::floor_switch) draw_switch(canvas, scene, prop);
    if (kind == &props::gate) draw_gate(canvas, scene, prop);
    if (kind == &props::sun_altar || kind == &props::moon_altar) draw_altar(canvas, scene, prop);
  }
  for (const Figure& prop : figures) {
    if (prop.archetype == &props::team_relic) draw_team_relic(canvas, scene, prop);
  }
}

}  // namespace tomb::client
