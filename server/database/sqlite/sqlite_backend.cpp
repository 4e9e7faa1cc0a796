#include "server/database/sqlite/sqlite_backend.hpp"

#include <fmt/core.h>

#include "server/database/migrations.hpp"
#include "server/database/sqlite/generations.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::chrono::milliseconds lock_timeout_at_start{5000};
constexpr std::chrono::milliseconds lock_timeout{20};
// What has expired stays in the files no longer than this.
constexpr std::chrono::hours max_generation_age{24};
constexpr std::chrono::minutes pause_after_failed_copy{1};
constexpr int pages_in_copy_step = 512;
constexpr int copy_steps_between_syncs = 8;

std::string_view advice_for(DatabaseError::Cause cause) {
  if (cause == DatabaseError::Cause::Busy) return "close the program that has it open";
  if (cause == DatabaseError::Cause::Disk) return "check the free space, and the owner of its folder";
  return "restore a backup, or move its folder away to begin without bans, room settings, profiles and "
         "results";
}

}  // namespace

SqliteBackend::SqliteBackend(std::filesystem::path folder, const DiskReserve& reserve, Log log,
                             SqliteOptions options)
    : folder_(std::move(folder)), reserve_(reserve), log_(std::move(log)), options_(options) {
  generation_ = find_generation(folder_);
  if (generation_ == 0) {
    // A file gets its name only when it is whole, and a server starts on a full disk too.
    connection_ = std::make_unique<SqliteConnection>("");
    migrate(*connection_);
    for (bool is_copying = true; is_copying;) is_copying = SqliteBackend::maintain();
    return;
  }
  try {
    open_at_start();
  } catch (const DatabaseError& error) {
    throw InputError(fmt::format("cannot use the database {:?}: {}; {}",
                                 generation_file(folder_, generation_).string(), error.what(),
                                 advice_for(error.cause)));
  }
}

SqliteBackend::~SqliteBackend() {
  abandon_next_generation();
  if (!is_durable_) return;
  // The empty log stays, so that a copy over an older copy replaces that one's log too.
  checkpoint_in_place("PRAGMA wal_checkpoint(TRUNCATE)");
  remove_generations_before(folder_, generation_);
}

void SqliteBackend::open_at_start() {
  std::error_code unknown;
  if (std::filesystem::file_size(generation_file(folder_, generation_), unknown) == 0)
    throw DatabaseError(DatabaseError::Cause::Damaged, "it is empty");
  try {
    open(generation_);
  } catch (const DatabaseError& error) {
    if (error.cause != DatabaseError::Cause::Disk) throw;
    reserve_.release();
    open(generation_);
  }
}

void SqliteBackend::open(std::uint64_t generation) {
  auto opened = std::make_unique<SqliteConnection>(generation_file(folder_, generation));
  opened->set_lock_timeout(lock_timeout_at_start);
  opened->run("PRAGMA journal_mode = WAL");
  opened->run("PRAGMA synchronous = FULL");
  opened->run("PRAGMA secure_delete = ON");
  opened->run("PRAGMA temp_store = MEMORY");
  migrate(*opened);
  opened->set_lock_timeout(lock_timeout);
  connection_ = std::move(opened);
  generation_ = generation;
  is_durable_ = true;
  opened_at_ = std::chrono::steady_clock::now();
  keeps_former_generation_ = true;
}

bool SqliteBackend::needs_next_generation(Moment now) {
  const std::filesystem::path file = generation_file(folder_, generation_);
  std::error_code file_error;
  std::error_code log_error;
  const std::uint64_t file_bytes = std::filesystem::file_size(file, file_error);
  const std::uint64_t log_bytes = std::filesystem::file_size(log_of_database(file), log_error);
  if (is_durable_ && (file_error || log_error || connection_->has_moved())) {
    log_(LogLevel::Warning,
         fmt::format("the database {:?} has been removed or replaced, and is written anew", file.string()));
    is_durable_ = false;
    next_try_at_ = {};
  }
  if (!is_durable_) return true;
  bytes_ = file_bytes + log_bytes;
  if (keeps_former_generation_ && now - opened_at_ >= options_.former_generation_kept) {
    remove_generations_before(folder_, generation_);
    keeps_former_generation_ = false;
  }
  const bool is_log_long = log_bytes >= std::max(options_.max_log_bytes, file_bytes / 8);
  const bool is_old = log_bytes > 0 && now - opened_at_ >= max_generation_age;
  return is_old || ((is_purge_due_ || is_log_long) && !keeps_former_generation_);
}

bool SqliteBackend::maintain() {
  const Moment now = std::chrono::steady_clock::now();
  if (!next_) {
    if (now < next_look_at_) return false;
    next_look_at_ = now + std::chrono::milliseconds{500};
    const bool is_due = needs_next_generation(now) && now >= next_try_at_;
    if (!is_due) {
      reserve_.fill();
      return false;
    }
  }
  try {
    advance_next_generation();
  } catch (const std::exception& error) {
    abandon_next_generation();
    if (!has_warned_) {
      log_(LogLevel::Warning, fmt::format("{}, since it cannot be written into {:?}: {}",
                                          is_durable_ ? "the database is tidied in place"
                                                      : "the database is kept only in memory",
                                          folder_.string(), error.what()));
    }
    has_warned_ = true;
    if (!is_durable_) return false;
    checkpoint_in_place("PRAGMA wal_checkpoint(TRUNCATE)");
    remove_generations_before(folder_, generation_);
    next_try_at_ = now + pause_after_failed_copy;
  }
  return next_.has_value();
}

void SqliteBackend::advance_next_generation() {
  if (!next_) {
    if (!is_durable_) reserve_.release();
    next_.emplace(NextGeneration{folder_ / "next.tmp"});
    make_empty_private_file(next_->file);
    next_->handle = reopen_append_file(next_->file);
    next_->copy.emplace(*connection_, next_->file);
  }
  const bool is_whole = next_->copy->advance(pages_in_copy_step);
  ++next_->steps;
  if (is_whole || next_->steps % copy_steps_between_syncs == 0) next_->handle->sync();
  if (!is_whole) return;

  const std::filesystem::path copy = next_->file;
  const std::uint64_t generation = generation_ + 1;
  // Until it is open, a failure must remove the copy, or the next start would take it for the newest.
  next_.emplace(NextGeneration{generation_file(folder_, generation)});
  remove_database_files(next_->file);
  std::filesystem::rename(copy, next_->file);
  reopen_append_file(next_->file)->sync();
  const bool was_lost = has_warned_ && !is_durable_;
  open(generation);
  next_.reset();
  if (was_lost) log_(LogLevel::Info, "the database is on the disk again");
  is_purge_due_ = false;
  has_warned_ = false;
  next_look_at_ = {};
}

void SqliteBackend::abandon_next_generation() {
  if (!next_) return;
  const std::filesystem::path file = next_->file;
  next_.reset();
  remove_database_files(file);
}

void SqliteBackend::checkpoint_in_place(std::string_view statement) {
  try {
    connection_->run(statement);
  } catch (const DatabaseError&) {
    // The log still holds every commit.
    return;
  }
}

// After a restart of the log, commits take the space that it has already.
void SqliteBackend::make_space() {
  abandon_next_generation();
  if (!is_durable_) return;
  remove_generations_before(folder_, generation_);
  reserve_.release();
  checkpoint_in_place("PRAGMA wal_checkpoint(RESTART)");
}

void SqliteBackend::purge() {
  is_purge_due_ = true;
  next_look_at_ = {};
  next_try_at_ = {};
}

std::filesystem::path SqliteBackend::write_backup() {
  if (!is_durable_) throw DatabaseError(DatabaseError::Cause::Disk, "the database is not on the disk");
  const std::unique_lock lock(backup_mutex_, std::try_to_lock);
  if (!lock) throw DatabaseError(DatabaseError::Cause::Busy, "another backup is being written");
  ++backups_;
  std::filesystem::path backup = folder_ / fmt::format("backup-{}.tmp", backups_);
  try {
    make_empty_private_file(backup);
    SqliteConnection source(generation_file(folder_, generation_));
    source.set_lock_timeout(lock_timeout_at_start);
    source.run("PRAGMA synchronous = OFF");
    source.run("VACUUM INTO $1", {std::filesystem::absolute(backup).string()});
  } catch (const DatabaseError&) {
    remove_database_files(backup);
    throw;
  }
  return backup;
}

}  // namespace mastaba
