#pragma once

#include <atomic>
#include <mutex>

#include "platform/files.hpp"
#include "platform/log.hpp"
#include "server/database/sqlite/sqlite_connection.hpp"
#include "server/storage/disk_reserve.hpp"

namespace mastaba {

struct SqliteOptions {
  // The log may grow to this, or to an eighth of the database if that is more.
  std::uint64_t max_log_bytes = std::uint64_t{16} << 20;
  std::chrono::seconds former_generation_kept{600};  // for a copy of the folder that is under way
};

// SQLite in a folder that can be copied at any moment. SQLite's own checkpoint rewrites a file in place, and
// a copy that is taken meanwhile is damaged. So here the file stays as it is and its log only grows. When the
// log is long, the database is copied into the next generation.
class SqliteBackend final : public DatabaseBackend {
 public:
  // Opens and migrates the database. Throws InputError if one is there and cannot be used. One that cannot be
  // made begins in memory.
  SqliteBackend(std::filesystem::path folder, const DiskReserve& reserve, Log log,
                SqliteOptions options = {});
  ~SqliteBackend() override;

  Connection& connection() override { return *connection_; }
  bool maintain() override;
  void make_space() override;
  void purge() override;
  bool is_durable() const override { return is_durable_; }
  std::uint64_t bytes() const override { return bytes_; }
  std::filesystem::path write_backup() override;

 private:
  using Moment = std::chrono::steady_clock::time_point;

  struct NextGeneration {
    std::filesystem::path file;
    std::unique_ptr<AppendFile> handle;  // for syncing
    std::optional<SqliteCopy> copy;
    int steps = 0;
  };

  void open_at_start();
  void open(std::uint64_t generation);
  bool needs_next_generation(Moment now);
  void advance_next_generation();
  void abandon_next_generation();
  void checkpoint_in_place(std::string_view statement);

  const std::filesystem::path folder_;
  const DiskReserve& reserve_;
  const Log log_;
  const SqliteOptions options_;
  std::unique_ptr<SqliteConnection> connection_;
  std::optional<NextGeneration> next_;
  std::atomic<std::uint64_t> generation_ = 0;
  std::atomic<bool> is_durable_ = false;
  std::atomic<std::uint64_t> bytes_ = 0;
  std::mutex backup_mutex_;
  std::uint64_t backups_ = 0;
  Moment opened_at_;
  Moment next_look_at_;
  Moment next_try_at_;
  bool keeps_former_generation_ = true;
  bool is_purge_due_ = false;
  bool has_warned_ = false;
};

}  // namespace mastaba
