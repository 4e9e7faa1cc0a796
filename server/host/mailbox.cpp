#include "server/host/mailbox.hpp"

namespace mastaba {

void Mailbox::wait_for(std::function<void(Server&)> job) {
  std::future<bool> done;
  {
    const std::scoped_lock lock(mutex_);
    if (closed_) throw ServerStopping();
    done = letters_.emplace_back(Letter{std::move(job)}).done.get_future();
    has_letters_ = true;
  }
  if (!done.get()) throw ServerStopping();
}

std::deque<Mailbox::Letter> Mailbox::take_all() {
  const std::scoped_lock lock(mutex_);
  has_letters_ = false;
  return std::exchange(letters_, {});
}

void Mailbox::run_jobs(Server& server) {
  if (!has_letters_) return;
  for (Letter& letter : take_all()) {
    letter.job(server);
    letter.done.set_value(true);
  }
}

void Mailbox::close() {
  {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
  }
  for (Letter& letter : take_all()) letter.done.set_value(false);
}

}  // namespace mastaba
