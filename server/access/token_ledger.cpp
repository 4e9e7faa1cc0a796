#include "server/access/token_ledger.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_ledger_bytes = std::size_t{64} * 1024 * 1024;
constexpr std::size_t max_waiting_lines = 4096;
constexpr std::size_t spare_lines = 1000;

// Each line is: expiry, serial, client's key. One that a crash cut short is passed over.
template <class Visit>
void read_ledger(const std::filesystem::path& file, Visit visit) {
  std::istringstream lines(read_file(file, max_ledger_bytes));
  for (std::string line; std::getline(lines, line);) {
    std::int64_t expires_unix_s = 0;
    std::string serial_text;
    std::string client_text;
    std::istringstream(line) >> expires_unix_s >> serial_text >> client_text;
    ConnectToken::Serial serial;
    Key client;
    if (parse_hex(serial_text, serial) && parse_hex(client_text, client))
      visit(line, expires_unix_s, serial, client);
  }
}

void drop_lines_before(const std::filesystem::path& file, std::int64_t oldest_unix_s) {
  std::string kept;
  read_ledger(file, [&](const std::string& line, std::int64_t expires_unix_s, const auto& /*serial*/,
                        const auto& /*client*/) {
    if (expires_unix_s >= oldest_unix_s) kept += "\n" + line;
  });
  write_file_atomically(file, kept);
}

}  // namespace

TokenLedger::TokenLedger(std::filesystem::path file, Log log) : file_(std::move(file)), log_(std::move(log)) {
  write_file_if_missing(file_, "", FileAccess::Default);
  read_ledger(file_, [&](const std::string& /*line*/, std::int64_t expires_unix_s, const auto& serial,
                         const Key& client) {
    users_.emplace(serial, client);
    by_expiry_.emplace(expires_unix_s, serial);
    ++lines_in_file_;
  });
  disk_.emplace(max_waiting_lines);
}

TokenLedger::Use TokenLedger::use(const ConnectToken& token, const Key& client, std::int64_t now_unix_s) {
  if (const auto known = users_.find(token.serial); known != users_.end()) {
    return known->second == client ? Use::Again : Use::ByAnother;
  }
  while (!by_expiry_.empty() && by_expiry_.begin()->first < now_unix_s - kept_after_expiry_s) {
    users_.erase(by_expiry_.extract(by_expiry_.begin()).value().second);
  }
  if (users_.size() >= max_entries) return Use::NoRoom;
  users_.emplace(token.serial, client);
  by_expiry_.emplace(token.expires_unix_s, token.serial);
  // The line end comes first, so that a line which was cut short spoils no other.
  if (disk_)
    append(fmt::format("\n{} {:02x} {}", token.expires_unix_s, fmt::join(token.serial, ""), key_text(client)),
           now_unix_s);
  return Use::First;
}

void TokenLedger::append(std::string line, std::int64_t now_unix_s) {
  const bool tidy = ++lines_in_file_ > 2 * users_.size() + spare_lines;
  if (tidy) lines_in_file_ = users_.size();
  const auto warn = [log = log_](std::string_view cause) {
    log(LogLevel::Warning, fmt::format("a token could be used once more after a restart: {}", cause));
  };
  const bool queued = disk_->post([=, file = file_, text = std::move(line)] {
    try {
      if (!(std::ofstream(file, std::ios::app) << text << std::flush))
        throw InputError("cannot write " + file.string());
      if (tidy) drop_lines_before(file, now_unix_s - kept_after_expiry_s);
    } catch (const std::exception& error) {
      warn(error.what());
    }
  });
  if (!queued) warn("the disk is too slow");
}

}  // namespace mastaba
