#pragma once

#include "server/database/connection.hpp"
#include "server/host/reports.hpp"

// Everyone who has played or watched, under each name that they have used.

namespace mastaba {

// Past this, those who have been away longest are forgotten. Their profiles and results stay.
constexpr std::int64_t max_known_seats = 1'000'000;

struct PastVisitor : Visit {
  std::int64_t last_seen_unix_s = 0;
  std::int64_t first_seen_unix_s = 0;
  std::int64_t visits = 0;
};

void store_visit(Connection& connection, const Visit& visit, std::int64_t now_unix_s);

// These three give the latest first. The first gives those whose names hold `search`.
std::vector<PastVisitor> latest_visitors(Connection& connection, std::string_view search, std::size_t most);
// By the id of a seat or of an account.
std::vector<PastVisitor> visitors_with_id(Connection& connection, PlayerId id);
// Also those whose names can pass for it.
std::vector<PastVisitor> visitors_named(Connection& connection, std::string_view name);

}  // namespace mastaba
