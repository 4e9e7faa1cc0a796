#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "mastaba/detail/column.hpp"

// A server sleeps between ticks, and on a shared machine it wakes to cold caches. A load that waits for
// memory then costs about forty times as much as one of many that were asked for together. These are hints,
// and change no result.

namespace mastaba {

inline void prefetch_bytes(const void* first, std::size_t size) {
  constexpr std::size_t line_bytes = 64;
  if (size == 0) return;
  const auto* bytes = static_cast<const char*>(first);
  for (std::size_t offset = 0; offset < size; offset += line_bytes) __builtin_prefetch(bytes + offset);
  __builtin_prefetch(bytes + size - 1);
  asm volatile("");  // Without this, g++ drops a call whose only effect is to prefetch.
}

void prefetch(const auto& object) { prefetch_bytes(&object, sizeof object); }

// Past the first few pages, the processor sees the pattern by itself.
void prefetch_items(const auto& contiguous) {
  constexpr std::size_t max_bytes = 8192;
  prefetch_bytes(std::data(contiguous),
                 std::min(std::size(contiguous) * sizeof *std::data(contiguous), max_bytes));
}

// For a walk over all entities: the page of each column that holds this index. A column of large records is
// left out, since a walk reads little of each, or reads on through it.
inline void prefetch_pages(std::span<const Column> columns, std::size_t index) {
  constexpr std::size_t max_page_bytes = 128 * Column::page_records;
  for (const Column& column : columns) {
    const std::span<const std::byte> page = column.page_of(index);
    if (page.size() <= max_page_bytes) prefetch_items(page);
  }
}

}  // namespace mastaba
