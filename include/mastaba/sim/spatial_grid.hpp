#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "mastaba/sim/geometry.hpp"
#include "mastaba/sim/ids.hpp"

namespace mastaba {

// Finds the boxes in a region, in time that grows with the answer and not with the world. Rules have
// Context::near for this; code outside the rules, such as a bot, can keep a grid of its own.
class SpatialGrid {
 public:
  struct Item {
    EntityId entity;
    Box box;
  };

  // Replaces its contents with copies of these items, and reuses its memory.
  void rebuild(std::span<const Item> items);

  // Calls visit(item) for each one that overlaps or touches the region, in no useful order.
  template <class Visit>
  void visit(const Box& region, Visit visit) const {
    if (items_.empty()) return;
    // An item is filed under its top left corner.
    const int first_column = cell(Axis::X, region.min.x - largest_.x);
    const int last_column = cell(Axis::X, region.max.x);
    const int last_row = cell(Axis::Y, region.max.y);
    for (int row = cell(Axis::Y, region.min.y - largest_.y); row <= last_row; ++row) {
      const std::uint32_t end = starts_[row * columns_ + last_column + 1];
      for (std::uint32_t i = starts_[row * columns_ + first_column]; i < end; ++i) {
        const Box& box = items_[i].box;
        // One test of the sign bits is faster than four unpredictable branches.
        if (((region.max.x.raw() - box.min.x.raw()) | (box.max.x.raw() - region.min.x.raw()) |
             (region.max.y.raw() - box.min.y.raw()) | (box.max.y.raw() - region.min.y.raw())) >= 0) {
          visit(items_[i]);
        }
      }
    }
  }

 private:
  int cell(Axis axis, Fixed coordinate) const {
    const std::int64_t found = (coordinate.raw() - origin_[axis].raw()) >> cell_shift_;
    const int last = (axis == Axis::X ? columns_ : rows_) - 1;
    if (found < 0) return 0;
    return found > last ? last : static_cast<int>(found);
  }

  Vec2 origin_;
  Vec2 largest_;
  int cell_shift_ = 0;
  int columns_ = 1;
  int rows_ = 1;
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace mastaba
