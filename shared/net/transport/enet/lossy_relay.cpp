#include "net/transport/enet/lossy_relay.hpp"

#include <algorithm>
#include <list>
#include <utility>

#include "net/transport/limits.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_relayed_datagrams = 4096;  // in each direction: waiting, and read in one service
constexpr std::size_t max_relays = 8;
constexpr std::size_t max_mappings = 8;  // in each relay

class RelayedClient final : public Transport {
 public:
  RelayedClient(std::unique_ptr<Transport> client, std::shared_ptr<const LinkConditions> conditions,
                std::uint64_t seed)
      : client_(std::move(client)), conditions_(std::move(conditions)), seed_(seed) {}

  PeerId connect(const Address& server) override {
    const Address destination = server_destination(server);
    auto relay = std::ranges::find(relays_, destination, &LossyRelay::server);
    if (relay == relays_.end()) relay = relays_.emplace(relays_.end(), destination, *conditions_, seed_);
    relays_.splice(relays_.begin(), relays_, relay);
    if (relays_.size() > max_relays) relays_.pop_back();
    return client_->connect(relay->address());
  }

  void service(Time now) override {
    now_ = now;
    service_relays();
    client_->service(now);
    service_relays();
  }

  void flush() override {
    client_->flush();
    service_relays();
  }

  Address address_of(PeerId peer) const override {
    const auto relay = std::ranges::find(relays_, client_->address_of(peer), &LossyRelay::address);
    return relay == relays_.end() ? Address{} : relay->server();
  }

  void close(PeerId peer) override { client_->close(peer); }
  std::optional<TransportEvent> poll() override { return client_->poll(); }
  void send(PeerId peer, Delivery delivery, std::span<const std::byte> message) override {
    client_->send(peer, delivery, message);
  }
  std::size_t unacknowledged_bytes(PeerId peer) const override { return client_->unacknowledged_bytes(peer); }
  Traffic traffic() const override { return client_->traffic(); }

 private:
  void service_relays() {
    if (!now_) return;
    for (LossyRelay& relay : relays_) {
      relay.set_conditions(*conditions_);
      relay.service(*now_);
    }
  }

  std::unique_ptr<Transport> client_;
  std::shared_ptr<const LinkConditions> conditions_;
  std::uint64_t seed_;
  std::list<LossyRelay> relays_;  // the latest to be connected through comes first
  std::optional<Time> now_;
};

}  // namespace

LossyRelay::LossyRelay(const Address& server, const LinkConditions& conditions, std::uint64_t seed)
    : server_(server), client_side_(any_loopback_port), conditions_(conditions), dice_(seed) {}

void LossyRelay::service(Time now) {
  take_in(now);
  pass_on(now);
  // By then the connection has timed out. The last stays, in case the whole process was only paused.
  while (mappings_.size() > 1 && now - mappings_.back().used_at > silence_timeout) mappings_.pop_back();
}

const LossyRelay::Mapping* LossyRelay::mapping_of(const Address& client, Time now) {
  auto mapping = std::ranges::find(mappings_, client, &Mapping::client);
  if (mapping == mappings_.end()) {
    if (mappings_.size() == max_mappings) mappings_.pop_back();
    try {
      mapping = mappings_.emplace(mappings_.end(), client,
                                  server_.is_loopback() ? any_loopback_port : any_ipv4_port);
    } catch (const InputError&) {
      return nullptr;
    }
  }
  mapping->used_at = now;
  mappings_.splice(mappings_.begin(), mappings_, mapping);
  return &*mapping;
}

void LossyRelay::take_in(Time now) {
  for (std::size_t count = 0; count < max_relayed_datagrams; ++count) {
    auto datagram = client_side_.receive();
    if (!datagram) break;
    enqueue(to_server_, {datagram->from, std::move(datagram->bytes)}, now);
  }
  for (const Mapping& mapping : mappings_) {
    for (std::size_t count = 0; count < max_relayed_datagrams; ++count) {
      auto datagram = mapping.server_side.receive();
      if (!datagram) break;
      // The way out is rounded up to a whole tick, so the way back is shortened by as much.
      if (datagram->from == server_)
        enqueue(to_client_, {mapping.client, std::move(datagram->bytes)}, now - outward_lateness_);
    }
  }
}

void LossyRelay::pass_on(Time now) {
  while (!to_server_.empty() && to_server_.begin()->first <= now) {
    const auto due = to_server_.extract(to_server_.begin());
    outward_lateness_ = now - due.key();
    const Mapping* mapping = mapping_of(due.mapped().client, now);
    if (mapping != nullptr) mapping->server_side.send(server_, due.mapped().bytes);
  }
  while (!to_client_.empty() && to_client_.begin()->first <= now) {
    const auto due = to_client_.extract(to_client_.begin());
    client_side_.send(due.mapped().client, due.mapped().bytes);
  }
}

void LossyRelay::enqueue(Queue& queue, const Parcel& parcel, Time from) {
  largest_datagram_bytes_ = std::max(largest_datagram_bytes_, parcel.bytes.size());
  if (queue.size() >= max_relayed_datagrams) return;
  for (const Time travel : dice_.roll(conditions_)) queue.emplace(from + travel, parcel);
}

std::unique_ptr<Transport> behind_lossy_relays(std::unique_ptr<Transport> client,
                                               std::shared_ptr<const LinkConditions> conditions,
                                               std::uint64_t seed) {
  return std::make_unique<RelayedClient>(std::move(client), std::move(conditions), seed);
}

}  // namespace mastaba
