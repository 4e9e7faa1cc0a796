#pragma once

#include <enet/enet.h>

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "net/transport/enet/enet_datagram.hpp"
#include "net/transport/enet/framing.hpp"
#include "net/transport/enet/udp_socket.hpp"
#include "net/transport/limits.hpp"

namespace mastaba {

inline Address address_from(const ENetAddress& address) { return from_ipv4_word(address.host, address.port); }
inline bool is_vacant(const ENetPeer& peer) { return peer.state == ENET_PEER_STATE_DISCONNECTED; }

class EnetHost;

// Where a connection lives.
struct EnetSlot {
  EnetHost* host = nullptr;
  std::size_t index = 0;
};

// One socket, and an ENet host on it with its defaults put right. It names connections by slot, and shows
// ENet only the datagrams that a slot's own peer sent, or that the owner let in.
class EnetHost {
 public:
  // The host calls its owner from within service. A slot that the owner has closed may still be reported.
  class Owner {
   public:
    // Takes a datagram that is not ENet's, such as a cookie or a query. False if it is of no use.
    virtual bool on_unconnected(EnetHost& host, const Address& from, std::span<const std::byte> datagram) = 0;
    // Whether ENet may see a request to connect, for which the owner has then prepared a slot.
    virtual bool on_request(EnetHost& /*host*/, const Address& /*from*/, const EnetDatagram& /*request*/) {
      return false;
    }
    virtual void on_connected(EnetSlot slot, const Address& remote) = 0;
    virtual void on_message(EnetSlot slot, Delivery delivery, std::span<const std::byte> message) = 0;
    virtual void on_closed(EnetSlot slot) = 0;

   protected:
    ~Owner() = default;
  };

  struct Capacity {
    std::size_t slots = 0;
    std::size_t waiting_bytes = 0;  // for each peer's messages that wait behind a lost one
  };

  enum class CloseMode : std::uint8_t { AfterMessages, AtOnce };

  // It adds to `traffic`. Throws InputError if there is no socket to be had.
  EnetHost(Owner& owner, Traffic& traffic, Capacity capacity);
  EnetHost(const EnetHost&) = delete;
  EnetHost& operator=(const EnetHost&) = delete;

  SocketHandle socket() const { return host_->socket; }
  // The peers up to the highest slot in use. ENet sees no others, since each pass visits all that it sees.
  std::span<const ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
  bool has_connections() const;
  // The owner's name for a slot's connection, while it has one.
  std::optional<PeerId>& peer_id(std::size_t slot) { return slots_[slot]->peer_id; }
  const Backlog& unacknowledged(std::size_t slot) const { return slots_[slot]->unacknowledged; }

  // Sends without ENet, so the receiver needs no connection.
  void send_raw(const Address& to, std::span<const std::byte> datagram);
  // ENet tells apart successive connections between two ports by a session, and picks the one after
  // `earlier_session`. Both return the slot. The first returns nothing if none is free; the second needs one.
  std::optional<std::size_t> connect(const Address& server, std::uint32_t cookie,
                                     std::optional<std::uint8_t> earlier_session);
  std::size_t prepare_to_accept(std::optional<std::uint8_t> earlier_session);
  void close(std::size_t slot, CloseMode mode);
  // Frees the slot without a word to its peer, and tells the owner.
  void drop(std::size_t slot);

  // It stops reading at `read_deadline` on the system's monotonic clock, but not before it has read as much
  // as honest peers send.
  void service(Time now, Time read_deadline);
  void send(std::size_t slot, Delivery delivery, std::span<const std::byte> message);
  void flush();
  void prefetch_slot(std::size_t slot) const;
  void prefetch_host() const;

  // These two are for LinkSimulator. `divert` sees each datagram first, and returns whether it has taken it.
  using Divert = std::function<bool(const Address& from, std::span<const std::byte> datagram)>;
  void divert_arrivals(Divert divert) { divert_ = std::move(divert); }
  // The connections with one address go on with another.
  void redirect(const Address& from, const Address& to);

 private:
  struct Slot final : Framing::Output {
    Slot(EnetHost& owner, ENetPeer& its_peer) : host(owner), peer(its_peer) {}

    void send_packet(PacketKind kind, Framing::Data bytes) override;
    void deliver(Delivery delivery, Framing::Data message) override;
    void fit_mtu();

    EnetHost& host;
    ENetPeer& peer;
    std::optional<PeerId> peer_id;
    Time deadline{};
    Time sent_at{};
    Backlog unacknowledged;
    int large_packets = 0;  // that ENet holds
    Framing framing;
  };

  std::optional<std::size_t> take_free_slot();
  void send_queued();
  void count_traffic();
  bool awaits_answers() const;
  bool skip_to_next_datagram(Time read_deadline);
  void run_enet_pass();
  void report(const ENetEvent& event);
  void sweep();

  bool intercept();
  bool admit_to_slot(const Address& from, const EnetDatagram& datagram);

  Owner& owner_;
  Traffic& traffic_;
  std::size_t max_slots_;
  Divert divert_;
  // Slots are made on first use. They outlive the host, whose packets point into them.
  std::vector<std::unique_ptr<Slot>> slots_;
  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_{nullptr, enet_host_destroy};
  std::vector<Slot*> to_probe_;  // in the next flush
  std::optional<Time> start_;
  Time now_{};  // since the first service
  Time sweep_at_{};
};

}  // namespace mastaba
