#include "tomb/client/figures/figure.hpp"
#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/match/raid.hpp"
#include "tomb/rules/props/props.hpp"

namespace tomb::client {
namespace {

// Nothing for an entity that is in sight.
std::optional<FinePoint> way_to(const Scene& scene, EntityId entity) {
  const Rect box = Rect::of(scene.world.box(entity));
  if (box.overlaps(scene.view)) return std::nullopt;
  return FinePoint::of(box.centre() - scene.view.centre());
}

double length_of(FinePoint way) { return std::hypot(way.x, way.y); }

void point_to_goal(const Scene& scene, std::vector<Pointer>& pointers) {
  const WorldState& world = scene.world;
  const auto& raid = world.get<match::Raid>(match_entity);
  const bool seeks_relic = raid.relics_found < raid.relics_in_all;
  const ArchetypeId sought = world.game().id_of(seeks_relic ? props::relic : props::exit);
  std::optional<FinePoint> nearest;
  bool in_sight = false;
  world.each<Behaviour, Body>([&](EntityId entity, const Behaviour& behaviour, const Body& /*body*/) {
    if (behaviour.archetype != sought) return;
    const std::optional<FinePoint> way = way_to(scene, entity);
    in_sight = in_sight || !way;
    if (way && (!nearest || length_of(*way) < length_of(*nearest))) nearest = way;
  });
  if (nearest && !in_sight) pointers.push_back({*nearest, seeks_relic ? "relic_small" : "exit_small"});
}

void point_to_teammates(const Scene& scene, std::vector<Pointer>& pointers) {
  const WorldState& world = scene.world;
  world.each<Player, Body>([&](EntityId hero, const Player& player, const Body& /*body*/) {
    const std::optional<FinePoint> way = way_to(scene, hero);
    if (!way || hero == scene.focus || !player.connected) return;
    pointers.push_back(
        {*way, match::is_entombed(world, hero) ? "sarcophagus_small" : "portrait", dye_of(world, hero)});
  });
}

void point_to_team_relics(const Scene& scene, std::vector<Pointer>& pointers) {
  const WorldState& world = scene.world;
  const int own_team = teams::of(world, scene.focus);
  bool carries = false;
  world.each<teams::Member, Body>([&](EntityId relic, const teams::Member& member, const Body& /*body*/) {
    if (&archetype_of(world, relic) != &props::team_relic) return;
    carries = carries || world.get<Position>(relic).parent == scene.focus;
    const std::optional<FinePoint> way = way_to(scene, relic);
    const bool is_safe = member.team == own_team && &state_of(world, relic) == &props::at_home;
    if (way && !is_safe) pointers.push_back({*way, emblem_of(member.team), dye_of_team(world, member.team)});
  });
  if (!carries) return;
  const Archetype& own_altar = own_team == sun_team ? props::sun_altar : props::moon_altar;
  world.each<Behaviour, Body>([&](EntityId entity, const Behaviour& /*behaviour*/, const Body& /*body*/) {
    const auto way = &archetype_of(world, entity) == &own_altar ? way_to(scene, entity) : std::nullopt;
    if (way) pointers.push_back({*way, "exit_small", dye_of_team(world, own_team)});
  });
}

}  // namespace

std::vector<Pointer> pointers_of(const Scene& scene) {
  std::vector<Pointer> pointers;
  if (!scene.focus) return pointers;
  if (is_raid(scene.world)) {
    point_to_goal(scene, pointers);
    point_to_teammates(scene, pointers);
  } else if (mode_of(scene.world) == capture_mode) {
    point_to_team_relics(scene, pointers);
  }
  return pointers;
}

void draw_pointers(Canvas& canvas, const Scene& scene) {
  constexpr double apart_px = 22;
  constexpr int most_in_line = 4;
  // On an oval that stays clear of the panels in the corners. Those that meet line up toward its middle.
  const Point middle{canvas.size().x / 2, canvas.size().y / 2 + 22};
  std::vector<FinePoint> taken;
  for (const Pointer& pointer : pointers_of(scene)) {
    double share = 1 / std::hypot(pointer.way.x / (middle.x - 24), pointer.way.y / (middle.y - 94));
    const auto place = [&] { return FinePoint{pointer.way.x * share, pointer.way.y * share}; };
    const auto is_taken = [&](FinePoint other) { return length_of(other - place()) < apart_px - 1; };
    for (int step = 1; step < most_in_line && std::ranges::any_of(taken, is_taken); ++step)
      share -= apart_px / length_of(pointer.way);
    if (std::ranges::any_of(taken, is_taken)) continue;
    taken.push_back(place());

    const Canvas::Nudge along(canvas, place());
    const auto draw_centred = [&](std::string_view sprite, SpriteStyle style) {
      canvas.sprite(sprite, middle + Point{0, canvas.art(sprite).size.y / 2}, style);
    };
    draw_centred("compass_needle", {.tilt_degrees = degrees_of(pointer.way)});
    draw_centred("compass", {});
    draw_centred(pointer.icon, {.dye = pointer.dye});
  }
}

}  // namespace tomb::client
