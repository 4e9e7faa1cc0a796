#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "sim/map/problem_list.hpp"
#include "tomb/bots/bots.hpp"
#include "tomb/bots/footing_check.hpp"
#include "tomb/bots/navigation/route_search.hpp"

namespace tomb {
namespace {

// Plays a raid on the graph alone: it takes whatever is in reach, until nothing is.
class Expedition {
 public:
  explicit Expedition(const Stage& stage) : graph_(stage), missed_(landmarks().of_kind(props::relic)) {
    graph_.allow_work(max_survey_ticks);
    for (const navigation::LandmarkId spawn : landmarks().of_kind(props::spawn)) land_from(spawn);
    for (const navigation::LandmarkId lesson : landmarks().of_kind(props::lesson)) {
      if (taught_by(lesson) == Move::Nothing) continue;
      situation_.untaught[static_cast<std::size_t>(taught_by(lesson))] = true;
      missed_.push_back(lesson);
    }
    std::ranges::sort(missed_);
    gather();
  }

  void report(ProblemList& problems) {
    std::vector<navigation::LandmarkId> lost = missed_;
    std::erase_if(lost,
                  [&](navigation::LandmarkId id) { return landmarks()[id].archetype != &props::relic; });
    const std::vector<navigation::LandmarkId> exits = landmarks().of_kind(props::exit);
    std::ranges::set_difference(exits, within_reach(exits, situation_), std::back_inserter(lost));
    const std::vector<navigation::LandmarkId> behind_doors =
        within_reach(lost, {navigation::Situation::every_relic, situation_.untaught});
    if (gave_up_) {
      problems.add("too large", {},
                   [] { return "the map is too large to check that every relic and exit can be reached"; });
      return;
    }
    for (const navigation::LandmarkId id : lost)
      complain(id, std::ranges::binary_search(behind_doors, id), problems);
  }

 private:
  static constexpr std::int64_t max_survey_ticks = 30'000'000;
  static constexpr std::int64_t max_flooded_places = 10'000'000;
  // A search surveys little more than its way, but one for each of many goals would cost their number
  // squared.
  static constexpr std::size_t max_separate_searches = 64;

  const navigation::Landmarks& landmarks() const { return graph_.landmarks(); }
  Move taught_by(navigation::LandmarkId lesson) const {
    return landmarks().find<props::Lesson>(lesson)->teaches;
  }

  void land_from(navigation::LandmarkId spawn) {
    const Vec2 feet = landmarks()[spawn].extent.feet();
    graph_.sandbox().start_at({.x_px = feet.x.round(), .y_px = feet.y.floor()}, situation_, PlayTick{1});
    const auto end = rehearse(graph_.sandbox(), navigation::Pilot({}, feet.x)).end;
    if (const auto node = end ? graph_.node_at(*end) : std::nullopt) visited_.push_back(*node);
  }

  std::optional<navigation::LandmarkId> reach(std::vector<navigation::LandmarkId> wanted,
                                              const navigation::Situation& situation) {
    using Status = navigation::RouteSearch::Status;
    if (wanted.empty() || gave_up_) return std::nullopt;
    const navigation::Destination destination{.landmarks = std::move(wanted)};
    navigation::RouteSearch search(graph_, visited_, destination, situation);
    const Status status = search.advance(std::numeric_limits<int>::max(), {});
    gave_up_ = status == Status::Searching || graph_.full();
    if (status != Status::Found) return std::nullopt;
    const navigation::Edge last = search.route().back().edge;
    if (situation == situation_) visited_.push_back(last.to);
    return destination.first_among(last.touches);
  }

  // All that a hero can touch from the places that it has been to.
  std::unordered_set<navigation::LandmarkId> flood(const navigation::Situation& situation) {
    std::unordered_set<navigation::LandmarkId> touched;
    std::unordered_set<navigation::NodeId> seen(visited_.begin(), visited_.end());
    std::vector<navigation::NodeId> open = visited_;
    while (!open.empty() && !gave_up_) {
      const std::vector<navigation::Edge>* edges = graph_.edges(open.back(), situation);
      open.pop_back();
      ++flooded_places_;
      gave_up_ = edges == nullptr || graph_.full() || flooded_places_ > max_flooded_places;
      if (gave_up_) break;
      for (const navigation::Edge& edge : *edges) {
        touched.insert(edge.touches.begin(), edge.touches.end());
        const bool is_new = seen.insert(edge.to).second;
        if (is_new) open.push_back(edge.to);
      }
    }
    return touched;
  }

  // By rising id.
  std::vector<navigation::LandmarkId> within_reach(std::vector<navigation::LandmarkId> wanted,
                                                   const navigation::Situation& situation) {
    if (wanted.size() > max_separate_searches) {
      const auto touched = flood(situation);
      std::erase_if(wanted, [&](navigation::LandmarkId id) { return !touched.contains(id); });
    } else {
      std::erase_if(wanted, [&](navigation::LandmarkId id) { return !reach({id}, situation); });
    }
    std::ranges::sort(wanted);
    return wanted;
  }

  std::vector<navigation::LandmarkId> next_finds() {
    if (missed_.size() > max_separate_searches) return within_reach(missed_, situation_);
    const auto nearest = reach(missed_, situation_);
    return nearest ? std::vector{*nearest} : std::vector<navigation::LandmarkId>();
  }

  void gather() {
    for (auto finds = next_finds(); !finds.empty(); finds = next_finds()) {
      std::erase_if(missed_,
                    [&](navigation::LandmarkId id) { return std::ranges::binary_search(finds, id); });
      for (const navigation::LandmarkId id : finds) take(id);
    }
  }

  void take(navigation::LandmarkId id) {
    if (landmarks()[id].archetype == &props::relic) {
      ++situation_.relics;
    } else {
      situation_.untaught[static_cast<std::size_t>(taught_by(id))] = false;
    }
  }

  void complain(navigation::LandmarkId id, bool is_behind_door, ProblemList& problems) const {
    const navigation::Landmark& landmark = landmarks()[id];
    const std::string place = tile_text(graph_.stage(), landmark.extent.feet());
    std::string words = "cannot be reached from any spawn";
    if (is_behind_door) {
      words += fmt::format(": a door on the way needs more relics than the {} that can be gathered first",
                           situation_.relics);
    }
    problems.add(fmt::format("{} {}", landmark.archetype->name, words), place,
                 [&] { return fmt::format("the {} at {} {}", landmark.archetype->name, place, words); });
  }

  navigation::Graph graph_;
  navigation::Situation situation_;
  std::vector<navigation::LandmarkId> missed_;
  std::vector<navigation::NodeId> visited_;
  std::int64_t flooded_places_ = 0;
  bool gave_up_ = false;
};

}  // namespace

std::vector<MapProblem> find_unreachable(const Stage& stage, ModeId mode) {
  ProblemList problems;
  check_footing(stage, problems);
  if (mode == raid_mode) Expedition(stage).report(problems);
  return problems.finish();
}

}  // namespace tomb
