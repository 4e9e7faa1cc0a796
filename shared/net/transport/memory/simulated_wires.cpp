#include "net/transport/memory/simulated_wires.hpp"

#include <algorithm>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// A host that is never serviced overflows, as a socket does.
constexpr std::size_t max_datagrams_arriving = 65536;

LinkConditions in_series(const LinkConditions& a, const LinkConditions& b) {
  const auto either = [](double p, double q) { return 1 - (1 - p) * (1 - q); };
  return {a.delay + b.delay, a.jitter + b.jitter, either(a.loss, b.loss),
          either(a.duplication, b.duplication), either(a.reordering, b.reordering)};
}

}  // namespace

void SimulatedWires::attach(const Address& host) {
  if (!arriving_.try_emplace(host).second)
    throw InputError("cannot listen on " + host.text() + ": Address already in use");
}

void SimulatedWires::send(const Address& to, const SimulatedDatagram& datagram) {
  const auto queue = arriving_.find(to);
  if (queue == arriving_.end() || queue->second.size() >= max_datagrams_arriving) return;
  if (partitions.contains(std::minmax(datagram.from, to))) return;
  for (const Time travel : impairment_.travel_times(conditions_between(datagram.from, to)))
    queue->second.emplace(now_ + travel, datagram);
}

std::optional<SimulatedDatagram> SimulatedWires::receive(const Address& host, Time now) {
  now_ = std::max(now_, now);
  auto& queue = arriving_.at(host);
  if (queue.empty() || queue.begin()->first > now_) return std::nullopt;
  return std::move(queue.extract(queue.begin()).mapped());
}

LinkConditions SimulatedWires::conditions_between(const Address& from, const Address& to) const {
  const auto leaving = outgoing_conditions.find(from);
  const auto entering = incoming_conditions.find(to);
  if (leaving == outgoing_conditions.end())
    return entering == incoming_conditions.end() ? conditions : entering->second;
  return entering == incoming_conditions.end() ? leaving->second
                                               : in_series(leaving->second, entering->second);
}

}  // namespace mastaba
