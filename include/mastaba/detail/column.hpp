#pragma once

#include <cstddef>
#include <vector>

namespace mastaba {

// Records of one size, by entity index. Pages are made on demand and never move, so a reference to a
// component stays good while other entities are spawned.
class Column {
 public:
  explicit Column(std::size_t record_size) : record_size_(record_size) {}

  std::byte* at(std::size_t index) {
    return pages_[index / page_records].data() + index % page_records * record_size_;
  }
  const std::byte* at(std::size_t index) const {
    return pages_[index / page_records].data() + index % page_records * record_size_;
  }

  std::byte* make_room(std::size_t index) {
    const std::size_t page = index / page_records;
    if (page >= pages_.size()) pages_.resize(page + 1);
    if (pages_[page].empty()) pages_[page].resize(page_records * record_size_);
    return at(index);
  }

 private:
  static constexpr std::size_t page_records = 32;

  std::size_t record_size_;
  std::vector<std::vector<std::byte>> pages_;
};

}  // namespace mastaba
