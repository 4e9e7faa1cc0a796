#include "net/transport/link_conditions.hpp"

#include <fmt/core.h>

#include <cmath>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

double flag_within(const char* flag, double value, double most) {
  if (value >= 0 && value <= most) return value;
  throw InputError(fmt::format("{} must be from 0 to {}, not {}", flag, most, value));
}

Time one_way(double round_trip_ms) { return Time{std::llround(round_trip_ms * 1000 / 2)}; }

}  // namespace

LinkConditions LinkConditions::from_flags(double lag_ms, double jitter_ms, double loss_percent) {
  return {.delay = one_way(flag_within("--lag", lag_ms, 2000)),
          .jitter = one_way(flag_within("--jitter", jitter_ms, 2000)),
          .loss = flag_within("--loss", loss_percent, 100) / 100};
}

std::vector<Time> LinkImpairment::travel_times(const LinkConditions& conditions) {
  if (happens(conditions.loss)) return {};
  std::vector<Time> copies{travel_time(conditions)};
  if (happens(conditions.duplication)) copies.push_back(travel_time(conditions));
  return copies;
}

bool LinkImpairment::happens(double share) {
  return static_cast<double>(generator_() >> 11) * 0x1p-53 < share;
}

Time LinkImpairment::travel_time(const LinkConditions& conditions) {
  constexpr Time holding_back = std::chrono::milliseconds{50};  // longer than from one snapshot to the next
  const Time jitter{generator_() % (conditions.jitter.count() + 1)};
  return conditions.delay + jitter + (happens(conditions.reordering) ? holding_back : Time{});
}

}  // namespace mastaba
