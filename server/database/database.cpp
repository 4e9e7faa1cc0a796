#include "server/database/database.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/database/statement_log.hpp"

namespace mastaba {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr std::size_t max_writes_in_transaction = 512;
constexpr std::chrono::seconds housekeeping_interval{1};
constexpr std::chrono::seconds first_chore_delay{1};  // so that no chore slows the start
constexpr std::chrono::seconds chore_retry_interval{10};
constexpr std::chrono::minutes warning_interval{1};
constexpr std::array<std::string_view, 5> lane_contents{"the rooms' settings", "bans and mutes",
                                                        "used tokens", "results and profiles",
                                                        "visits, chat and admin actions"};

constexpr std::array spool_files{"unstored-rooms.jsonl", "unstored-sanctions.jsonl", "unstored-tokens.jsonl"};

bool may_pass(const std::exception& error) {
  const auto* known = dynamic_cast<const DatabaseError*>(&error);
  return known != nullptr && known->cause != DatabaseError::Cause::Refused;
}

}  // namespace

Database::Database(std::unique_ptr<DatabaseBackend> backend, Log log,
                   const std::filesystem::path& spool_folder)
    : backend_(std::move(backend)), log_(std::move(log)) {
  for (std::size_t index = 0; index < spool_files.size() && !spool_folder.empty(); ++index) {
    LaneState& lane = lanes_[index];
    for (const std::string& line :
         lane.spool.emplace(spool_folder / spool_files.at(index), log_).read_left_lines()) {
      lane.waiting.push_back(
          {.job = [line](Connection& connection) { run_statements(connection, line); }, .is_spooled = true});
      ++stats_.waiting_writes;
    }
  }
  thread_ = std::thread([this] { work(); });
}

void Database::stop() {
  {
    const std::scoped_lock lock(mutex_);
    if (stopping_) return;
    stopping_ = true;
  }
  has_work_.notify_one();
  thread_.join();
  for (std::size_t index = 0; index < lanes_.size(); ++index) {
    if (!lanes_[index].waiting.empty())
      log_(LogLevel::Error, fmt::format("the database has not taken the latest {}", lane_contents.at(index)));
  }
}

bool Database::write(Lane lane, Job job, std::function<void()> done) {
  const std::scoped_lock lock(mutex_);
  LaneState& state = lanes_[static_cast<std::size_t>(lane)];
  if (state.waiting.size() >= max_writes_in_lane) {
    ++stats_.lost_writes;
    return false;
  }
  if (state.waiting.empty()) {
    state.due_at = SteadyClock::now() + (lane == Lane::Logs ? log_delay : std::chrono::seconds{0});
    has_work_.notify_one();
  }
  state.waiting.push_back({std::move(job), std::move(done)});
  ++stats_.waiting_writes;
  return true;
}

void Database::await_try() {
  const auto call = std::make_shared<Call>();
  std::unique_lock lock(mutex_);
  if (stopping_ || calls_.size() >= max_waiting_reads) return;
  calls_.push_back(call);
  has_work_.notify_one();
  has_progressed_.wait_for(lock, longest_wait_for_try, [&] { return call->has_ended; });
}

void Database::wait_for(Job job) {
  const auto call = std::make_shared<Call>(Call{std::move(job)});
  const auto has_ended = [&] { return call->has_ended; };
  std::unique_lock lock(mutex_);
  if (stopping_) throw DatabaseError(DatabaseError::Cause::Busy, "the database is closing");
  calls_.push_back(call);
  has_work_.notify_one();
  has_progressed_.wait_for(lock, longest_wait_for_turn, has_ended);
  const bool never_began = std::erase(calls_, call) > 0;
  if (never_began) throw DatabaseError(DatabaseError::Cause::Busy, "the database does not answer");
  // A job that has begun uses its caller's variables.
  has_progressed_.wait(lock, has_ended);
  if (call->error) std::rethrow_exception(std::exchange(call->error, nullptr));
}

void Database::post(Job job) {
  const std::scoped_lock lock(mutex_);
  if (calls_.size() >= max_waiting_reads) return;
  calls_.push_back(std::make_shared<Call>(Call{std::move(job)}));
  has_work_.notify_one();
}

void Database::repeat(std::chrono::seconds interval, std::function<bool(Connection&)> job) {
  const std::scoped_lock lock(mutex_);
  chores_.push_back({interval, std::move(job), SteadyClock::now() + first_chore_delay});
}

void Database::purge() {
  post([this](Connection& /*unused*/) { backend_->purge(); });
}

bool Database::is_healthy() const {
  return is_durable() &&
         std::ranges::none_of(lanes_, [](const LaneState& lane) { return lane.has_failed.load(); });
}

Database::Moment Database::next_due_at() const {
  Moment due_at = SteadyClock::now() + housekeeping_interval;
  for (const LaneState& lane : lanes_) {
    if (!lane.waiting.empty()) due_at = std::min(due_at, lane.due_at);
  }
  for (const Chore& chore : chores_) due_at = std::min(due_at, chore.due_at);
  return due_at;
}

void Database::work() {
  std::unique_lock lock(mutex_);
  for (bool is_last_round = false; !is_last_round;) {
    is_last_round = stopping_;
    const std::size_t calls = calls_.size();
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
      if (is_last_round || calls > 0 || SteadyClock::now() >= lanes_[index].due_at) run_lane(lock, index);
    }
    run_calls(lock, calls);
    if (!is_last_round) run_chores(lock);
    lock.unlock();
    const bool has_more_to_maintain = backend_->maintain();
    lock.lock();
    if (!has_more_to_maintain && calls_.empty() && !stopping_) has_work_.wait_until(lock, next_due_at());
  }
}

void Database::transact(const Job& job) {
  try {
    run_in_transaction(backend_->connection(), job);
  } catch (const DatabaseError& error) {
    if (error.cause != DatabaseError::Cause::Disk) throw;
    backend_->make_space();
    run_in_transaction(backend_->connection(), job);
  }
}

void Database::run_lane(std::unique_lock<std::mutex>& lock, std::size_t index) {
  LaneState& lane = lanes_[index];
  for (std::size_t left = lane.waiting.size(); left > 0;) {
    // A deque's items stay where they are while others add to its end.
    std::vector<Write*> batch;
    for (std::size_t i = 0; i < std::min(left, max_writes_in_transaction); ++i)
      batch.push_back(&lane.waiting[i]);
    lock.unlock();
    Write* running = nullptr;
    try {
      transact([&](Connection& connection) {
        for (Write* write : batch) {
          running = write;
          if (write->job) write->job(connection);
        }
        running = nullptr;
      });
    } catch (const std::exception& error) {
      ++stats_.errors;
      if (running != nullptr && !may_pass(error)) {
        log_(LogLevel::Error,
             fmt::format("a change of {} is lost: {}", lane_contents.at(index), error.what()));
        ++stats_.lost_writes;
        running->job = nullptr;
        lock.lock();
        continue;
      }
      if (!lane.has_failed) {
        log_(LogLevel::Warning, fmt::format("{} are kept, and stored as soon as the database takes them: {}",
                                            lane_contents.at(index), error.what()));
      }
      lock.lock();
      spool_lane(lock, lane);
      lane.has_failed = true;
      lane.due_at = SteadyClock::now() + retry_interval;
      return;
    }
    if (lane.has_failed) log_(LogLevel::Info, fmt::format("{} are stored again", lane_contents.at(index)));
    lane.has_failed = false;
    for (Write* write : batch) {
      if (write->done) write->done();
      if (write->is_spooled) lane.spool->note_stored(is_durable());
      *write = {};  // It may hold much, and the tick may be waiting for the lock.
    }
    lock.lock();
    lane.waiting.erase(lane.waiting.begin(), lane.waiting.begin() + std::ssize(batch));
    stats_.waiting_writes -= batch.size();
    left -= batch.size();
  }
}

void Database::spool_lane(std::unique_lock<std::mutex>& lock, LaneState& lane) {
  std::vector<Write*> fresh;
  for (auto write = lane.waiting.rbegin(); lane.spool && write != lane.waiting.rend() && !write->is_spooled;
       ++write) {
    if (write->job && !write->done) fresh.push_back(&*write);
  }
  if (fresh.empty()) return;
  lock.unlock();
  std::ranges::reverse(fresh);
  for (Write* write : fresh) {
    lane.spool->append(statements_of(write->job, dialect_));
    write->is_spooled = true;
  }
  lane.spool->sync();
  lock.lock();
}

void Database::run_calls(std::unique_lock<std::mutex>& lock, std::size_t count) {
  for (; count > 0 && !calls_.empty(); --count) {
    const std::shared_ptr<Call> call = std::move(calls_.front());
    calls_.pop_front();
    lock.unlock();
    std::exception_ptr failure;
    try {
      if (call->job) transact(call->job);
    } catch (const DatabaseError& error) {
      note_error(error.what());
      failure = std::current_exception();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    call->error = std::move(failure);
    call->has_ended = true;
    has_progressed_.notify_all();
  }
}

void Database::run_chores(std::unique_lock<std::mutex>& lock) {
  // Others may add to the list meanwhile, which would spoil an iterator.
  for (std::size_t index = 0; index < chores_.size(); ++index) {  // NOLINT(modernize-loop-convert)
    Chore& chore = chores_[index];
    if (SteadyClock::now() < chore.due_at) continue;
    lock.unlock();
    std::chrono::seconds pause = chore_retry_interval;
    try {
      bool has_more = false;
      transact([&](Connection& connection) { has_more = chore.job(connection); });
      pause = has_more ? std::chrono::seconds{0} : chore.interval;
    } catch (const std::exception& error) {
      note_error(error.what());
    }
    lock.lock();
    chore.due_at = SteadyClock::now() + pause;
  }
}

void Database::note_error(std::string_view what) {
  ++stats_.errors;
  const Moment now = SteadyClock::now();
  if (warned_at_ != Moment{} && now - warned_at_ < warning_interval) return;
  warned_at_ = now;
  log_(LogLevel::Warning, fmt::format("the database has failed: {}", what));
}

}  // namespace mastaba
