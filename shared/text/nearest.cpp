#include "text/nearest.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "mastaba/sim/level.hpp"

namespace mastaba {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0];
    ++row[0];
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t best =
          std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == to[i - 1] ? 0 : 1)});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> names) {
  constexpr std::size_t max_compared_bytes = 128;
  const std::string wanted = name_key(typed.substr(0, max_compared_bytes));
  // A name that holds all that was typed is nearer than its length suggests: a unit or a table was left out.
  const auto distance = [&](std::string_view name) {
    const std::string known = name_key(name);
    return std::pair(known.find(wanted) == std::string::npos, edit_distance(wanted, known));
  };
  return names.empty() ? std::string_view() : *std::ranges::min_element(names, {}, distance);
}

}  // namespace mastaba
