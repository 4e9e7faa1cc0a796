#pragma once

#include "tomb/client/figures/figure.hpp"

namespace tomb::client {

// Names and health above the heroes. Names that meet are stacked. In a crowd, where a stack would not tell
// who is who, the nearest are named where there is room.
class NameTags {
 public:
  static constexpr std::size_t max_names = 16;

  struct Tag {
    EntityId hero;
    Rect area;
    int row = 0;  // in its stack
    double opacity = 0;
  };

  void draw(Canvas& canvas, const Scene& scene, std::span<const Figure> figures);
  const std::vector<Tag>& shown() const { return tags_; }

 private:
  Tag last_tag_of(EntityId hero) const;
  std::vector<const Figure*> nearest_first(const Scene& scene, std::span<const Figure> figures) const;

  std::vector<Tag> tags_;
  double last_seconds_ = -long_ago_seconds;
};

}  // namespace tomb::client
