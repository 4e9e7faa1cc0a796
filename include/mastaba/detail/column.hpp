#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace mastaba {

// Records of one size, by entity index. Pages are made on demand and never move, so a reference to a
// component stays good while other entities are spawned.
class Column {
 public:
  static constexpr std::size_t page_records = 32;

  explicit Column(std::size_t record_size) : record_size_(record_size) {}

  [[gnu::always_inline]] std::byte* at(std::size_t index) {
    return pages_[index / page_records].data() + index % page_records * record_size_;
  }
  [[gnu::always_inline]] const std::byte* at(std::size_t index) const {
    return pages_[index / page_records].data() + index % page_records * record_size_;
  }

  std::size_t record_size() const { return record_size_; }
  // The page that holds the record, or nothing if it has not been made.
  std::span<const std::byte> page_of(std::size_t index) const {
    if (index / page_records >= pages_.size()) return {};
    return pages_[index / page_records];
  }
  std::byte* make_room(std::size_t index) {
    const std::size_t page = index / page_records;
    if (page >= pages_.size()) pages_.resize(page + 1);
    if (pages_[page].empty()) pages_[page].resize(page_records * record_size_);
    return at(index);
  }

 private:
  std::size_t record_size_;
  std::vector<std::vector<std::byte>> pages_;
};

}  // namespace mastaba
