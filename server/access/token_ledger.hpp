#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <map>
#include <set>

#include "net/secure/token.hpp"
#include "platform/log.hpp"

namespace mastaba {

class Database;

// Which client used each connect token. The first to show one keeps it, so that it can reconnect.
class TokenLedger {
 public:
  static constexpr std::size_t max_entries = 200'000;
  // A player may still be in its match long after its token has expired.
  static constexpr std::int64_t kept_after_expiry_s = std::int64_t{24} * 3600;

  enum class Use : std::uint8_t { First, Again, ByAnother, NoRoom };

  // A ledger in memory alone.
  TokenLedger() = default;
  // A ledger that outlasts the process. A use that cannot be stored yet holds all the same. It takes over
  // `former_file`, in which data folder 1 kept the tokens. Throws InputError or DatabaseError.
  TokenLedger(Database& database, const std::filesystem::path& former_file, const Log& log);

  bool knows(const ConnectToken& token) const { return users_.contains(token.serial); }
  Use use(const ConnectToken& token, const Key& client, std::int64_t now_unix_s);

  // In a fleet, only the database can say who has used a token that this ledger does not know.
  bool must_ask(const ConnectToken& token) const { return ask_ && !knows(token); }
  // Gives the token's user. If it has none, that is `claimant` from now on.
  std::future<std::optional<Key>> ask(const ConnectToken& token, const std::optional<Key>& claimant) const {
    return ask_(token, claimant, kept_after_expiry_s);
  }
  // Takes that answer.
  void learn(const ConnectToken& token, const Key& user);

 private:
  void forget_oldest();

  std::function<std::future<std::optional<Key>>(const ConnectToken&, const std::optional<Key>&,
                                                std::int64_t kept_s)>
      ask_;
  std::map<ConnectToken::Serial, Key> users_;
  std::set<std::pair<std::int64_t, ConnectToken::Serial>> by_expiry_;
  // Queues a use, and the removal of those that expired before a time. False if the queue is full.
  std::function<bool(const ConnectToken&, const Key& client, std::int64_t oldest_unix_s)> store_;
};

}  // namespace mastaba
