#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "tomb/bots/bots.hpp"
#include "tomb/bots/navigation/route_search.hpp"

namespace tomb {
namespace {

using navigation::LandmarkId;

// The height follows from many tuning values, so it is measured by a jump in an empty level.
Fixed jump_height_px(const Stage& stage) {
  constexpr int yard_px = 4'096;
  const Vec2 start{yard_px / 2, yard_px};
  const Stage yard(stage.game(),
                   {.width_tiles = 16,
                    .height_tiles = 16,
                    .tile_width_px = yard_px / 16,
                    .tile_height_px = yard_px / 16,
                    .objects = {{.traits = {"spawn"}, .bounds = {start, start}}}},
                   stage.tuning());
  const navigation::Landmarks landmarks(yard);
  navigation::Sandbox sandbox(yard, landmarks);
  sandbox.start_at({.x_px = yard_px / 2, .y_px = yard_px}, {}, PlayTick{1});
  Fixed height_px = 0;
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick) {
    sandbox.advance({.jump_held = true, .jump_pressed = tick == 0});
    height_px = std::max(height_px, start.y - sandbox.pose().feet.y);
  }
  return height_px;
}

bool is_painted_at(const Level& level, const TileLayer& layer, Vec2 point) {
  const Vec2 place = point - layer.offset_px;
  const int column = (place.x / level.tile_width_px).floor();
  const int row = (place.y / level.tile_height_px).floor();
  return column >= 0 && row >= 0 && column < level.width_tiles && row < level.height_tiles &&
         layer.cells[static_cast<std::size_t>(row) * level.width_tiles + column].gid() != 0;
}

// Whether a layer shows a tile just under the feet and none just above, and yet the hero falls.
bool stands_on_scenery(const Stage& stage, Vec2 feet) {
  const Level& level = stage.level();
  const Vec2 half_tile{0, Fixed(level.tile_height_px) / 2};
  const auto shows_floor = [&](const TileLayer& layer) {
    return layer.visible && is_painted_at(level, layer, feet + half_tile) &&
           !is_painted_at(level, layer, feet - half_tile);
  };
  return stage.terrain().at(feet + half_tile) == 0 && std::ranges::any_of(level.layers, shows_floor) &&
         navigation::floor_below(stage, feet).y > feet.y + half_tile.y;
}

// Reports tiles that are too high for the hero's jump, and spawns on painted ground that does not hold.
void check_ground(const Stage& stage, MapProblemList& problems) {
  const int tile_px = stage.level().tile_height_px;
  const Fixed jump_px = jump_height_px(stage);
  if (jump_px < tile_px) {
    problems.add(
        "high tiles", {},
        {fmt::format(
            "the map's tiles are {} pixels high, but the hero jumps only {}, so not onto a single tile. "
            "The game is made for tiles of 16 x 16",
            tile_px, jump_px.floor())});
  }
  // A map with no ground at all is reported as such.
  if ((stage.terrain().under(stage.terrain().bounds()) & (solid_tile | one_way_tile)) == 0) return;
  const navigation::Landmarks landmarks(stage);
  for (const LandmarkId spawn : landmarks.of_kind(props::spawn)) {
    const Vec2 feet = landmarks[spawn].extent.feet();
    if (!stands_on_scenery(stage, feet)) continue;
    const std::string place = tile_text(stage, feet);
    problems.add(
        "spawn on scenery", place,
        {fmt::format(
            "the spawn at {} stands on a painted tile that is not ground, so the hero falls through. "
            "Give that tile or its layer the class \"solid\" or \"one_way\"",
            place)});
  }
}

void check_gates(const Stage& stage, MapProblemList& problems) {
  const navigation::Landmarks landmarks(stage);
  for (const LandmarkId gate : landmarks.of_kind(props::gate)) {
    if (!landmarks.switches_of(landmarks.channel_of(gate)).empty()) continue;
    const std::string place = tile_text(stage, landmarks[gate].extent.feet());
    problems.add("gate without switch", place,
                 {fmt::format("the gate at {} never opens, since no switch has its channel, which is {}",
                              place, landmarks.find<props::Gate>(gate)->channel)});
  }
}

// Plays a raid on the graph alone: it takes whatever is in reach, until nothing is.
class ReachabilityCheck {
 public:
  explicit ReachabilityCheck(const Stage& stage) : graph_(stage), missed_(landmarks().of_kind(props::relic)) {
    graph_.allow_work(max_survey_ticks);
    for (const LandmarkId spawn : landmarks().of_kind(props::spawn)) land_from(spawn);
    for (const LandmarkId lesson : landmarks().of_kind(props::lesson)) {
      if (taught_by(lesson) == Move::Nothing) continue;
      situation_.untaught[static_cast<std::size_t>(taught_by(lesson))] = true;
      missed_.push_back(lesson);
    }
    for (const LandmarkId gate : landmarks().of_kind(props::gate)) barred_ |= landmarks().channel_of(gate);
    std::ranges::copy(landmarks().switches_of(barred_), std::back_inserter(missed_));
    std::ranges::sort(missed_);
    for (auto finds = next_finds(); !finds.empty(); finds = next_finds()) {
      std::erase_if(missed_, [&](LandmarkId id) { return std::ranges::binary_search(finds, id); });
      for (const LandmarkId id : finds) take(id);
    }
  }

  void report(MapProblemList& problems) {
    std::vector<LandmarkId> lost = missed_;
    std::erase_if(lost, [&](LandmarkId id) { return landmarks()[id].archetype != &props::relic; });
    const std::vector<LandmarkId> exits = landmarks().of_kind(props::exit);
    std::ranges::set_difference(exits, within_reach(exits, situation_), std::back_inserter(lost));
    const std::vector<LandmarkId> behind_doors =
        within_reach(lost, {navigation::Situation::every_relic, situation_.untaught});
    if (gave_up_) {
      problems.add("too large", {},
                   {"the map is too large to check that every relic and exit can be reached"});
      return;
    }
    for (const LandmarkId id : lost) complain(id, std::ranges::binary_search(behind_doors, id), problems);
  }

 private:
  static constexpr std::int64_t max_survey_ticks = 30'000'000;
  static constexpr std::int64_t max_flooded_places = 10'000'000;
  // A search surveys little beyond its route, but searching for each goal in turn costs their number squared.
  // With more goals than this, one flood fill is cheaper.
  static constexpr std::size_t max_separate_searches = 64;

  const navigation::Landmarks& landmarks() const { return graph_.landmarks(); }
  Move taught_by(LandmarkId lesson) const { return landmarks().find<props::Lesson>(lesson)->teaches; }

  void land_from(LandmarkId spawn) {
    const Vec2 feet = landmarks()[spawn].extent.feet();
    graph_.sandbox().start_at({.x_px = feet.x.round(), .y_px = feet.y.floor()}, situation_, PlayTick{1});
    const auto end = rehearse(graph_.sandbox(), navigation::Pilot({}, feet.x)).end;
    if (const auto node = end ? graph_.node_at(*end) : std::nullopt) visited_.push_back(*node);
  }

  std::optional<LandmarkId> reach(std::vector<LandmarkId> wanted, const navigation::Situation& situation) {
    using Status = navigation::RouteSearch::Status;
    if (wanted.empty() || gave_up_) return std::nullopt;
    const navigation::Destination destination{.landmarks = std::move(wanted), .barred = barred_};
    navigation::RouteSearch search(graph_, visited_, destination, situation);
    const Status status = search.advance(std::numeric_limits<int>::max(), {});
    gave_up_ = status == Status::Searching || graph_.full();
    if (status != Status::Found) return std::nullopt;
    const navigation::Edge last = search.route().back().edge;
    if (situation == situation_) visited_.push_back(last.to);
    return destination.first_among(last.touches);
  }

  // All that a hero can touch from the places that it has been to.
  std::unordered_set<LandmarkId> flood(const navigation::Situation& situation) {
    std::unordered_set<LandmarkId> touched;
    std::unordered_set<navigation::NodeId> seen(visited_.begin(), visited_.end());
    std::vector<navigation::NodeId> open = visited_;
    while (!open.empty() && !gave_up_) {
      const std::vector<navigation::Edge>* edges = graph_.edges(open.back(), situation);
      open.pop_back();
      ++flooded_places_;
      gave_up_ = edges == nullptr || graph_.full() || flooded_places_ > max_flooded_places;
      if (gave_up_) break;
      for (const navigation::Edge& edge : *edges) {
        if ((edge.gates & barred_) != 0) continue;
        touched.insert(edge.touches.begin(), edge.touches.end());
        const bool is_new = seen.insert(edge.to).second;
        if (is_new) open.push_back(edge.to);
      }
    }
    return touched;
  }

  // By rising id.
  std::vector<LandmarkId> within_reach(std::vector<LandmarkId> wanted,
                                       const navigation::Situation& situation) {
    if (wanted.size() > max_separate_searches) {
      const auto touched = flood(situation);
      std::erase_if(wanted, [&](LandmarkId id) { return !touched.contains(id); });
    } else {
      std::erase_if(wanted, [&](LandmarkId id) { return !reach({id}, situation); });
    }
    std::ranges::sort(wanted);
    return wanted;
  }

  std::vector<LandmarkId> next_finds() {
    if (missed_.size() > max_separate_searches) return within_reach(missed_, situation_);
    const auto nearest = reach(missed_, situation_);
    return nearest ? std::vector{*nearest} : std::vector<LandmarkId>();
  }

  void take(LandmarkId id) {
    if (landmarks()[id].archetype == &props::relic) {
      ++situation_.relics;
    } else if (landmarks()[id].archetype == &props::floor_switch) {
      barred_ &= ~landmarks().channel_of(id);
    } else {
      situation_.untaught[static_cast<std::size_t>(taught_by(id))] = false;
    }
  }

  void complain(LandmarkId id, bool is_behind_door, MapProblemList& problems) const {
    const navigation::Landmark& landmark = landmarks()[id];
    const std::string place = tile_text(graph_.stage(), landmark.extent.feet());
    std::string words = "cannot be reached from any spawn";
    if (is_behind_door) {
      words += fmt::format(": a door on the way needs more relics than the {} that can be gathered first",
                           situation_.relics);
    }
    problems.add(fmt::format("{} {}", landmark.archetype->name, words), place,
                 {fmt::format("the {} at {} {}", landmark.archetype->name, place, words)});
  }

  navigation::Graph graph_;
  navigation::Situation situation_;
  navigation::Channels barred_ = 0;  // the gates whose switches have yet to be reached
  std::vector<LandmarkId> missed_;
  std::vector<navigation::NodeId> visited_;
  std::int64_t flooded_places_ = 0;
  bool gave_up_ = false;
};

}  // namespace

std::vector<MapProblem> find_unreachable(const Stage& stage, ModeId mode) {
  MapProblemList problems;
  check_ground(stage, problems);
  if (mode == raid_mode) {
    check_gates(stage, problems);
    ReachabilityCheck(stage).report(problems);
  }
  return problems.finish();
}

}  // namespace tomb
