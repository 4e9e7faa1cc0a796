#include "server/access/token_ledger.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

#include "platform/clock.hpp"
#include "server/database/file_import.hpp"

namespace mastaba {
namespace {

struct TokenUse {
  std::int64_t expires_unix_s = 0;
  ConnectToken::Serial serial{};
  Key client{};
};

// Nothing if a text is not what it should be.
std::optional<TokenUse> token_use_of(std::int64_t expires_unix_s, std::string_view serial,
                                     std::string_view client) {
  TokenUse use{expires_unix_s};
  const bool is_sound = parse_hex(serial, use.serial) && parse_hex(client, use.client);
  return is_sound ? std::optional(use) : std::nullopt;
}

void insert_token_use(Connection& connection, const TokenUse& use) {
  connection.run(
      "INSERT INTO used_tokens (serial, client, expires_unix_s) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
      {fmt::format("{:02x}", fmt::join(use.serial, "")), key_text(use.client), use.expires_unix_s});
}

bool store_token_use(Database* database, const ConnectToken& token, const Key& client,
                     std::int64_t oldest_unix_s) {
  const TokenUse use{token.expires_unix_s, token.serial, client};
  return database->write(Database::Lane::Tokens, [use, oldest_unix_s](Connection& connection) {
    connection.run("DELETE FROM used_tokens WHERE expires_unix_s < $1", {oldest_unix_s});
    insert_token_use(connection, use);
  });
}

std::future<std::optional<Key>> ask_for_user(Database* database, const ConnectToken& token,
                                             const std::optional<Key>& claimant, std::int64_t kept_s) {
  struct Answer {
    std::optional<Key> user;
    std::promise<std::optional<Key>> promise;
  };
  const auto answer = std::make_shared<Answer>();
  std::future<std::optional<Key>> future = answer->promise.get_future();
  const auto job = [token, claimant, kept_s, answer](Connection& connection) {
    connection.run("DELETE FROM used_tokens WHERE expires_unix_s < $1", {unix_time_s() - kept_s});
    if (claimant) insert_token_use(connection, {token.expires_unix_s, token.serial, *claimant});
    const SqlValue user = connection.value("SELECT client FROM used_tokens WHERE serial = $1",
                                           {fmt::format("{:02x}", fmt::join(token.serial, ""))});
    answer->user = parse_key(user.text());
  };
  database->write(Database::Lane::Tokens, job, [answer] { answer->promise.set_value(answer->user); });
  return future;
}

// A line that a crash cut short is passed over.
void import_used_tokens(Connection& connection, const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::int64_t expires_unix_s = 0;
    std::string serial;
    std::string client;
    std::istringstream(line) >> expires_unix_s >> serial >> client;
    if (const std::optional<TokenUse> use = token_use_of(expires_unix_s, serial, client))
      insert_token_use(connection, *use);
  }
}

}  // namespace

TokenLedger::TokenLedger(Database& database, const std::filesystem::path& former_file, const Log& log)
    : store_(std::bind_front(store_token_use, &database)) {
  import_file_once(database, former_file, log, import_used_tokens);
  if (database.is_shared()) {
    ask_ = std::bind_front(ask_for_user, &database);
    return;
  }
  const SqlRows rows = database.call([](Connection& connection) {
    return connection.run("SELECT expires_unix_s, serial, client FROM used_tokens");
  });
  for (const SqlRow& row : rows) {
    const std::optional<TokenUse> use = token_use_of(row[0].number(), row[1].text(), row[2].text());
    if (!use) continue;
    users_.emplace(use->serial, use->client);
    by_expiry_.emplace(use->expires_unix_s, use->serial);
  }
}

TokenLedger::Use TokenLedger::use(const ConnectToken& token, const Key& client, std::int64_t now_unix_s) {
  if (const auto known = users_.find(token.serial); known != users_.end())
    return known->second == client ? Use::Again : Use::ByAnother;
  const std::int64_t oldest_unix_s = now_unix_s - kept_after_expiry_s;
  while (!by_expiry_.empty() && by_expiry_.begin()->first < oldest_unix_s) forget_oldest();
  if (users_.size() >= max_entries) return Use::NoRoom;
  const bool is_kept = !store_ || store_(token, client, oldest_unix_s);
  if (!is_kept) return Use::NoRoom;
  learn(token, client);
  return Use::First;
}

void TokenLedger::learn(const ConnectToken& token, const Key& user) {
  if (users_.size() >= max_entries) forget_oldest();
  users_.emplace(token.serial, user);
  by_expiry_.emplace(token.expires_unix_s, token.serial);
}

void TokenLedger::forget_oldest() {
  users_.erase(by_expiry_.begin()->second);
  by_expiry_.erase(by_expiry_.begin());
}

}  // namespace mastaba
