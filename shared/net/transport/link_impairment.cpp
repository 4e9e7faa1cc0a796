#include "net/transport/link_impairment.hpp"

namespace mastaba {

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
