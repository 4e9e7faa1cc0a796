#include "net/transport/enet_transport.hpp"

#include <sodium/randombytes.h>

#include <map>
#include <stdexcept>
#include <unordered_map>
#include <utility>
#include <vector>

#include "net/transport/enet_host.hpp"
#include "net/transport/inbox.hpp"
#include "net/transport/lossy_relay.hpp"
#include "net/transport/udp_socket.hpp"
#include "platform/sockets.hpp"

namespace mastaba {
namespace {

constexpr Time cookie_request_interval = std::chrono::milliseconds{250};

class EnetTransport final : public Transport, private EnetHost::Owner {
 public:
  explicit EnetTransport(const std::optional<ListenLimits>& limits)
      : inbox_(limits ? TransportInbox(limits->max_messages_per_tick) : TransportInbox()),
        host_(*this, limits),
        peer_in_slot_(host_.slot_count()) {}

  EnetHost& host() { return host_; }

  PeerId connect(const Address& server) override {
    if (host_.door) throw std::logic_error("a listening transport makes no connections");
    const Address destination = server_destination(server);
    if (attempts_.size() >= max_connection_attempts) give_up(attempts_.begin()->first);
    const PeerId peer = inbox_.add_peer(server);
    attempts_[peer] = {destination, randombytes_random()};
    return peer;
  }

  void close(PeerId peer) override {
    release(peer, EnetHost::Farewell::AfterMessages);
    inbox_.remove_peer(peer);
  }

  void keep(PeerId peer) override {
    const auto slot = slot_of_.find(peer);
    if (host_.door && slot != slot_of_.end()) host_.door->strangers.remove(slot->second);
  }

  void service(Time now) override {
    now_ = now;
    inbox_.begin_tick();
    host_.service(now);
    for (auto next = attempts_.begin(); next != attempts_.end();) {
      auto& [peer, attempt] = *next++;
      if (!attempt.deadline) attempt.deadline = now + connect_timeout;
      if (now >= *attempt.deadline) give_up(peer);
    }
    request_cookies();
  }

  std::optional<TransportEvent> poll() override { return inbox_.poll(); }

  void send(PeerId peer, Delivery delivery, std::span<const std::byte> message) override {
    check_message_size(message);
    const auto slot = slot_of_.find(peer);
    if (slot == slot_of_.end() || attempts_.contains(peer)) return;
    if (delivery == Delivery::Reliable && !host_.unacknowledged(slot->second).has_room_for(message.size()))
      return give_up(peer);
    host_.send(slot->second, delivery, message);
  }

  void flush() override {
    request_cookies();
    host_.flush();
  }

  Address address_of(PeerId peer) const override { return inbox_.address_of(peer); }

  std::size_t unacknowledged_bytes(PeerId peer) const override {
    const auto slot = slot_of_.find(peer);
    return slot == slot_of_.end() ? 0 : host_.unacknowledged(slot->second).bytes;
  }

  Traffic traffic() const override {
    Traffic traffic = host_.traffic();
    traffic.dropped_datagrams += dropped_messages_;
    return traffic;
  }

 private:
  // It has no slot until its cookie has come.
  struct Attempt {
    Address server;
    std::uint32_t nonce = 0;
    std::optional<Time> deadline;  // set by the next service, since the last may be long ago
    Time request_at = Time::min();
  };

  void on_cookie(const Address& server, const CookieDatagram& reply) override {
    for (const auto& [peer, attempt] : attempts_) {
      if (attempt.server != server || attempt.nonce != reply.nonce || slot_of_.contains(peer)) continue;
      if (const auto slot = host_.connect(server, reply.cookie)) occupy(*slot, peer);
    }
  }

  void on_connected(std::size_t slot, const Address& remote) override {
    if (host_.door) occupy(slot, inbox_.add_peer(remote));
    attempts_.erase(*peer_in_slot_[slot]);
    inbox_.connected(*peer_in_slot_[slot]);
  }

  void on_message(std::size_t slot, Delivery delivery, std::span<const std::byte> message) override {
    const std::optional<PeerId> peer = peer_in_slot_[slot];
    if (!peer) return;
    const TransportInbox::Verdict verdict = inbox_.message(*peer, delivery, message);
    if (verdict != TransportInbox::Verdict::Taken) ++dropped_messages_;
    if (verdict == TransportInbox::Verdict::Flooded) give_up(*peer);
  }

  void on_closed(std::size_t slot) override {
    const std::optional<PeerId> peer = std::exchange(peer_in_slot_[slot], std::nullopt);
    if (!peer) return;
    slot_of_.erase(*peer);
    attempts_.erase(*peer);
    inbox_.closed(*peer);
  }

  void request_cookies() {
    for (auto& [peer, attempt] : attempts_) {
      if (now_ < attempt.request_at || slot_of_.contains(peer)) continue;
      attempt.request_at = now_ + cookie_request_interval;
      host_.send_raw(attempt.server, CookieDatagram{CookieDatagram::Kind::Request, attempt.nonce}.encode());
    }
  }

  void occupy(std::size_t slot, PeerId peer) {
    peer_in_slot_[slot] = peer;
    slot_of_[peer] = slot;
  }

  void release(PeerId peer, EnetHost::Farewell farewell) {
    attempts_.erase(peer);
    const auto slot = slot_of_.extract(peer);
    if (!slot) return;
    peer_in_slot_[slot.mapped()].reset();
    host_.close(slot.mapped(), farewell);
  }

  void give_up(PeerId peer) {
    release(peer, EnetHost::Farewell::AtOnce);
    inbox_.closed(peer);
  }

  TransportInbox inbox_;
  EnetHost host_;
  std::vector<std::optional<PeerId>> peer_in_slot_;
  std::unordered_map<PeerId, std::size_t> slot_of_;
  std::map<PeerId, Attempt> attempts_;  // oldest first
  Time now_{};
  std::uint64_t dropped_messages_ = 0;
};

}  // namespace

EnetServer listen_enet(const Address& address, const ListenLimits& limits) {
  auto transport = std::make_unique<EnetTransport>(limits);
  const int socket = transport->host().socket();
  const Address bound = bind_socket(socket, address);
  return {std::move(transport), bound, socket_receive_buffer_bytes(socket)};
}

void EnetServer::answer_queries(AnswerQuery answer) const {
  dynamic_cast<EnetTransport&>(*transport).host().door->answer_query = std::move(answer);
}

std::unique_ptr<Transport> make_enet_client(const LinkConditions& conditions, std::uint64_t seed) {
  if (conditions == LinkConditions{}) return std::make_unique<EnetTransport>(std::nullopt);
  return make_adjustable_enet_client(std::make_shared<LinkConditions>(conditions), seed);
}

std::unique_ptr<Transport> make_adjustable_enet_client(std::shared_ptr<const LinkConditions> conditions,
                                                       std::uint64_t seed) {
  return behind_lossy_relays(std::make_unique<EnetTransport>(std::nullopt), std::move(conditions), seed);
}

}  // namespace mastaba
