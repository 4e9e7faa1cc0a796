#include "tomb/client/figures/name_tags.hpp"

#include "mastaba/tools/teams.hpp"
#include "tomb/client/hud/hud.hpp"
#include "tomb/rules/hero/hero.hpp"

namespace tomb::client {
namespace {

int head_top(const Scene& scene, const Figure& figure) {
  if (figure.in(hero::gliding)) return figure.box.y - 19;
  const bool has_crest = teams::of(scene.world, figure.id) != teams::none;
  return figure.box.y - (has_crest ? 7 : 1);
}

Rect raised(const Rect& area, int rows) {
  return {area.x, area.y - rows * area.height, area.width, area.height};
}

// A name comes down only with room to spare, so that it does not hop to and fro.
std::optional<int> free_row(const Rect& lowest, int last_row, int rows, std::span<const Rect> taken) {
  constexpr int spare_px = 10;
  for (int row = 0; row < rows; ++row) {
    Rect area = raised(lowest, row);
    if (row < last_row) area = {area.x - spare_px, area.y, area.width + 2 * spare_px, area.height};
    if (std::ranges::none_of(taken, [&](const Rect& other) { return other.overlaps(area); })) return row;
  }
  return std::nullopt;
}

}  // namespace

NameTags::Tag NameTags::last_tag_of(EntityId hero) const {
  const auto tag = std::ranges::find(tags_, hero, &Tag::hero);
  return tag == tags_.end() ? Tag{hero} : *tag;
}

std::vector<const Figure*> NameTags::nearest_first(const Scene& scene,
                                                   std::span<const Figure> figures) const {
  // A name that already shows counts as this much nearer, so that two names do not take turns.
  constexpr double head_start_px = 48;
  const Point middle = scene.world.has<Position>(scene.focus) ? Point::of(scene.world.position(scene.focus))
                                                              : scene.view.centre();
  std::vector<std::pair<double, const Figure*>> ranked;
  for (const Figure& figure : figures) {
    if (figure.archetype != &hero::archetype || figure.in(hero::dead)) continue;
    if (!figure.box.grown(8).overlaps(scene.view)) continue;
    const Point away = figure.box.feet() - middle;
    const double distance_px =
        std::hypot(away.x, away.y) + head_start_px * (1 - last_tag_of(figure.id).opacity);
    // Where all are named, a fixed order keeps a stack still.
    const double rank = is_crowded(scene) ? distance_px : figure.id.index;
    ranked.emplace_back(figure.id == scene.focus ? -1 : rank, &figure);
  }
  std::ranges::sort(ranked);
  std::vector<const Figure*> heroes(ranked.size());
  std::ranges::transform(ranked, heroes.begin(), [](const auto& entry) { return entry.second; });
  return heroes;
}

void NameTags::draw(Canvas& canvas, const Scene& scene, std::span<const Figure> figures) {
  constexpr double fade_seconds = 0.2;
  constexpr int body_px = 28;  // below the followed hero's name, which no other name covers
  const double fade = std::abs(scene.seconds - last_seconds_) / fade_seconds;
  last_seconds_ = scene.seconds;
  std::vector<Rect> taken;
  std::vector<Tag> tags;
  for (const Figure* figure : nearest_first(scene, figures)) {
    const Canvas::Nudge nudge(canvas, figure->place);
    const Colour dye = dye_of(scene.world, figure->id);
    const bool followed = figure->id == scene.focus;
    const Point head{figure->box.centre().x, head_top(scene, *figure)};
    if (followed) {
      canvas.sprite("marker", head - Point{0, 1}, {.dye = dye});
    } else {
      draw_health_bar(canvas, scene, *figure, head.y);
    }
    Tag tag = last_tag_of(figure->id);
    if (taken.size() == max_names && tag.opacity == 0) continue;

    TextStyle style{.size_px = 6};
    const std::string name =
        shortened(canvas, scene.world.get<Player>(figure->id).name.view(), style.size_px, 64);
    const Point size = canvas.measure(name, style);
    const int left =
        std::max(scene.view.x, std::min(head.x - size.x / 2 - 2, scene.view.right() - size.x - 4));
    const Rect lowest{left, head.y - 6 - size.y, size.x + 4, size.y};
    const std::optional<int> row =
        taken.size() < max_names ? free_row(lowest, tag.row, is_crowded(scene) ? 1 : 4, taken) : std::nullopt;
    tag.row = row.value_or(tag.row);
    tag.area = raised(lowest, tag.row);
    tag.opacity = std::clamp(tag.opacity + (row ? fade : -fade), 0.0, 1.0);
    if (row) taken.push_back({lowest.x, tag.area.y, lowest.width, lowest.height + (followed ? body_px : 0)});
    if (tag.opacity == 0) continue;
    tags.push_back(tag);
    canvas.fill(tag.area, palette::night.faded(0.55 * tag.opacity));
    style.colour = (followed ? Colour{} : palette::paler(dye)).faded(tag.opacity);
    canvas.text(name, {left + 2, tag.area.y}, style);
  }
  tags_ = std::move(tags);
}

}  // namespace tomb::client
