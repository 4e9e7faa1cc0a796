#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "sim/view.hpp"

namespace mastaba {

// One entity at one moment, as it is sent.
struct Record {
  EntityId entity;
  Detail detail = Detail::Rough;
  ArchetypeId archetype{};
  std::uint32_t checksum = 0;
  ComponentMask present = 0;
  ComponentMask disabled = 0;
  std::vector<std::int64_t> words;  // of the components that are present, end to end

  // With many clients in one process, waiting for memory is most of the work on a record.
  void prefetch_words() const {
    for (std::size_t word = 0; word < words.size(); word += 8) __builtin_prefetch(&words[word]);
  }
  // Sets the checksum from all the rest.
  void seal();

  // Ignores the checksums, so that a record can be compared before it is sealed.
  friend bool operator==(const Record& a, const Record& b) {
    return a.entity == b.entity && a.detail == b.detail && a.present == b.present &&
           a.disabled == b.disabled && a.words == b.words;
  }
};

class RecordPool;

// Shares a Record, which must not change once it is shared. Unlike shared_ptr, it counts without atomics
// and hands the record back with its memory, so a steady tick allocates nothing.
class RecordRef {
 public:
  RecordRef() = default;
  RecordRef(const RecordRef& other) : RecordRef(other.node_) {}
  RecordRef(RecordRef&& other) noexcept : node_(std::exchange(other.node_, nullptr)) {}
  RecordRef& operator=(RecordRef other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~RecordRef() {
    if (node_ == nullptr) return;
    --node_->users;
    if (node_->users == 0) node_->free_list->push_back(node_);
  }

  explicit operator bool() const { return node_ != nullptr; }
  const Record& operator*() const { return node_->record; }
  const Record* operator->() const { return &node_->record; }
  // Only for whoever took it from the pool, until it is shared.
  Record& edit() { return node_->record; }

  // Whether both are the very same record.
  friend bool operator==(const RecordRef&, const RecordRef&) = default;

 private:
  friend RecordPool;

  struct Node {
    std::uint32_t users = 0;
    std::vector<Node*>* free_list = nullptr;  // has capacity for this node, so a destructor never allocates
    Record record;
  };

  explicit RecordRef(Node* node) : node_(node) {
    if (node_ != nullptr) ++node_->users;
  }

  Node* node_ = nullptr;
};

// It must outlive the records that it gives out.
class RecordPool {
 public:
  RecordPool() = default;
  RecordPool(const RecordPool&) = delete;
  RecordPool& operator=(const RecordPool&) = delete;

  // The record still holds what its last user left in it.
  RecordRef take(Detail detail);
  // The most that were ever in use at once.
  std::size_t size() const { return nodes_.size(); }

 private:
  std::deque<RecordRef::Node> nodes_;
  std::array<std::vector<RecordRef::Node*>, 2> free_lists_;  // by detail, since exact records are much longer
};

// A queue of snapshots that uses popped ones again, so that their lists of records keep their memory.
template <class Item>
class RecyclingQueue {
 public:
  std::span<Item> items() { return {items_.data(), size_}; }
  std::span<const Item> items() const { return {items_.data(), size_}; }
  std::size_t size() const { return size_; }

  // The item is as it was when it was popped.
  Item& push() {
    if (size_ == items_.size()) items_.emplace_back();
    ++size_;
    return items_[size_ - 1];
  }
  void pop(std::size_t count) {
    std::rotate(items_.data(), items_.data() + count, items_.data() + size_);
    size_ -= count;
  }

 private:
  std::vector<Item> items_;
  std::size_t size_ = 0;
};

}  // namespace mastaba
