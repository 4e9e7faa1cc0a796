#include "platform/block_pool.hpp"

#include <array>
#include <cstddef>
#include <cstdlib>
#include <new>
#include <vector>

namespace mastaba {
namespace {

constexpr std::size_t block_step_bytes = 64;
constexpr std::size_t block_sizes = 21;  // enough for a datagram
#ifdef MASTABA_ADDRESS_SANITIZER
constexpr std::size_t max_kept_bytes = 0;  // reuse would hide a use after free
#else
constexpr std::size_t max_kept_bytes = std::size_t{8} << 20;
#endif

struct alignas(std::max_align_t) Header {
  std::size_t steps = 0;
};

struct KeptBlocks {
  ~KeptBlocks() {
    for (const std::vector<void*>& blocks : by_steps) {
      for (void* block : blocks) std::free(block);
    }
  }

  std::array<std::vector<void*>, block_sizes> by_steps;
  std::size_t bytes = 0;
};

thread_local KeptBlocks kept_blocks;

// Null if none of that size is kept.
void* take_kept(std::size_t steps) {
  if (steps >= block_sizes || kept_blocks.by_steps[steps].empty()) return nullptr;
  std::vector<void*>& blocks = kept_blocks.by_steps[steps];
  void* block = blocks.back();
  blocks.pop_back();
  kept_blocks.bytes -= steps * block_step_bytes;
  if (!blocks.empty()) __builtin_prefetch(blocks.back());
  return block;
}

}  // namespace

void* pool_allocate(std::size_t bytes) {
  const std::size_t steps = (sizeof(Header) + bytes + block_step_bytes - 1) / block_step_bytes;
  void* block = take_kept(steps);
  if (block == nullptr) block = std::malloc(steps * block_step_bytes);
  return block == nullptr ? nullptr : new (block) Header{steps} + 1;
}

void pool_free(void* memory) {
  if (memory == nullptr) return;
  Header* block = static_cast<Header*>(memory) - 1;
  const std::size_t steps = block->steps;
  if (steps >= block_sizes || kept_blocks.bytes >= max_kept_bytes) {
    std::free(block);
    return;
  }
  kept_blocks.by_steps[steps].push_back(block);
  kept_blocks.bytes += steps * block_step_bytes;
}

}  // namespace mastaba
