#pragma once

#include "mastaba/sim/random.hpp"
#include "server/replication/link_context.hpp"

namespace mastaba {

// Measuring a snapshot encodes it again, so only a sample is measured.
constexpr int snapshots_per_cost_sample = 64;

// Takes the snapshot's number among all that the server has sent. Clients are served in a fixed order, so a
// fixed stride would measure the same few of them.
constexpr bool is_cost_sample(std::uint64_t number) {
  return Random{number}.one_in(snapshots_per_cost_sample);
}

// Call when a snapshot has been written and counted. If it is in the sample, it adds to the server's stats.
void sample_costs(const LinkContext& link, std::size_t message_bytes);

}  // namespace mastaba
