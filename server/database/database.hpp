#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

#include "platform/log.hpp"
#include "server/database/connection.hpp"
#include "server/database/spool.hpp"

namespace mastaba {

// Runs every job on a database from one thread of its own, so that no tick waits for it. Any thread may use
// it.
class Database {
 public:
  using Job = std::function<void(Connection&)>;

  // A lane's writes keep their order. One that fails holds up only its own lane.
  enum class Lane : std::uint8_t { Rooms, Sanctions, Tokens, Matches, Logs };

  static constexpr std::size_t max_writes_in_lane = 200'000;
  static constexpr std::size_t max_waiting_reads = 256;
  static constexpr std::chrono::milliseconds retry_interval{250};
  // Logs wait this long, so that many lines share a commit.
  static constexpr std::chrono::seconds log_delay{1};
  static constexpr std::chrono::seconds longest_wait_for_try{1};
  static constexpr std::chrono::seconds longest_wait_for_turn{10};

  struct Stats {
    std::atomic<std::uint64_t> errors = 0;
    std::atomic<std::uint64_t> waiting_writes = 0;
    std::atomic<std::uint64_t> lost_writes = 0;
  };

  // The log is called from other threads. Once the database has failed to take them, the writes of the first
  // three lanes that have no `done` wait in `spool_folder` for the next start. They must be right even if
  // each of their queries comes back empty.
  Database(std::unique_ptr<DatabaseBackend> backend, Log log, const std::filesystem::path& spool_folder = {});
  ~Database() { stop(); }

  // Queues the job and returns. It runs in a transaction, again and again until that is committed, and then
  // `done` is called. A job that is itself at fault is logged and left out. False if the lane is full.
  bool write(Lane lane, Job job, std::function<void()> done = {});
  // Waits until the writes so far are stored or a try has failed, but no more than longest_wait_for_try.
  void await_try();
  // Whether the lane's last try has failed.
  bool is_behind(Lane lane) const { return lanes_[static_cast<std::size_t>(lane)].has_failed; }

  // Runs the job in a transaction after the writes so far have been tried, and returns or throws what it
  // does. Throws DatabaseError, also if its turn does not come.
  template <class Function>
  auto call(const Function& job) {
    using Result = std::invoke_result_t<Function, Connection&>;
    if constexpr (std::is_void_v<Result>) {
      wait_for(job);
    } else {
      std::optional<Result> result;
      wait_for([&](Connection& connection) { result.emplace(job(connection)); });
      return std::move(result.value());
    }
  }
  // The same without waiting. If the job fails, or too many wait, it is just dropped.
  void post(Job job);

  // Runs the job in a transaction every `interval`, and again at once while it returns true.
  void repeat(std::chrono::seconds interval, std::function<bool(Connection&)> job);
  // What has been deleted leaves the files, as soon as no copy of the folder that is under way needs them.
  void purge();
  // Tries the writes a last time, and logs what is lost. No job runs after it.
  void stop();

  // Whether other servers use it too.
  bool is_shared() const { return dialect_.is_shared; }
  bool is_durable() const { return backend_->is_durable(); }
  // False while writes fail or would not outlast the process.
  bool is_healthy() const;
  std::uint64_t bytes() const { return backend_->bytes(); }
  std::filesystem::path write_backup() { return backend_->write_backup(); }
  const Stats& stats() const { return stats_; }

 private:
  using Moment = std::chrono::steady_clock::time_point;

  struct Write {
    Job job;
    std::function<void()> done;
    bool is_spooled = false;
  };
  struct LaneState {
    std::deque<Write> waiting;  // a write stays here until it is committed
    Moment due_at;
    std::atomic<bool> has_failed = false;
    std::optional<Spool> spool;
  };
  struct Call {
    Job job;
    bool has_ended = false;
    std::exception_ptr error;
  };
  struct Chore {
    std::chrono::seconds interval;
    std::function<bool(Connection&)> job;
    Moment due_at;
  };

  void wait_for(Job job);
  void work();
  // These take the lock while it is held, and let go of it while they use the database.
  void run_lane(std::unique_lock<std::mutex>& lock, std::size_t index);
  void spool_lane(std::unique_lock<std::mutex>& lock, LaneState& lane);
  void run_calls(std::unique_lock<std::mutex>& lock, std::size_t count);
  void run_chores(std::unique_lock<std::mutex>& lock);
  void transact(const Job& job);
  void note_error(std::string_view what);
  Moment next_due_at() const;

  const std::unique_ptr<DatabaseBackend> backend_;
  const Connection::Dialect dialect_ = backend_->connection().dialect();
  const Log log_;
  Stats stats_;
  mutable std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_progressed_;
  std::array<LaneState, 5> lanes_;
  std::deque<std::shared_ptr<Call>> calls_;
  std::deque<Chore> chores_;
  Moment warned_at_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace mastaba
