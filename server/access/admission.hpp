#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <variant>

#include "mastaba/sim/game.hpp"
#include "net/protocol/message.hpp"
#include "server/access/address_rate_limiter.hpp"
#include "server/access/sanctions.hpp"
#include "server/access/token_ledger.hpp"

namespace mastaba {

struct Applicant;

// Asks the game's own backend about a newcomer, without waiting. The answer is why not, or nothing.
using Screening = std::function<std::future<std::optional<std::string>>(const Applicant&, const Address& from,
                                                                        const std::string& room)>;

// Who the server is, and whom it lets in. With a password and a matchmaker, either will do.
struct Access {
  Key secret = random_key();
  std::string password;           // of the rooms without one of their own; empty for none
  std::optional<Key> matchmaker;  // whose connect tokens count
  std::shared_ptr<TokenLedger> used_tokens = std::make_shared<TokenLedger>();
  std::function<std::int64_t()> unix_time_s;  // needed with a matchmaker, and for bans
  std::size_t max_clients = SIZE_MAX;
  std::size_t max_seats_per_address = SIZE_MAX;
  bool limit_loopback = false;     // whether that holds for loopback as well
  std::optional<Address> gateway;  // behind which a proxy may hide many clients
  Screening screen;                // may be empty

  bool is_gateway(const Address& address) const { return gateway && gateway->ip == address.ip; }
};

// Who a newcomer is, and what it asks for. Its texts are still as it typed them.
struct Applicant {
  std::optional<PlayerId> player;  // none for a spectator
  PlayerId id;                     // a spectator's too
  PlayerId account;
  std::string room;  // empty for any room
  std::string name;
  std::string password;
  std::optional<std::string> map_to_open;  // for a room that is not open yet; empty for any map
  bool has_token = false;
  bool only_to_resume = false;  // its token has expired
  bool needs_lobby = false;
  bool queues = false;
  bool has_lost_server = false;
};

struct Refusal {
  wire::Reason reason = wire::Reason::Other;
  std::string text;
  std::optional<ServerPlace> place = {};
};

// Without a place, the client asks the same server again.
inline Refusal redirection_to(std::optional<ServerPlace> place) {
  std::string text = place ? "the room is at " + place->address.text() : "the room has left";
  return {wire::Reason::Elsewhere, std::move(text), std::move(place)};
}

struct Malformed {};

// The Hello can be read only when the ledger has learned who has used this token.
struct UnknownToken {
  ConnectToken token;
  bool has_expired = false;
};

// Reads each connection's first message. This is the only place where a client is given its PlayerId.
class Admission {
 public:
  using Verdict = std::variant<Applicant, Refusal, Malformed, UnknownToken>;

  Admission(const Game& game, Access rules, const Key& server_key)
      : access(std::move(rules)), game_(game), server_key_(server_key) {}

  // Takes the key that the client has proved in its handshake.
  Verdict read_hello(const Key& client_key, Bytes message);
  // Takes the password of the applicant's room. Nothing if the applicant may enter.
  std::optional<Refusal> check_password(const Applicant& applicant, std::string_view expected,
                                        const Address& from, Tick now);
  // Nothing unless that person is banned.
  std::optional<Refusal> ban_on(const Person& person) const;
  bool is_muted(const Person& person) const { return sanction_on(person, Sanction::Kind::Mute) != nullptr; }

  Access access;
  Sanctions sanctions;
  std::set<PlayerId> moderators;  // accounts

 private:
  Verdict check_token(const Key& client_key, std::string_view text, Applicant applicant);
  const Sanction* sanction_on(const Person& person, Sanction::Kind kind) const;

  const Game& game_;
  Key server_key_;
  AddressRateLimiter wrong_passwords_{RateLimiter(/*per_second=*/1, /*burst=*/5)};
};

inline Refusal expired_token() { return {wire::Reason::Token, "the token has expired: ask for a new one"}; }

}  // namespace mastaba
