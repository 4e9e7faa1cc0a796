#pragma once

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

  // Whatever their checksums.
  friend bool operator==(const Record& a, const Record& b) {
    return a.entity == b.entity && a.detail == b.detail && a.present == b.present &&
           a.disabled == b.disabled && a.words == b.words;
  }
};

class RecordPool;

// Shares a Record, which no longer changes once it is shared. Unlike shared_ptr, it counts without atomics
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
    if (node_ != nullptr && --node_->users == 0) node_->free_list->push_back(node_);
  }

  explicit operator bool() const { return node_ != nullptr; }
  const Record& operator*() const { return node_->record; }
  const Record* operator->() const { return &node_->record; }
  // For whoever took it from the pool.
  Record& edit() { return node_->record; }

  // Whether both are the very same record.
  friend bool operator==(const RecordRef&, const RecordRef&) = default;

 private:
  friend RecordPool;

  struct Node {
    std::uint32_t users = 0;
    std::vector<Node*>* free_list = nullptr;  // which has room for it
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

  // A record with stale contents.
  RecordRef take(Detail detail);
  // The most that were ever in use at once.
  std::size_t size() const { return nodes_.size(); }

 private:
  std::deque<RecordRef::Node> nodes_;
  std::array<std::vector<RecordRef::Node*>, 2> free_lists_;  // by detail, since exact records are much longer
};

}  // namespace mastaba
