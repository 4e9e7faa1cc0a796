#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "net/snapshot/codebook.hpp"

namespace mastaba {

// What snapshots' bytes were spent on. One thread counts, and once it has set the names, any other may read.
class SnapshotCosts {
 public:
  struct Row {
    std::string archetype;
    std::string component;
    double bytes = 0;

    friend bool operator==(const Row&, const Row&) = default;
  };

  // Each snapshot that is counted stands for `weight` snapshots.
  explicit SnapshotCosts(std::uint64_t weight = 1) : weight_(weight) {}

  // Call before the deltas of a game's codebook. If its names are not the last game's, the counts start anew.
  void set_names(const GameDescription& game);
  // Call for what a snapshot spends on each component, and then once with the size of its whole message.
  void add(ArchetypeId archetype, std::size_t column, std::size_t bits);
  void add_message(std::size_t bytes);

  // The components that have cost anything, in the game's order.
  std::vector<Row> rows() const;
  // All the rest: headers, cosmetic events, and the bits that say which entity is meant.
  double other_bytes() const { return static_cast<double>(other_bits_) / 8; }

 private:
  std::uint64_t weight_;
  std::vector<std::string> archetypes_;
  std::vector<std::string> components_;
  std::vector<std::atomic<std::uint64_t>> bits_;  // by archetype, then by component
  std::atomic<std::uint64_t> other_bits_ = 0;
  std::size_t message_component_bits_ = 0;  // of the deltas since the last message
};

// Charges the stretches of one entity's delta to its components. Without costs, it does nothing.
struct CostMeter {
  void start(std::size_t position_bits) { start_bits = position_bits; }
  // The next stretch starts where this one ends.
  void charge(std::size_t column, std::size_t position_bits) {
    if (costs != nullptr) costs->add(archetype, column, position_bits - start_bits);
    start_bits = position_bits;
  }

  SnapshotCosts* costs = nullptr;
  ArchetypeId archetype{};
  std::size_t start_bits = 0;
};

}  // namespace mastaba
