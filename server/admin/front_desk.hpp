#pragma once

#include <optional>

#include "server/access/allowance.hpp"
#include "server/admin/http_server.hpp"
#include "server/admin/metrics.hpp"

namespace mastaba {

// Answers what needs no token, and turns away whoever lacks it for the rest. It never waits.
class FrontDesk {
 public:
  static constexpr int wrong_tokens_per_second = 2;
  static constexpr int wrong_tokens_in_burst = 100;

  FrontDesk(const Monitor& monitor, Storage& storage, std::string token, Log log)
      : monitor_(monitor), storage_(storage), token_(std::move(token)), log_(std::move(log)) {}

  // Nothing for an admin's request.
  std::optional<HttpResponse> answer(const HttpRequest& request, Time now);

 private:
  std::optional<HttpResponse> check_token(const HttpRequest& request, Time now);

  const Monitor& monitor_;
  Storage& storage_;
  std::string token_;
  Log log_;
  AddressAllowances wrong_tokens_{Allowance(wrong_tokens_per_second, wrong_tokens_in_burst)};
  Allowance log_lines_{/*per_second=*/1, /*burst=*/5};
};

}  // namespace mastaba
