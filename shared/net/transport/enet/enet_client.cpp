// A client's transport over ENet: attempts to connect, and the ports that they are made from.
//
// A router or a container's host may remember a bad decision about a port for as long as that port keeps
// sending: to drop its datagrams, or to pass them through a proxy that hides the sender. So a port that asks
// in vain is replaced, and a connection is made only from a port that has lived through no outage. Open
// connections stay on their own ports.

#include <algorithm>
#include <list>
#include <map>

#include "net/transport/enet/cookie.hpp"
#include "net/transport/enet/enet_connections.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/link_simulator.hpp"
#include "platform/clock.hpp"
#include "platform/sodium.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr Time cookie_request_interval = std::chrono::milliseconds{250};
// A port that has been replaced still listens for this long, since an answer may only be slow.
constexpr Time late_answer_time = std::chrono::seconds{3};
// A client takes downloads, so much may wait behind a lost message.
constexpr EnetHost::Capacity client_capacity{.slots = max_connection_attempts + 4,
                                             .waiting_bytes = 32 * max_unacknowledged_bytes};

class EnetClient final : public EnetConnections {
 public:
  EnetClient(std::shared_ptr<const LinkConditions> conditions, std::uint64_t seed)
      : EnetConnections(TransportInbox()), conditions_(std::move(conditions)), seed_(seed) {
    add_port();
    clean_port_ = ports_.back().number;
  }

  PeerId connect(const Address& server) override {
    const Address destination = server_destination(server);
    if (attempts_.size() >= max_connection_attempts) abort_peer(attempts_.begin()->first);
    const PeerId peer = inbox().add_peer(server);
    attempts_[peer] = {destination, randombytes_random()};
    return peer;
  }

  void service(Time now) override {
    now_ = now;
    inbox().begin_tick();
    const Time read_deadline = monotonic_now() + receive_budget;
    for (Port& port : ports_) port.link.service(now, read_deadline);
    expire_attempts();
    rotate_ports();
    request_cookies();
  }

  void flush() override {
    request_cookies();
    for (Port& port : ports_) port.link.flush();
  }

  void prefetch(PeerId peer) const override {
    mastaba::prefetch(*this);
    mastaba::prefetch(ports_.back());
    EnetConnections::prefetch(peer);
    inbox().prefetch(peer);
    ports_.back().host.prefetch_host();
  }

 private:
  // An attempt to connect has no slot until its cookie has come.
  struct Attempt {
    Address server;
    std::uint32_t nonce = 0;
    std::optional<Time> deadline;  // The next service sets it, since the last may be long ago.
    Time request_at = Time::min();
  };

  struct Port {
    Port(EnetClient& client, std::uint64_t its_number)
        : host(client, client.counters(), client_capacity),
          link(host, *client.conditions_, client.seed_ + its_number),
          number(its_number) {}

    EnetHost host;
    LinkSimulator link;
    std::uint64_t number;  // higher for a later port
    Time replaced_at{};
  };

  void add_port() { ports_.emplace_back(*this, ports_.empty() ? 0 : ports_.back().number + 1); }

  void replace_port() {
    unanswered_since_.reset();
    ports_.back().replaced_at = now_;
    try {
      add_port();
    } catch (const InputError&) {
      return;  // The system has no socket to spare, so the present port must do.
    }
    for (auto& [peer, attempt] : attempts_) attempt.request_at = Time::min();
  }

  void expire_attempts() {
    for (auto next = attempts_.begin(); next != attempts_.end();) {
      auto& [peer, attempt] = *next;
      ++next;  // Aborting erases the attempt.
      if (!attempt.deadline) attempt.deadline = now_ + connect_timeout;
      if (now_ >= *attempt.deadline) abort_peer(peer);
    }
  }

  void rotate_ports() {
    if (attempts_.empty()) {
      unanswered_since_.reset();
    } else if (!unanswered_since_) {
      unanswered_since_ = now_;
    } else if (now_ - *unanswered_since_ >= port_answer_timeout) {
      replace_port();
    }
    const Port* newest = &ports_.back();
    ports_.remove_if([&](const Port& port) {
      return &port != newest && now_ - port.replaced_at >= late_answer_time && !port.host.has_connections();
    });
  }

  void request_cookies() {
    for (auto& [peer, attempt] : attempts_) {
      if (now_ < attempt.request_at || slot_of(peer) != nullptr) continue;
      attempt.request_at = now_ + cookie_request_interval;
      const CookieDatagram request{CookieDatagram::Kind::Request, attempt.nonce};
      Port& port = ports_.back();
      port.host.send_raw(port.link.route_to(attempt.server), request.encode());
    }
  }

  bool on_unconnected(EnetHost& host, const Address& from, std::span<const std::byte> datagram) override {
    const std::optional<CookieDatagram> reply = CookieDatagram::decode(datagram);
    if (!reply || reply->kind != CookieDatagram::Kind::Reply) return false;
    const auto port = std::ranges::find(ports_, &host, [](Port& one) { return &one.host; });
    const Address server = port->link.server_behind(from);
    const auto asker = std::ranges::find_if(attempts_, [&](const auto& entry) {
      return entry.second.server == server && entry.second.nonce == reply->nonce;
    });
    if (asker == attempts_.end() || slot_of(asker->first) != nullptr) return true;
    unanswered_since_.reset();

    if (!clean_port_ || port->number > *clean_port_) {
      // The server is back, so a port that is opened now has seen none of the outage.
      replace_port();
      clean_port_ = ports_.back().number;
    }
    if (port->number != *clean_port_) return true;
    const std::optional<std::size_t> slot = host.connect(from, reply->cookie, latest_session_);
    if (slot) occupy({&host, *slot}, asker->first);
    return true;
  }

  void on_connected(EnetSlot slot, const Address& /*remote*/) override {
    const PeerId peer = slot.host->peer_id(slot.index).value();
    latest_session_ = slot.host->peers()[slot.index].outgoingSessionID;
    clean_port_.reset();  // This connection will go on sending through any outage.
    attempts_.erase(peer);
    inbox().connected(peer);
  }

  void on_released(PeerId peer) override {
    attempts_.erase(peer);
    if (attempts_.empty()) clean_port_.reset();  // The next attempts may begin in an outage.
  }

  std::shared_ptr<const LinkConditions> conditions_;
  std::uint64_t seed_;
  std::list<Port> ports_;                    // oldest first; the last asks for cookies
  std::optional<std::uint64_t> clean_port_;  // the number of a port that has seen no outage
  std::optional<Time> unanswered_since_;
  std::map<PeerId, Attempt> attempts_;  // oldest first
  // A restarted server may hand out the slot of a connection that this side still holds, and behind a proxy
  // both may have one port. ENet then tells them apart only by their sessions.
  std::optional<std::uint8_t> latest_session_;
  Time now_{};
};

}  // namespace

std::unique_ptr<Transport> make_enet_client(const LinkConditions& conditions, std::uint64_t seed) {
  return make_adjustable_enet_client(std::make_shared<LinkConditions>(conditions), seed);
}

std::unique_ptr<Transport> make_adjustable_enet_client(std::shared_ptr<const LinkConditions> conditions,
                                                       std::uint64_t seed) {
  return std::make_unique<EnetClient>(std::move(conditions), seed);
}

}  // namespace mastaba
