#include "platform/threads/background.hpp"

#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <asio/thread_pool.hpp>
#include <atomic>
#include <future>

namespace mastaba {

struct BackgroundQueue::State {
  explicit State(std::size_t limit) : max_waiting(limit) {}

  void repeat_after(std::chrono::milliseconds pause) {
    timer.expires_after(pause);
    timer.async_wait([this, pause](const asio::error_code& /*error*/) {
      if (!repeated_job) return;
      repeated_job();
      repeat_after(pause);
    });
  }

  std::size_t max_waiting;
  std::atomic<std::size_t> waiting = 0;
  asio::thread_pool thread{1};
  // Only the queue's thread uses these two.
  asio::steady_timer timer{thread};
  std::function<void()> repeated_job;
};

BackgroundQueue::BackgroundQueue(std::size_t max_waiting_jobs)
    : state_(std::make_unique<State>(max_waiting_jobs)) {}

BackgroundQueue::~BackgroundQueue() {
  post_anyway([state = state_.get()] {
    state->repeated_job = nullptr;
    state->timer.cancel();
  });
  state_->thread.join();
}

bool BackgroundQueue::post(std::function<void()> job) {
  if (state_->waiting >= state_->max_waiting) return false;
  post_anyway(std::move(job));
  return true;
}

void BackgroundQueue::post_anyway(std::function<void()> job) {
  ++state_->waiting;
  asio::post(state_->thread, [state = state_.get(), run = std::move(job)] {
    run();
    --state->waiting;
  });
}

void BackgroundQueue::repeat(std::chrono::milliseconds pause, std::function<void()> job) {
  post_anyway([state = state_.get(), pause, repeated = std::move(job)] {
    state->repeated_job = repeated;
    state->repeat_after(pause);
  });
}

void BackgroundQueue::wait() {
  const auto done = std::make_shared<std::promise<void>>();
  post_anyway([done] { done->set_value(); });
  done->get_future().wait();
}

}  // namespace mastaba
