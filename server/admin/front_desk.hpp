#pragma once

#include <mutex>
#include <optional>

#include "server/access/rate_limiter.hpp"
#include "server/admin/http/http_server.hpp"
#include "server/admin/metrics.hpp"

namespace mastaba {

// Answers what needs no token, and turns away whoever lacks it for the rest. It never waits.
class FrontDesk {
 public:
  static constexpr int wrong_tokens_per_second = 2;
  static constexpr int wrong_tokens_in_burst = 100;
  // A token of this many characters, with this many different ones, is taken to be beyond guessing.
  static constexpr std::size_t strong_token_characters = 20;
  static constexpr std::size_t strong_token_different_characters = 8;

  FrontDesk(const Monitor& monitor, DataFolder& storage, std::string token, Log log)
      : monitor_(monitor), storage_(storage), token_(std::move(token)), log_(std::move(log)) {}

  // Nothing for an admin's request.
  std::optional<HttpResponse> answer(const HttpRequest& request, Time now);
  // From any thread.
  void set_token(std::string token);

 private:
  std::optional<HttpResponse> public_page(std::string_view path, Time now);
  std::optional<HttpResponse> check_token(const HttpRequest& request, Time now);
  std::string token();

  const Monitor& monitor_;
  DataFolder& storage_;
  std::mutex token_mutex_;
  std::string token_;
  Log log_;
  AddressRateLimiter wrong_tokens_{RateLimiter(wrong_tokens_per_second, wrong_tokens_in_burst)};
  RateLimiter log_lines_{/*per_second=*/1, /*burst=*/5};
};

}  // namespace mastaba
