#include "platform/block_pool.hpp"

#include <malloc.h>

#include <array>
#include <cstdlib>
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

}  // namespace

void* pool_allocate(std::size_t bytes) {
  if (bytes == 0 || bytes > (block_sizes - 1) * block_step_bytes) return std::malloc(bytes);
  const std::size_t steps = (bytes + block_step_bytes - 1) / block_step_bytes;
  std::vector<void*>& blocks = kept_blocks.by_steps[steps];
  if (blocks.empty()) return std::malloc(steps * block_step_bytes);
  void* block = blocks.back();
  blocks.pop_back();
  kept_blocks.bytes -= steps * block_step_bytes;
  return block;
}

void pool_free(void* block) {
  const std::size_t steps = ::malloc_usable_size(block) / block_step_bytes;
  if (steps == 0 || steps >= block_sizes || kept_blocks.bytes >= max_kept_bytes) {
    std::free(block);
    return;
  }
  kept_blocks.by_steps[steps].push_back(block);
  kept_blocks.bytes += steps * block_step_bytes;
}

}  // namespace mastaba
