#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "level/limits.hpp"
#include "level/tiled/document.hpp"
#include "mastaba/sim/level.hpp"

namespace mastaba::tiled {

// Inheritance repeats text and properties, so a small file can ask for a great deal. Copies count here.
struct ContentTallies {
  LevelTally text_bytes{level_limits::text_bytes};
  LevelTally properties{level_limits::properties};
  LevelTally points{level_limits::points};
};

// The class and properties of an element, while it may still inherit more.
class TraitsDraft {
 public:
  TraitsDraft() = default;
  TraitsDraft(const Element& element, ContentTallies& tallies);

  // Takes the class if there is none yet, and each property that is not set yet, whole.
  void inherit(const TraitsDraft& parent, const Element& heir, ContentTallies& tallies);

  bool empty() const { return class_name_.empty() && properties_.empty(); }
  Traits finish() const;

 private:
  std::string class_name_;
  std::map<std::string, std::vector<Property>> properties_;  // by name_key; a class or list has many members
};

// Nothing if the value is out of Fixed's range.
std::optional<Fixed> nearest_fixed(double value);

}  // namespace mastaba::tiled
