#include "tomb/bots/navigation/repertoire.hpp"

#include <algorithm>

#include "tomb/rules/hero/hero.hpp"

namespace tomb::navigation {
namespace {

// The tables go to the right, or away from a wall on the left.
constexpr std::int16_t far = Program::far_px;
constexpr std::uint8_t high = 26;  // through the apex, and not so long that the glider opens
constexpr std::uint8_t low = 4;

constexpr Program glide(Opening opening, std::int16_t goal_px) {
  return {.opening = opening, .goal_px = goal_px, .glides = true};
}

constexpr Program curve(Program program, std::int16_t via_px, std::uint8_t turn_tick) {
  program.via_px = via_px;
  program.turn_tick = turn_tick;
  return program;
}

using enum Opening;

constexpr std::array runs{Program{Steer, far}};
constexpr std::array crawls{Program{Crawl, far}};
constexpr std::array jumps{Program{Jump, 16, high},  Program{Jump, 32, high}, Program{Jump, 64, high},
                           Program{Jump, far, high}, Program{Jump, 32, low},  curve({Jump, 32, high}, 0, 12)};
// From the last place before a gap, a wall or spikes.
constexpr std::array leaps{Program{Jump, 48, high},         Program{Jump, 80, high}, Program{Jump, 48, low},
                           Program{Jump, far, low},         glide(Jump, 112),        glide(Jump, far),
                           curve({Jump, -16, high}, 32, 12)};
constexpr std::array falls{Program{Steer, 16},
                           Program{Steer, 32},
                           Program{Steer, 56},
                           curve({Steer, -32}, 16, 12),
                           glide(Steer, 24),
                           glide(Steer, 80),
                           glide(Steer, far),
                           curve(glide(Steer, -far), 20, 24),
                           Program{LedgeJump, far, high},
                           glide(LedgeJump, 144),
                           glide(LedgeJump, 192),
                           glide(LedgeJump, 256),
                           glide(LedgeJump, far)};
constexpr std::array drops{Program{Drop, 40}, glide(Drop, far)};
constexpr std::array wall_moves{Program{Steer, -16},      Program{Steer, 16},      glide(Steer, far),
                                glide(Jump, -16),         Program{Jump, 32, high}, Program{Jump, 64, high},
                                Program{Jump, far, high}, Program{Jump, far, low}, glide(Jump, far)};
constexpr std::array updraft_moves{glide(Steer, far), curve(glide(Steer, far), 0, 14),
                                   curve(glide(Steer, 40), 0, 14), curve(glide(Steer, 96), 0, 14),
                                   curve({Steer, 48}, 48, 24)};
constexpr std::array rescues{Program{Steer, 20}, Program{Steer, 48}, Program{Steer, far},
                             glide(Steer, 80),   glide(Steer, far),  glide(Jump, far)};

void add_toward(int side, std::span<const Program> table, std::vector<Program>& programs) {
  for (Program program : table) {
    program.goal_px = static_cast<std::int16_t>(program.goal_px * side);
    program.via_px = static_cast<std::int16_t>(program.via_px * side);
    programs.push_back(program);
  }
}

// Generously, how far above the floor a jump can take the hero's head.
Fixed headroom_px(const Tuning& tuning) {
  const auto& jump = tuning.section<JumpTuning>();
  const Fixed slowing_ticks =
      jump.rise_px_per_tick / tuning.first_value<Gravity>(hero::archetype).px_per_tick2;
  return std::min(jump.rise_px_per_tick * (slowing_ticks + jump.hold_ticks) + hero::size_px.y, Fixed(1024));
}

// On an even floor with nothing about, any jump is made as well from nearer its goal.
bool is_open_ground(const Stage& stage, const Landmarks& landmarks, Vec2 feet) {
  const Box air{feet - Vec2{40, headroom_px(stage.tuning())}, feet + Vec2{40, 0}};
  if (stage.terrain().under(air) != 0) return false;
  for (const int cells : {-2, -1, 1, 2}) {
    if (!can_stand(stage, feet + Vec2{cells * place_spacing_px, 0})) return false;
  }
  std::vector<LandmarkId> nearby;
  landmarks.near(air, nearby);
  return nearby.empty();
}

void add_floor_programs(const Stage& stage, const Landmarks& landmarks, const Place& place,
                        std::vector<Program>& programs) {
  const Terrain& terrain = stage.terrain();
  const bool carried = place.footing == Footing::Carrier;
  const bool may_jump = carried || !is_open_ground(stage, landmarks, place.feet());
  const bool may_drop = carried || (terrain.at(place.feet()) & one_way_tile) != 0;
  if (carried) programs.push_back({Steer, 0});
  if (may_jump) programs.push_back({Jump, 0, high});
  if (may_jump && (terrain.under(Box::standing_at(place.feet(), {10, 80})) & updraft_tile) != 0) {
    programs.push_back(glide(Jump, 0));
  }
  if (may_drop) programs.push_back({Drop, 0});
  for (const int side : {-1, 1}) {
    const Vec2 next = place.feet() + Vec2{side * place_spacing_px, 0};
    const bool floor_ends = carried || !can_stand(stage, next);
    const bool obstructed =
        !carried && (terrain.under(Box::standing_at(next, hero::size_px)) & solid_tile) != 0;
    add_toward(side, obstructed ? crawls : runs, programs);
    if (may_jump) add_toward(side, jumps, programs);
    if (floor_ends) add_toward(side, leaps, programs);
    if (floor_ends && !obstructed) add_toward(side, falls, programs);
    if (may_drop) add_toward(side, drops, programs);
  }
}

void add_blasts(std::vector<Program>& programs) {
  for (const int aim_y : {-1, 0, 1}) {
    for (const int aim_x : {-1, 0, 1}) {
      if (aim_x == 0 && aim_y == 0) continue;
      for (const int goal_px : {-int{far}, -192, -144, -96, -48, 0, 48, 96, 144, 192, int{far}}) {
        for (const bool glides : {false, true}) {
          programs.push_back({.opening = Blast,
                              .goal_px = static_cast<std::int16_t>(goal_px),
                              .glides = glides,
                              .aim_x = static_cast<std::int8_t>(aim_x),
                              .aim_y = static_cast<std::int8_t>(aim_y)});
        }
      }
    }
  }
}

}  // namespace

std::vector<Program> programs_from(const Stage& stage, const Landmarks& landmarks, const Place& place) {
  std::vector<Program> programs;
  switch (place.footing) {
    case Footing::Floor:
    case Footing::Carrier:
      add_floor_programs(stage, landmarks, place, programs);
      break;
    case Footing::Wall:
      add_toward(-place.wall_side, wall_moves, programs);
      break;
    case Footing::Updraft:
      programs = {glide(Steer, 0), curve(glide(Steer, 0), 0, 24), curve({Steer, 0}, 0, 30)};
      for (const int side : {-1, 1}) add_toward(side, updraft_moves, programs);
      break;
    case Footing::Flower:
      add_blasts(programs);
      break;
  }
  return programs;
}

std::vector<Program> rescue_programs() {
  std::vector<Program> programs{{Steer, 0}, glide(Steer, 0)};
  for (const int side : {-1, 1}) add_toward(side, rescues, programs);
  return programs;
}

}  // namespace tomb::navigation
