#include "server/access/token_ledger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <sstream>
#include <utility>

#include <tuple>
#include "platform/files.hpp"
#include "platform/threads/background.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_ledger_bytes = std::size_t{64} * 1024 * 1024;
constexpr std::size_t max_lines_in_write = 1024;
constexpr std::chrono::seconds ledger_retry_interval{1};
constexpr std::size_t spare_lines = 1000;

struct LedgerLine {
  std::int64_t expires_unix_s = 0;
  ConnectToken::Serial serial{};
  Key client{};

  // The line end comes first, so that a line which a crash cut short spoils no other.
  std::string text() const {
    return fmt::format("\n{} {:02x} {}", expires_unix_s, fmt::join(serial, ""), key_text(client));
  }
};

// A line that was cut short is passed over.
std::vector<LedgerLine> read_ledger(const std::filesystem::path& file) {
  std::vector<LedgerLine> lines;
  std::istringstream stream(read_file(file, max_ledger_bytes));
  for (std::string text; std::getline(stream, text);) {
    LedgerLine line;
    std::string serial;
    std::string client;
    std::istringstream(text) >> line.expires_unix_s >> serial >> client;
    if (parse_hex(serial, line.serial) && parse_hex(client, line.client)) lines.push_back(line);
  }
  return lines;
}

}  // namespace

// Writes the ledger's file from a thread of its own, and keeps what it could not write yet.
class TokenLedger::File {
 public:
  File(std::filesystem::path path, Log log) : path_(std::move(path)), log_(std::move(log)) {
    thread_.repeat(ledger_retry_interval, [this] { write(); });
  }
  ~File() {
    thread_.post_anyway([this] { write(); });
  }

  void append(std::int64_t expires_unix_s, std::string line) {
    const std::scoped_lock lock(mutex_);
    unwritten_.emplace(expires_unix_s, std::move(line));
    // The ledger holds no more than this, and it too forgets the earliest to expire.
    if (unwritten_.size() > max_entries) unwritten_.erase(unwritten_.begin());
    // A full queue holds a job that will write this line too.
    if (!failing_) std::ignore = thread_.post([this] { write(); });
  }

  void drop_later(std::int64_t oldest_unix_s) {
    const std::scoped_lock lock(mutex_);
    drop_before_unix_s_ = oldest_unix_s;
  }

 private:
  using Lines = std::multimap<std::int64_t, std::string>;  // by expiry

  void write() {
    try {
      write_lines();
      drop_expired_lines();
      if (failing_) log_(LogLevel::Info, "all used tokens are stored again");
      failing_ = false;
    } catch (const std::exception& error) {
      if (failing_) return;
      failing_ = true;
      log_(LogLevel::Warning,
           fmt::format("used tokens are kept only in memory until they can be stored: {}", error.what()));
    }
  }

  Lines take_some_lines() {
    const std::scoped_lock lock(mutex_);
    Lines lines;
    while (!unwritten_.empty() && lines.size() < max_lines_in_write)
      lines.insert(unwritten_.extract(unwritten_.begin()));
    return lines;
  }

  void write_lines() {
    for (Lines lines = take_some_lines(); !lines.empty(); lines = take_some_lines()) {
      std::string text;
      for (const auto& [expires_unix_s, line] : lines) text += line;
      try {
        append_to_file(path_, text);
      } catch (const InputError&) {
        const std::scoped_lock lock(mutex_);
        unwritten_.merge(lines);
        while (unwritten_.size() > max_entries) unwritten_.erase(unwritten_.begin());
        throw;
      }
    }
  }

  // If it fails, the file stays longer than it need be, until the ledger asks again.
  void drop_expired_lines() {
    std::unique_lock lock(mutex_);
    const std::optional<std::int64_t> oldest_unix_s = std::exchange(drop_before_unix_s_, std::nullopt);
    lock.unlock();
    if (!oldest_unix_s) return;
    std::string kept;
    for (const LedgerLine& line : read_ledger(path_)) {
      if (line.expires_unix_s >= *oldest_unix_s) kept += line.text();
    }
    write_file_atomically(path_, kept);
  }

  const std::filesystem::path path_;
  const Log log_;
  std::mutex mutex_;
  Lines unwritten_;
  std::optional<std::int64_t> drop_before_unix_s_;
  std::atomic<bool> failing_ = false;
  BackgroundQueue thread_{2};  // last, so that it finishes its jobs while the rest is still there
};

TokenLedger::TokenLedger(std::filesystem::path file, Log log) {
  std::error_code unknown;
  if (std::filesystem::status(file, unknown).type() != std::filesystem::file_type::not_found) {
    for (const LedgerLine& line : read_ledger(file)) {
      users_.emplace(line.serial, line.client);
      by_expiry_.emplace(line.expires_unix_s, line.serial);
      ++lines_in_file_;
    }
  }
  file_ = std::make_shared<File>(std::move(file), std::move(log));
}

TokenLedger::Use TokenLedger::use(const ConnectToken& token, const Key& client, std::int64_t now_unix_s) {
  if (const auto known = users_.find(token.serial); known != users_.end())
    return known->second == client ? Use::Again : Use::ByAnother;
  while (!by_expiry_.empty() && by_expiry_.begin()->first < now_unix_s - kept_after_expiry_s) {
    users_.erase(by_expiry_.begin()->second);
    by_expiry_.erase(by_expiry_.begin());
  }
  if (users_.size() >= max_entries) return Use::NoRoom;
  users_.emplace(token.serial, client);
  by_expiry_.emplace(token.expires_unix_s, token.serial);
  if (!file_) return Use::First;

  ++lines_in_file_;
  if (lines_in_file_ > 2 * users_.size() + spare_lines) {
    file_->drop_later(now_unix_s - kept_after_expiry_s);
    lines_in_file_ = users_.size();
  }
  file_->append(token.expires_unix_s, LedgerLine{token.expires_unix_s, token.serial, client}.text());
  return Use::First;
}

}  // namespace mastaba
