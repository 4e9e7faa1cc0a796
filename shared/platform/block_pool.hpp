#pragma once

#include <cstddef>

// These work like malloc and free, for code that takes and gives back thousands of small blocks in each tick.
// Each thread keeps up to 8 MiB of them for reuse. Blocks may pass between threads.

namespace mastaba {

void* pool_allocate(std::size_t bytes);
void pool_free(void* memory);

}  // namespace mastaba
