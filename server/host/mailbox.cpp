#include "server/host/mailbox.hpp"

namespace mastaba {

void Mailbox::wait_for(std::function<void(Server&)> job) {
  std::future<bool> done;
  {
    const std::scoped_lock lock(mutex_);
    if (closed_) throw ServerStopping();
    done = requests_.emplace_back(Request{std::move(job)}).done.get_future();
    has_requests_ = true;
  }
  if (!done.get()) throw ServerStopping();
}

std::deque<Mailbox::Request> Mailbox::take_all() {
  const std::scoped_lock lock(mutex_);
  has_requests_ = false;
  return std::exchange(requests_, {});
}

void Mailbox::run_jobs(Server& server) {
  if (!has_requests_) return;
  for (Request& request : take_all()) {
    request.job(server);
    request.done.set_value(true);
  }
}

void Mailbox::close() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  for (Request& request : take_all()) request.done.set_value(false);
}

}  // namespace mastaba
