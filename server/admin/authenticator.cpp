#include "server/admin/authenticator.hpp"

#include <set>

#include "mastaba/sim/level.hpp"
#include "net/secure/keys.hpp"

namespace mastaba {
namespace {

bool is_strong_token(std::string_view token) {
  return token.size() >= Authenticator::strong_token_characters &&
         std::set<char>(token.begin(), token.end()).size() >=
             Authenticator::strong_token_different_characters;
}

// What follows the scheme and its spaces. Empty if the scheme is another.
std::string_view bearer_token_in(std::string_view authorization) {
  constexpr std::string_view scheme = "Bearer ";
  if (!same_name(authorization.substr(0, scheme.size()), scheme)) return {};
  const std::size_t start = authorization.find_first_not_of(' ', scheme.size());
  return authorization.substr(std::min(start, authorization.size()));
}

HttpResponse unauthorized(std::string_view message) {
  HttpResponse refusal = HttpResponse::error(401, message);
  refusal.headers = {{"WWW-Authenticate", "Bearer"}};
  return refusal;
}

}  // namespace

void Authenticator::set_token(std::string token) {
  const std::scoped_lock lock(token_mutex_);
  token_ = std::move(token);
}

std::optional<HttpResponse> Authenticator::refusal_of(const HttpRequest& request, Time now) {
  const std::string_view given = bearer_token_in(request.authorization);
  if (given.empty()) return unauthorized("the admin token is needed, as \"Authorization: Bearer TOKEN\"");

  // Past the limit a weak token is refused even when it is right, or guessing would go on at full speed. A
  // strong one always works, so that someone at the admin's address, as behind a proxy, cannot lock them out.
  std::unique_lock lock(token_mutex_);
  const std::string wanted = token_;
  lock.unlock();
  const Tick now_ticks = now * ticks_per_second / std::chrono::seconds{1};
  RateLimiter& guesses = wrong_tokens_.of(request.from);
  const bool may_guess = guesses.has_credit(now_ticks);
  if (same_secret(given, wanted) && (may_guess || is_strong_token(wanted))) return std::nullopt;
  if (!may_guess) {
    HttpResponse refusal =
        HttpResponse::error(429, "too many wrong tokens came from this address: wait a moment");
    refusal.headers = {{"Retry-After", "1"}};
    return refusal;
  }
  guesses.take(now_ticks);
  const bool may_log = log_lines_.take(now_ticks);
  if (may_log) log_(LogLevel::Warning, "a wrong admin token came from " + request.from.ip_text());
  return unauthorized("the admin token is wrong");
}

}  // namespace mastaba
