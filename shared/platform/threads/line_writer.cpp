#include "platform/threads/line_writer.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace mastaba {
namespace {

std::mutex latest_writer_mutex;

// False if the descriptor takes nothing more, as when the pipe is closed or the disk is full.
bool try_write_line(int descriptor, std::string_view line) {
  while (!line.empty()) {
    const ssize_t count = ::write(descriptor, line.data(), line.size());
    if (count >= 0) {
      line.remove_prefix(count);
    } else if (errno == EAGAIN) {  // Whoever shares the descriptor has made it non-blocking.
      pollfd output{.fd = descriptor, .events = POLLOUT};
      ::poll(&output, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

// The thread shares it, since a write that nobody reads may outlast the LineWriter.
struct LineWriter::Queue {
  void write_until_closed(int descriptor, const DescribeLoss& describe_loss) {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return closed || !lines.empty(); });
      if (closed) return;
      const std::string line = take_oldest();
      const std::uint64_t lost = std::exchange(lost_lines, 0);
      writing = true;
      lock.unlock();
      std::uint64_t still_lost = lost + 1;
      if (lost == 0 || try_write_line(descriptor, describe_loss(lost)))
        still_lost = try_write_line(descriptor, line) ? 0 : 1;
      lock.lock();
      lost_lines += still_lost;
      writing = false;
      changed.notify_all();
    }
  }

  std::string take_oldest() {
    std::string line = std::move(lines.front());
    lines.pop_front();
    bytes -= line.size();
    return line;
  }

  // False if the reader has not taken everything in time.
  bool flush() {
    std::unique_lock lock(mutex);
    return changed.wait_for(lock, max_flush_wait, [&] { return lines.empty() && !writing; });
  }

  void close() {
    const std::scoped_lock lock(mutex);
    closed = true;
    changed.notify_all();
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::string> lines;
  std::size_t bytes = 0;
  std::uint64_t lost_lines = 0;
  bool writing = false;
  bool closed = false;
  std::thread thread;
};

std::weak_ptr<LineWriter::Queue> LineWriter::latest_queue;

LineWriter::LineWriter(int descriptor, DescribeLoss describe_loss) : queue_(std::make_shared<Queue>()) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  queue_->thread = std::thread(&Queue::write_until_closed, queue_, descriptor, std::move(describe_loss));
  const std::scoped_lock lock(latest_writer_mutex);
  latest_queue = queue_;
}

LineWriter::~LineWriter() {
  const bool flushed = queue_->flush();
  queue_->close();
  if (flushed) {
    queue_->thread.join();
  } else {
    queue_->thread.detach();
  }
}

void LineWriter::write(std::string line) {
  const std::scoped_lock lock(queue_->mutex);
  while (!queue_->lines.empty() && queue_->bytes + line.size() > max_queued_bytes) {
    queue_->take_oldest();
    ++queue_->lost_lines;
  }
  queue_->bytes += line.size();
  queue_->lines.push_back(std::move(line));
  queue_->changed.notify_all();
}

void LineWriter::flush_latest() {
  const std::scoped_lock lock(latest_writer_mutex);
  if (const std::shared_ptr<Queue> queue = latest_queue.lock()) queue->flush();
}

}  // namespace mastaba
