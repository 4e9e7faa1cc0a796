#include "sim/map/problem_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mastaba/sim/bounded.hpp"

namespace mastaba {

void ProblemList::Group::count(std::string example) {
  ++others;
  const auto known = std::ranges::find(examples, example, &std::pair<std::string, std::size_t>::first);
  if (known != examples.end()) {
    ++known->second;
  } else if (examples.size() < max_examples) {
    examples.emplace_back(std::move(example), 1);
  }
}

std::string ProblemList::Group::summary_of_others() const {
  std::vector<std::string> parts;
  std::size_t unnamed = others;
  for (const auto& [example, times] : examples) {
    parts.push_back(times > 1 ? fmt::format("{} ({} times)", example, times) : example);
    unnamed -= times;
  }
  if (unnamed > 0) parts.push_back(fmt::format("and {} more", unnamed));
  return fmt::format(". There are {} like this; also {}", others + 1, fmt::join(parts, ", "));
}

std::vector<MapProblem> ProblemList::finish() const {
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
