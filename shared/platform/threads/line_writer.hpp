#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace mastaba {

// Writes lines to a descriptor from a thread of its own, so that nobody waits for whoever reads them. Past
// its limit it drops the oldest lines, and says how many in their place. The process outlives a closed pipe.
class LineWriter {
 public:
  static constexpr std::size_t max_queued_bytes = std::size_t{1} << 20;
  static constexpr std::chrono::milliseconds max_flush_wait{1000};

  // Makes the line that stands for so many lost ones. The writer's thread calls it.
  using DescribeLoss = std::function<std::string(std::uint64_t lines)>;

  // The descriptor must stay open for the life of the process, or until all is written.
  LineWriter(int descriptor, DescribeLoss describe_loss);
  LineWriter(const LineWriter&) = delete;
  LineWriter& operator=(const LineWriter&) = delete;
  // Waits for what is queued, but no longer than max_flush_wait.
  ~LineWriter();

  // The line brings its own line end. Any thread may call it.
  void write(std::string line);

  // Waits as the destructor does, for the writer that was made last. It is for a process that is about to end
  // without running destructors.
  static void flush_latest();

 private:
  struct Queue;
  static std::weak_ptr<Queue> latest_queue;
  std::shared_ptr<Queue> queue_;
};

}  // namespace mastaba
