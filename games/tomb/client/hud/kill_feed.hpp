#pragma once

#include <string>
#include <vector>

#include "mastaba/client/presenter.hpp"

namespace tomb::client {

// The last few deaths and finds. In a busy room, those that concern the viewer outlast the rest.
class KillFeed {
 public:
  static constexpr std::size_t max_lines = 4;
  static constexpr double line_seconds = 5;

  struct Line {
    std::string_view icon;
    std::string name;
    std::string_view deed;
    std::string victim;
    bool concerns_viewer;
    double since_seconds;
  };

  void update(const mastaba::Scene& scene);
  void draw(mastaba::Canvas& canvas, const mastaba::Scene& scene) const;
  const std::vector<Line>& lines() const { return lines_; }

 private:
  void add(Line line);

  std::vector<Line> lines_;  // oldest first
};

}  // namespace tomb::client
