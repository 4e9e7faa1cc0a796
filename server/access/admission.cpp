#include "server/access/admission.hpp"

#include <fmt/format.h>

#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

std::optional<PlayerId> proven_account(const wire::Hello& hello, const Key& client_key) {
  AccountProof proof;
  const auto* key = hello.account_key();
  const auto* signature = hello.account_signature();
  if (key == nullptr || key->size() != proof.account_key.size()) return std::nullopt;
  if (signature == nullptr || signature->size() != proof.signature.size()) return std::nullopt;
  std::copy(key->begin(), key->end(), proof.account_key.begin());
  std::copy(signature->begin(), signature->end(), proof.signature.begin());
  return proof.account_owning(client_key);
}

}  // namespace

Admission::Verdict Admission::read_hello(const Key& client_key, Bytes message) {
  const auto* greeting =
      type_of(message) == wire::Type::Hello ? open_message<wire::Greeting>(message) : nullptr;
  if (greeting == nullptr) return Malformed{};
  if (const std::uint32_t theirs = greeting->protocol_version(); theirs != protocol_version) {
    return Refusal{
        wire::Reason::ProtocolVersion,
        fmt::format("the server speaks protocol version {} and the client version {}: update the {}",
                    protocol_version, theirs, theirs < protocol_version ? "client" : "server")};
  }

  const auto* hello = open_message<wire::Hello>(message);
  if (hello == nullptr) return Malformed{};
  if (hello->game()->string_view() != game_.definition().name) {
    return Refusal{wire::Reason::OtherGame,
                   fmt::format("the server runs the game {:?}, and the client is for {}",
                               game_.definition().name, quoted_text(hello->game()->string_view()))};
  }
  Applicant applicant{.id = player_id_of(client_key),
                      .room = hello->room()->str(),
                      .name = hello->name()->str(),
                      .password = flatbuffers::GetString(hello->password()),
                      .needs_lobby = hello->needs_lobby(),
                      .queues = hello->queues() && hello->spectate(),
                      .has_lost_server = hello->has_lost_server()};
  if (!hello->spectate()) applicant.player = applicant.id;
  if (const std::string_view token = flatbuffers::GetStringView(hello->token()); !token.empty())
    return check_token(client_key, token, std::move(applicant));
  const std::optional<PlayerId> account = proven_account(*hello, client_key);
  if (!account) return Malformed{};
  applicant.account = *account;
  if (hello->map_to_open() != nullptr) applicant.map_to_open = hello->map_to_open()->str();
  return applicant;
}

std::optional<Refusal> Admission::check_password(const Applicant& applicant, std::string_view expected,
                                                 const Address& from, Tick now) {
  if (applicant.has_token || (expected.empty() && !access.matchmaker)) return std::nullopt;
  if (expected.empty()) return Refusal{wire::Reason::Token, "the server admits only players with a token"};
  if (applicant.password.empty()) return Refusal{wire::Reason::Password, "the server asks for a password"};
  // Past the limit the right password is refused too, or guessing would go on at full speed.
  RateLimiter& guesses = wrong_passwords_.of(from);
  if (!guesses.has_credit(now)) {
    return Refusal{wire::Reason::TooManyGuesses,
                   "too many wrong passwords came from this address: wait a moment"};
  }
  if (same_secret(composed_text(applicant.password), composed_text(expected))) return std::nullopt;
  guesses.take(now);
  return Refusal{wire::Reason::Password, "the password is wrong"};
}

const Sanction* Admission::sanction_on(const Person& person, Sanction::Kind kind) const {
  return sanctions.empty() ? nullptr : sanctions.find(kind, person, access.unix_time_s());
}

std::optional<Refusal> Admission::ban_on(const Person& person) const {
  const Sanction* ban = sanction_on(person, Sanction::Kind::Ban);
  if (ban == nullptr) return std::nullopt;
  std::string text = "you are banned from this server";
  if (ban->expires_unix_s)
    text += fmt::format(" for {} more min", (*ban->expires_unix_s - access.unix_time_s() - 1) / 60 + 1);
  if (!ban->reason.empty()) text += ": " + ban->reason;
  return Refusal{wire::Reason::Banned, text};
}

Admission::Verdict Admission::check_token(const Key& client_key, std::string_view text, Applicant applicant) {
  const auto refused = [](const char* why) { return Refusal{wire::Reason::Token, why}; };
  if (!access.matchmaker) return refused("the server takes no tokens");
  const std::optional<ConnectToken> token = verify_token(text, *access.matchmaker);
  if (!token) return refused("the token was not signed by this server's matchmaker");
  if (token->server_key != server_key_) return refused("the token is for another server");

  const std::int64_t now_unix_s = access.unix_time_s();
  applicant.only_to_resume = now_unix_s > token->expires_unix_s;
  if (access.used_tokens->must_ask(*token)) return UnknownToken{*token, applicant.only_to_resume};
  if (applicant.only_to_resume && !access.used_tokens->knows(*token)) return expired_token();
  const TokenLedger::Use use = access.used_tokens->use(*token, client_key, now_unix_s);
  if (use == TokenLedger::Use::ByAnother) return refused("the token has been used already");
  if (use == TokenLedger::Use::NoRoom) return refused("the server has taken too many tokens today");
  applicant.has_token = true;
  applicant.id = token->player;
  applicant.account = token->player;
  applicant.room = token->room;
  if (applicant.player) applicant.player = token->player;
  return applicant;
}

}  // namespace mastaba
