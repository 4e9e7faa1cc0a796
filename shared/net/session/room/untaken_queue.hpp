#pragma once

#include <deque>
#include <vector>

namespace mastaba {

// What a session holds for its user to take. When it is full, the oldest item is dropped.
template <class Item, std::size_t Capacity>
class UntakenQueue {
 public:
  void push(Item item) {
    if (items_.size() == Capacity) items_.pop_front();
    items_.push_back(std::move(item));
  }
  void take(std::vector<Item>& taken) {
    taken.insert(taken.end(), items_.begin(), items_.end());
    items_.clear();
  }

 private:
  std::deque<Item> items_;
};

}  // namespace mastaba
