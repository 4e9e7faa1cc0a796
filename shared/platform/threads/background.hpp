#pragma once

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>

namespace mastaba {

// Runs jobs in order on its own thread, so that a tick never waits for the disk. Destruction finishes them.
class BackgroundQueue {
 public:
  explicit BackgroundQueue(std::size_t max_waiting_jobs);
  ~BackgroundQueue();

  // False when the queue is full. A job must not throw.
  [[nodiscard]] bool post(std::function<void()> job);
  // Ignores the limit. It is for the few jobs that end something, and so must not be lost.
  void post_anyway(std::function<void()> job);
  // Runs the job among the others, with that pause after each run, until the queue is destroyed. A queue has
  // at most one such job.
  void repeat(std::chrono::milliseconds pause, std::function<void()> job);
  // Returns when the jobs posted so far are done.
  void wait();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace mastaba
