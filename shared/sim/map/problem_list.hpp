#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "mastaba/sim/level.hpp"

namespace mastaba {

// Gathers a map's problems into one line for each kind, so the list is short however large the map is.
class ProblemList {
 public:
  // The first problem of a kind is told in full, by what `tell` returns. The others are counted by their
  // `example`, which is a place or a name.
  template <class Tell>
  void add(const std::string& kind, std::string example, Tell tell, bool fatal = false) {
    const auto [known, is_new] = positions_.try_emplace(kind, groups_.size());
    if (is_new) {
      groups_.push_back({.first = {tell(), fatal}});
    } else {
      groups_[known->second].count(std::move(example));
    }
  }

  // The fatal ones come first.
  std::vector<MapProblem> finish() const;

 private:
  static constexpr std::size_t max_examples = 10;

  struct Group {
    MapProblem first;
    std::vector<std::pair<std::string, std::size_t>> examples;
    std::size_t others = 0;

    void count(std::string example);
    std::string summary_of_others() const;
  };

  std::vector<Group> groups_;
  std::map<std::string, std::size_t> positions_;
};

// A designer's name for a message: in quotes, escaped and cut short.
std::string quoted_name(std::string_view name);

}  // namespace mastaba
