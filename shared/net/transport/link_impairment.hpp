#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "net/transport/link_conditions.hpp"

namespace mastaba {

// Draws the loss, duplication and delay of each datagram from a seed. It avoids the standard distributions,
// which differ between libraries.
class LinkImpairment {
 public:
  explicit LinkImpairment(std::uint64_t seed) : generator_(seed) {}

  // How long each copy of one datagram travels: none if it is lost, two if it is duplicated.
  std::vector<Time> travel_times(const LinkConditions& conditions);

 private:
  bool happens(double share);
  Time travel_time(const LinkConditions& conditions);

  std::mt19937_64 generator_;
};

}  // namespace mastaba
