#pragma once

#include "record/format/bytes.hpp"
#include "recording_generated.h"
#include "schemas/tables.hpp"

namespace mastaba {

// A verified table, in a copy of its own because a chunk may lie at any alignment. Throws InputError.
template <class Table>
class StoredTable {
 public:
  explicit StoredTable(Bytes bytes, std::uint32_t max_depth = 2, std::uint32_t max_tables = 2)
      : copy_(bytes.begin(), bytes.end()) {
    expect_well_formed(verified_table<Table>(copy_, max_depth, max_tables) != nullptr);
  }

  const Table* operator->() const { return flatbuffers::GetRoot<Table>(copy_.data()); }

 private:
  Buffer copy_;
};

}  // namespace mastaba
