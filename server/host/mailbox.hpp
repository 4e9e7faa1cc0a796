#pragma once

#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <stdexcept>

#include "server/host/server.hpp"

namespace mastaba {

struct ServerStopping : std::runtime_error {
  ServerStopping() : std::runtime_error("the server is shutting down") {}
};

// Runs other threads' jobs on the server, between two ticks. It holds one job for each thread that waits.
class Mailbox {
 public:
  // Waits for the tick's thread to run `job`, which must be quick. Returns or throws what that does.
  template <class Job>
  auto call(Job job) {
    std::packaged_task<std::invoke_result_t<Job, Server&>(Server&)> task(std::move(job));
    auto result = task.get_future();
    wait_for([&](Server& server) { task(server); });
    return result.get();
  }

  // Only the tick's thread calls this.
  void run_jobs(Server& server);
  // Every call, waiting or later, throws ServerStopping.
  void close();

 private:
  struct Request {
    std::function<void(Server&)> job;
    std::promise<bool> done;
  };

  void wait_for(std::function<void(Server&)> job);
  std::deque<Request> take_all();

  std::mutex mutex_;
  std::deque<Request> requests_;
  std::atomic<bool> has_requests_ = false;
  bool closed_ = false;
};

}  // namespace mastaba
