#pragma once

#include <mutex>
#include <optional>

#include "net/transport/transport.hpp"
#include "platform/log.hpp"
#include "server/access/address_rate_limiter.hpp"
#include "server/admin/http/http_message.hpp"

namespace mastaba {

// Checks the admin token of requests, and slows down whoever guesses at it. It never waits.
class Authenticator {
 public:
  static constexpr int wrong_tokens_per_second = 2;
  static constexpr int wrong_tokens_in_burst = 100;
  // A token of this many characters, with this many different ones, is taken to be beyond guessing.
  static constexpr std::size_t strong_token_characters = 20;
  static constexpr std::size_t strong_token_different_characters = 8;

  Authenticator(std::string token, Log log) : token_(std::move(token)), log_(std::move(log)) {}

  // Nothing if the request's token is right.
  std::optional<HttpResponse> refusal_of(const HttpRequest& request, Time now);
  // From any thread.
  void set_token(std::string token);

 private:
  std::mutex token_mutex_;
  std::string token_;
  Log log_;
  AddressRateLimiter wrong_tokens_{RateLimiter(wrong_tokens_per_second, wrong_tokens_in_burst)};
  RateLimiter log_lines_{/*per_second=*/1, /*burst=*/5};
};

}  // namespace mastaba
