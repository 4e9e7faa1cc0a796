#pragma once

#include <enet/enet.h>

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "net/transport/enet_door.hpp"

// For this folder's sources alone.

namespace mastaba {

// An ENet host with its defaults put right. It names connections by slot, and shows ENet only the datagrams
// that a slot's own peer sent, or that the door let in.
class EnetHost {
 public:
  // Hears from within service. A slot that the owner has closed may still be reported.
  class Owner {
   public:
    virtual void on_cookie(const Address& server, const CookieDatagram& reply) = 0;
    virtual void on_connected(std::size_t slot, const Address& remote) = 0;
    virtual void on_message(std::size_t slot, Delivery delivery, std::span<const std::byte> message) = 0;
    virtual void on_closed(std::size_t slot) = 0;

   protected:
    ~Owner() = default;
  };

  enum class Farewell : std::uint8_t { AfterMessages, AtOnce };

  // It listens if it is given limits. Throws InputError if there is no socket to be had.
  EnetHost(Owner& owner, const std::optional<ListenLimits>& limits);

  int socket() const { return host_->socket; }
  std::size_t slot_count() const { return slots_.size(); }
  const Backlog& unacknowledged(std::size_t slot) const { return slots_[slot].unacknowledged; }
  Traffic traffic() const { return traffic_; }

  // Past ENet, to one who has no connection.
  void send_raw(const Address& to, std::span<const std::byte> datagram);
  // Nothing if no slot is free.
  std::optional<std::size_t> connect(const Address& server, std::uint32_t cookie);
  void close(std::size_t slot, Farewell farewell);

  void service(Time now);
  void send(std::size_t slot, Delivery delivery, std::span<const std::byte> message);
  void flush();

  std::optional<EnetDoor> door;  // of a host that listens

 private:
  struct Slot {
    Time deadline{};
    Backlog unacknowledged;
  };

  std::span<ENetPeer> peers() const { return {host_->peers, slots_.size()}; }
  [[nodiscard]] std::unique_lock<std::mutex> take_enet_clock() const;
  void count_traffic();
  bool datagram_waits(Time give_up_at);
  void pass();
  void report(const ENetEvent& event);
  void sweep();

  bool intercept();
  bool take_unconnected(const Address& from, std::span<const std::byte> datagram);
  bool admit_to_slot(const Address& from, const EnetDatagram& datagram);
  bool admit_newcomer(const Address& from, const EnetDatagram& request);

  Owner& owner_;
  std::vector<Slot> slots_;  // outlives the host, whose packets point into it
  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_{nullptr, enet_host_destroy};
  std::optional<Time> start_;
  Time now_{};  // since the first service
  Time sweep_at_{};
  enet_uint8 latest_session_ = 0xFF;  // none
  Traffic traffic_;
};

}  // namespace mastaba
