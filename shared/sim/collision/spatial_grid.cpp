#include "mastaba/sim/spatial_grid.hpp"

#include <algorithm>
#include <numeric>

namespace mastaba {

void SpatialGrid::rebuild(std::span<const Item> items) {
  items_.resize(items.size());
  if (items.empty()) return;

  origin_ = items.front().box.min;
  largest_ = {};
  Vec2 furthest = origin_;
  for (const Item& item : items) {
    for (const Axis axis : {Axis::X, Axis::Y}) {
      origin_[axis] = std::min(origin_[axis], item.box.min[axis]);
      furthest[axis] = std::max(furthest[axis], item.box.min[axis]);
      largest_[axis] = std::max(largest_[axis], item.box.size()[axis]);
    }
  }

  // Cells start at 64 px, and grow until there are only a few for each item. A few items get more, so that
  // most searches far from them find empty cells.
  const auto cells_along = [&](Axis axis) {
    return ((furthest[axis].raw() - origin_[axis].raw()) >> cell_shift_) + 1;
  };
  cell_shift_ = Fixed::fraction_bits + 6;
  while (cells_along(Axis::X) * cells_along(Axis::Y) >
         std::max(2 * std::ssize(items), std::min<std::ptrdiff_t>(16 * std::ssize(items), 1024)))
    ++cell_shift_;
  columns_ = static_cast<int>(cells_along(Axis::X));
  rows_ = static_cast<int>(cells_along(Axis::Y));

  const auto cell_of = [&](const Item& item) {
    return cell(Axis::Y, item.box.min.y) * columns_ + cell(Axis::X, item.box.min.x);
  };
  starts_.assign(static_cast<std::size_t>(columns_) * rows_ + 1, 0);
  for (const Item& item : items) ++starts_[cell_of(item)];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  // This is a counting sort: each entry holds its cell's end, and falls to its start as the cell fills.
  for (const Item& item : items) {
    std::uint32_t& start = starts_[cell_of(item)];
    --start;
    items_[start] = item;
  }
}

}  // namespace mastaba
