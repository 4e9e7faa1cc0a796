#pragma once

#include <vector>

#include "net/snapshot/costs.hpp"

namespace mastaba {

struct WordChange {
  std::uint16_t column = 0;
  std::uint16_t word = 0;
  std::int64_t before = 0;
  std::int64_t after = 0;
};

// How a row differs from one that a client holds. A component that the older row lacks counts as its
// defaults.
struct RowDelta {
  ComponentMask present = 0;  // in the newer row
  ComponentMask added_or_removed = 0;
  ComponentMask switched = 0;     // on or off
  std::vector<WordChange> words;  // of components that are present, by rising column and word

  bool empty() const { return added_or_removed == 0 && switched == 0 && words.empty(); }
};

// The delta must not be empty.
void write_row_delta(BitWriter& bits, const RowDelta& delta, const Codebook& codebook, Detail detail,
                     PlayTick now, CostMeter meter = {});
// Gives the row that the delta makes of `base`, without its hash. If `bits` has failed, it means nothing.
Row read_row_delta(BitReader& bits, const Row& base, const Codebook& codebook, Detail detail, PlayTick now,
                   CostMeter meter = {});

}  // namespace mastaba
