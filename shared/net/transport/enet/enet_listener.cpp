// A server's transport over ENet: cookies, answers to queries, and a slot for each newcomer.
//
// A client accepts replies only from the address that it asked, and ENet cannot name the source of what it
// sends. So a server that listens on every address keeps connections off its wildcard socket. That socket
// answers queries and requests for cookies, and each address at which a cookie is asked for gets a host.

#include <algorithm>
#include <map>
#include <stdexcept>

#include "net/transport/enet/cookie.hpp"
#include "net/transport/enet/enet_connections.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/pending_peers.hpp"
#include "net/transport/enet/wildcard_socket.hpp"
#include "platform/clock.hpp"
#include "platform/sockets.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

// An address without connections keeps its host for as long as a cookie from there is good.
constexpr Time idle_host_lifetime = 2 * CookieIssuer::period;
// At max_local_addresses, an idle host is closed sooner. This also limits how fast hosts are made.
constexpr Time crowded_host_lifetime = std::chrono::seconds{1};
constexpr int assured_wildcard_datagrams = 1024;  // in each service, whatever the time

class EnetListener final : public EnetConnections {
 public:
  EnetListener(const Address& address, const ListenLimits& limits)
      : EnetConnections(TransportInbox(limits.max_messages_per_tick)), limits_(limits) {
    limits.check();
    if (address.ip == any_ipv4_port.ip) {
      wildcard_.emplace(address.port);
      address_ = wildcard_->address();
      enlarge_buffers(wildcard_->socket());
    } else {
      std::unique_ptr<EnetHost> host = make_host();
      address_ = bind_socket(host->socket(), address);
      hosts_[ipv4_word(address)].host = std::move(host);
    }
  }

  const Address& address() const { return address_; }
  SocketHandle first_socket() const {
    return wildcard_ ? wildcard_->socket() : hosts_.begin()->second.host->socket();
  }

  PeerId connect(const Address& /*server*/) override {
    throw std::logic_error("a listening transport makes no connections");
  }

  void keep(PeerId peer) override {
    if (const EnetSlot* slot = slot_of(peer)) pending_.remove(key_of(*slot));
  }

  void service(Time now) override {
    now_ = now;
    inbox().begin_tick();
    pending_.begin_tick();
    const Time read_deadline = monotonic_now() + receive_budget;
    for (auto& [ip, local] : hosts_) {
      local.host->service(now, read_deadline);
      if (!local.host->peers().empty()) local.used_at = now;
    }
    if (!wildcard_) return;
    close_hosts_idle_for(idle_host_lifetime);
    service_wildcard(read_deadline);
  }

  void flush() override {
    for (auto& [ip, local] : hosts_) local.host->flush();
  }

  AnswerQuery answer_query;

 private:
  struct LocalAddress {
    std::unique_ptr<EnetHost> host;
    Time used_at{};
  };

  // The slots in use, as they bear on one request to connect.
  struct Occupancy {
    std::size_t in_all = 0;
    std::size_t by_its_ip = 0;
    bool holds_its_request = false;
    std::optional<std::uint8_t> session_of_its_port;
  };

  static void enlarge_buffers(SocketHandle socket) {
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, wanted_receive_buffer_bytes);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, wanted_receive_buffer_bytes);
  }

  std::unique_ptr<EnetHost> make_host() {
    Owner& owner = *this;
    const EnetHost::Capacity capacity{.slots = limits_.max_peers,
                                      .waiting_bytes = 2 * max_unacknowledged_bytes};
    auto host = std::make_unique<EnetHost>(owner, counters(), capacity);
    enlarge_buffers(host->socket());
    return host;
  }

  std::uint32_t ip_of(const EnetHost& host) const {
    return std::ranges::find(hosts_, &host, [](const auto& entry) { return entry.second.host.get(); })->first;
  }

  // Names a slot among those of all hosts.
  std::uint64_t key_of(EnetSlot slot) const { return std::uint64_t{ip_of(*slot.host)} << 32 | slot.index; }

  // Nothing if no connection is there any more.
  std::optional<EnetSlot> slot_in_use(std::uint64_t key) const {
    const auto local = hosts_.find(static_cast<std::uint32_t>(key >> 32));
    if (local == hosts_.end()) return std::nullopt;
    const EnetSlot slot{local->second.host.get(), static_cast<std::uint32_t>(key)};
    const std::span<const ENetPeer> peers = slot.host->peers();
    if (slot.index >= peers.size() || is_vacant(peers[slot.index])) return std::nullopt;
    return slot;
  }

  void close_hosts_idle_for(Time time) {
    std::erase_if(hosts_, [&](const auto& entry) { return now_ - entry.second.used_at >= time; });
  }

  // Gives a local address a host if it has none. False if it cannot have one now.
  bool ensure_host(const Address& local) {
    const std::uint32_t ip = ipv4_word(local);
    if (!hosts_.contains(ip)) {
      if (hosts_.size() >= max_local_addresses) close_hosts_idle_for(crowded_host_lifetime);
      if (hosts_.size() >= max_local_addresses) return false;
      try {
        std::unique_ptr<EnetHost> host = make_host();
        std::vector<SocketHandle> neighbours;
        for (const auto& entry : hosts_) neighbours.push_back(entry.second.host->socket());
        wildcard_->bind_beside(host->socket(), local, neighbours);
        hosts_[ip].host = std::move(host);
      } catch (const InputError&) {
        return false;  // There is no socket to spare, or the address has just gone.
      }
    }
    hosts_.at(ip).used_at = now_;
    return true;
  }

  void service_wildcard(Time read_deadline) {
    for (int count = 0; count < assured_wildcard_datagrams || monotonic_now() < read_deadline; ++count) {
      const std::optional<WildcardSocket::Datagram> datagram = wildcard_->receive();
      if (!datagram) return;
      counters().received_bytes += datagram->bytes.size();
      take_from_wildcard(*datagram);
    }
  }

  void take_from_wildcard(const WildcardSocket::Datagram& datagram) {
    const std::vector<std::byte> reply = reply_to(datagram.from, datagram.bytes);
    bool may_reply = !reply.empty();
    // After a cookie comes the request to connect, which must find a host at that address.
    if (may_reply && !has_query_mark(datagram.bytes)) may_reply = ensure_host(datagram.to);
    if (may_reply) {
      counters().sent_bytes += wildcard_->reply(datagram, reply);
    } else if (const auto enet = EnetDatagram::inspect(datagram.bytes); enet && enet->slot) {
      ++counters().stray_datagrams;
    } else {
      ++counters().dropped_datagrams;
    }
  }

  // Answers a request for a cookie, or a query. The reply is never longer, and is empty if none is due.
  std::vector<std::byte> reply_to(const Address& from, std::span<const std::byte> datagram) const {
    const std::optional<CookieDatagram> cookie = CookieDatagram::decode(datagram);
    if (cookie && cookie->kind == CookieDatagram::Kind::Request) {
      const auto reply =
          CookieDatagram{CookieDatagram::Kind::Reply, cookie->nonce, cookies_.issue(from, now_)}.encode();
      return {reply.begin(), reply.end()};
    }
    if (!answer_query || !has_query_mark(datagram)) return {};
    std::vector<std::byte> answer = answer_query(from, datagram);
    if (answer.size() > datagram.size()) answer.clear();
    return answer;
  }

  bool on_unconnected(EnetHost& host, const Address& from, std::span<const std::byte> datagram) override {
    const std::vector<std::byte> reply = reply_to(from, datagram);
    if (reply.empty()) return false;
    host.send_raw(from, reply);
    hosts_.at(ip_of(host)).used_at = now_;
    return true;
  }

  Occupancy occupancy(const EnetHost& asked, const Address& from, const EnetDatagram& request) const {
    const std::uint32_t newcomer_ip = ipv4_word(from);
    Occupancy found;
    for (const auto& [ip, local] : hosts_) {
      for (const ENetPeer& peer : local.host->peers()) {
        if (is_vacant(peer)) continue;
        ++found.in_all;
        if (peer.address.host != newcomer_ip) continue;
        ++found.by_its_ip;
        if (peer.address.port != from.port || local.host.get() != &asked) continue;
        if (peer.connectID == request.connect_id) found.holds_its_request = true;
        found.session_of_its_port = peer.outgoingSessionID;
      }
    }
    return found;
  }

  bool on_request(EnetHost& host, const Address& from, const EnetDatagram& request) override {
    if (!cookies_.accepts(request.cookie, from, now_)) return false;
    const Occupancy held = occupancy(host, from, request);
    if (held.holds_its_request) return true;
    const bool evicts = held.in_all == limits_.max_peers && limits_.evicts_pending_peers;
    if (!limits_.admits(from, evicts ? held.in_all - 1 : held.in_all, held.by_its_ip)) return false;
    if (evicts) {
      pending_.remove_if([&](std::uint64_t key) { return !slot_in_use(key); });
      const std::optional<std::uint64_t> key = pending_.evict_for(ipv4_word(from));
      if (!key) return false;
      const EnetSlot slot = slot_in_use(*key).value();
      slot.host->drop(slot.index);
    }
    // What is still being sent to the port's last user would pass for the newcomer's, and end its connection,
    // if both had the same session.
    const std::size_t index = host.prepare_to_accept(held.session_of_its_port);
    pending_.add(key_of({&host, index}), ipv4_word(from));
    return true;
  }

  void on_connected(EnetSlot slot, const Address& remote) override {
    const PeerId peer = inbox().add_peer(remote);
    occupy(slot, peer);
    inbox().connected(peer);
  }

  ListenLimits limits_;
  Address address_;
  std::optional<WildcardSocket> wildcard_;
  std::map<std::uint32_t, LocalAddress> hosts_;
  CookieIssuer cookies_;
  PendingPeers pending_;
  Time now_{};
};

}  // namespace

EnetServer listen_enet(const Address& address, const ListenLimits& limits) {
  auto listener = std::make_unique<EnetListener>(address, limits);
  const Address bound = listener->address();
  const std::size_t receive_buffer_bytes = socket_receive_buffer_bytes(listener->first_socket());
  return {std::move(listener), bound, receive_buffer_bytes};
}

void EnetServer::answer_queries(AnswerQuery answer) const {
  dynamic_cast<EnetListener&>(*transport).answer_query = std::move(answer);
}

}  // namespace mastaba
