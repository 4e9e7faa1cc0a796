#include "mastaba/sim/map_problems.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/map/quoted_name.hpp"

namespace mastaba {

std::string tile_text(const Stage& stage, Vec2 position) {
  const Terrain& terrain = stage.terrain();
  return fmt::format("tile ({}, {})", terrain.cell(Axis::X, position.x) + stage.level().origin_column,
                     terrain.last_cell(Axis::Y, position.y) + stage.level().origin_row);
}

void MapProblemList::add(const std::string& kind, std::string example, MapProblem problem) {
  constexpr std::size_t max_examples = 10;
  const auto [position, is_new] = group_of_kind_.try_emplace(kind, groups_.size());
  if (is_new) {
    groups_.push_back({.first = std::move(problem)});
    return;
  }
  Group& group = groups_[position->second];
  ++group.others;
  const auto known = std::ranges::find(group.examples, example, &std::pair<std::string, std::size_t>::first);
  if (known != group.examples.end()) {
    ++known->second;
  } else if (group.examples.size() < max_examples) {
    group.examples.emplace_back(std::move(example), 1);
  }
}

std::string MapProblemList::Group::summary_of_others() const {
  std::vector<std::string> parts;
  std::size_t unnamed = others;
  for (const auto& [example, times] : examples) {
    parts.push_back(times > 1 ? fmt::format("{} ({} times)", example, times) : example);
    unnamed -= times;
  }
  if (unnamed > 0) parts.push_back(fmt::format("and {} more", unnamed));
  return fmt::format(". There are {} like this; also {}", others + 1, fmt::join(parts, ", "));
}

std::vector<MapProblem> MapProblemList::finish() const {
  std::vector<MapProblem> problems;
  for (const Group& group : groups_) {
    problems.push_back(group.first);
    if (group.others > 0) problems.back().text += group.summary_of_others();
  }
  std::ranges::stable_partition(problems, &MapProblem::fatal);
  return problems;
}

std::string quoted_name(std::string_view name) {
  constexpr std::size_t most_bytes = 60;
  return fmt::format("{:?}{}", utf8_prefix(name, most_bytes), name.size() > most_bytes ? "..." : "");
}

}  // namespace mastaba
