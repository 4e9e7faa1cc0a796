#include "net/transport/combined_transport.hpp"

#include <stdexcept>

namespace mastaba {

PeerId CombinedTransport::connect(const Address& /*server*/) {
  throw std::logic_error("a listening transport makes no connections");
}

void CombinedTransport::service(Time now) {
  for (Transport* part : parts_) part->service(now);
}

std::optional<TransportEvent> CombinedTransport::poll() {
  for (std::size_t index = 0; index < parts_.size(); ++index) {
    std::optional<TransportEvent> event = parts_[index]->poll();
    if (!event) continue;
    event->peer = PeerId{static_cast<std::uint64_t>(event->peer) * parts_.size() + index};
    return event;
  }
  return std::nullopt;
}

void CombinedTransport::flush() {
  for (Transport* part : parts_) part->flush();
}

Traffic CombinedTransport::traffic() const {
  Traffic total;
  for (const Transport* part : parts_) {
    const Traffic traffic = part->traffic();
    total.sent_bytes += traffic.sent_bytes;
    total.received_bytes += traffic.received_bytes;
    total.dropped_datagrams += traffic.dropped_datagrams;
    total.stray_datagrams += traffic.stray_datagrams;
  }
  return total;
}

}  // namespace mastaba
