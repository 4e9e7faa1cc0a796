#include "net/transport/enet_host.hpp"

#include <sodium/randombytes.h>

#include <algorithm>
#include <new>
#include <utility>

#include "net/transport/enet_transport.hpp"
#include "platform/clock.hpp"
#include "platform/sockets.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr Time receive_budget = std::chrono::milliseconds{4};
constexpr std::size_t datagrams_per_pass = 256;  // ENet's own limit
constexpr Time sweep_interval = std::chrono::milliseconds{100};
constexpr enet_uint32 longest_back_off_ms = 500;
constexpr std::size_t client_slots = max_connection_attempts + 4;
// For messages that wait behind a lost one. A client takes downloads, and a server has many peers.
constexpr std::size_t server_waiting_bytes = 2 * max_unacknowledged_bytes;
constexpr std::size_t client_waiting_bytes = 32 * max_unacknowledged_bytes;

enet_uint32 enet_milliseconds(Time time) {
  return static_cast<enet_uint32>(time / std::chrono::milliseconds{1});
}

// The throttle would discard unreliable messages whenever the round trip rises.
void stop_throttling(ENetPeer& peer) {
  peer.packetThrottle = peer.packetThrottleLimit = ENET_PEER_PACKET_THROTTLE_SCALE;
  peer.packetThrottleDeceleration = 0;
}

// ENet doubles the wait after each loss without limit, so an outage would be felt for as long again.
void limit_back_off(ENetPeer& peer) {
  const enet_uint32 longest =
      std::max(longest_back_off_ms, peer.roundTripTime + 4 * peer.roundTripTimeVariance);
  ENetList& sent = peer.sentReliableCommands;
  for (ENetListNode* node = enet_list_begin(&sent); node != enet_list_end(&sent);
       node = enet_list_next(node)) {
    auto* command = reinterpret_cast<ENetOutgoingCommand*>(node);
    if (command->roundTripTimeout <= longest) continue;
    command->roundTripTimeout = longest;
    peer.nextTimeout = peer.host->serviceTime;
  }
}

// ENet's callback carries nothing of ours.
thread_local EnetHost* host_in_service = nullptr;

}  // namespace

EnetHost::EnetHost(Owner& owner, const std::optional<ListenLimits>& limits) : owner_(owner) {
  start_network_libraries();
  if (limits) door.emplace(*limits);
  slots_.resize(limits ? limits->max_peers : client_slots);
  host_.reset(enet_host_create(nullptr, slots_.size(), enet_channel_count, 0, 0));
  if (!host_) throw InputError("cannot open a UDP socket: " + last_socket_error());
  host_->mtu = max_datagram_bytes;
  for (ENetPeer& peer : peers()) peer.mtu = max_datagram_bytes;
  host_->maximumPacketSize = max_sealed_bytes;
  host_->maximumWaitingData = limits ? server_waiting_bytes : client_waiting_bytes;
  host_->randomSeed = randombytes_random();
  host_->intercept = [](ENetHost*, ENetEvent*) { return host_in_service->intercept() ? 1 : 0; };
  enet_socket_set_option(socket(), ENET_SOCKOPT_BROADCAST, 0);
  if (!limits) return;
  enet_socket_set_option(socket(), ENET_SOCKOPT_RCVBUF, wanted_receive_buffer_bytes);
  enet_socket_set_option(socket(), ENET_SOCKOPT_SNDBUF, wanted_receive_buffer_bytes);
}

void EnetHost::send_raw(const Address& to, std::span<const std::byte> datagram) {
  traffic_.sent_bytes += send_datagram(socket(), to, datagram);
}

std::optional<std::size_t> EnetHost::connect(const Address& server, std::uint32_t cookie) {
  const ENetAddress address{ipv4_word(server), server.port};
  // A restarted server may hand out the slot of a connection that this side still holds. ENet picks the
  // session after the one that it is told of, and that keeps the two apart.
  for (ENetPeer& unused : peers()) {
    if (unused.state == ENET_PEER_STATE_DISCONNECTED) unused.outgoingSessionID = latest_session_;
  }
  ENetPeer* peer = enet_host_connect(host_.get(), &address, enet_channel_count, cookie);
  if (peer == nullptr) return std::nullopt;
  return peer->incomingPeerID;
}

void EnetHost::close(std::size_t slot, Farewell farewell) {
  ENetPeer& peer = peers()[slot];
  slots_[slot].deadline = now_ + close_timeout;
  if (peer.state != ENET_PEER_STATE_CONNECTED) return enet_peer_reset(&peer);
  // Waiting for no more than a ping's answer would keep a program that now exits from saying goodbye.
  if (farewell == Farewell::AtOnce || unacknowledged(slot).messages == 0)
    return enet_peer_disconnect(&peer, 0);
  enet_peer_disconnect_later(&peer, 0);
}

void EnetHost::service(Time now) {
  if (door) door->strangers.begin_tick();
  if (!start_) start_ = now;
  now_ = now - *start_;
  host_in_service = this;
  // A pause of the process must not use up the budget before an honest load has been read.
  std::size_t assured_passes = 2 + 2 * slots_.size() / datagrams_per_pass;
  const Time give_up_at = monotonic_now() + receive_budget;
  if (door) datagram_waits(give_up_at);
  do {
    pass();
    if (assured_passes > 0) --assured_passes;
  } while (datagram_waits(give_up_at) && (assured_passes > 0 || monotonic_now() < give_up_at));
  if (now_ >= sweep_at_) sweep();
  count_traffic();
}

void EnetHost::send(std::size_t slot, Delivery delivery, std::span<const std::byte> message) {
  const bool reliable = delivery == Delivery::Reliable;
  ENetPacket* packet = enet_packet_create(
      message.data(), message.size(), reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
  if (packet == nullptr) throw std::bad_alloc();
  if (reliable) {
    slots_[slot].unacknowledged.add(message.size());
    packet->userData = &slots_[slot].unacknowledged;
    packet->freeCallback = [](ENetPacket* done) {
      static_cast<Backlog*>(done->userData)->remove(done->dataLength);
    };
  }
  if (enet_peer_send(&peers()[slot], static_cast<enet_uint8>(delivery), packet) < 0)
    enet_packet_destroy(packet);
}

void EnetHost::flush() {
  const auto clock = take_enet_clock();
  enet_host_flush(host_.get());
  count_traffic();
}

// Left alone, ENet follows the wall clock. It takes a time of 0 for "never". It has one clock for all
// hosts, so threads take turns.
std::unique_lock<std::mutex> EnetHost::take_enet_clock() const {
  static std::mutex clock;
  std::unique_lock turn(clock);
  enet_time_set(enet_milliseconds(now_) + 1);
  return turn;
}

// ENet's counters wrap at 32 bits.
void EnetHost::count_traffic() {
  traffic_.sent_bytes += std::exchange(host_->totalSentData, 0);
  traffic_.received_bytes += std::exchange(host_->totalReceivedData, 0);
}

// First discards empty and oversized datagrams, each of which would end one of ENet's passes.
bool EnetHost::datagram_waits(Time give_up_at) {
  while (const std::optional<std::size_t> bytes = next_datagram_bytes(socket())) {
    if ((*bytes > 0 && *bytes <= max_datagram_bytes) || monotonic_now() >= give_up_at) return true;
    ENetBuffer nowhere{};
    enet_socket_receive(socket(), nullptr, &nowhere, 1);
    traffic_.received_bytes += *bytes;
    ++traffic_.dropped_datagrams;
  }
  return false;
}

void EnetHost::pass() {
  const auto clock = take_enet_clock();
  host_->recalculateBandwidthLimits = 0;  // or every peer is told of each join that there is no limit
  ENetEvent event{};
  const int result = enet_host_service(host_.get(), &event, 0);
  if (result < 0) ++traffic_.dropped_datagrams;
  if (result > 0) report(event);
  while (enet_host_check_events(host_.get(), &event) > 0) report(event);
}

void EnetHost::report(const ENetEvent& event) {
  const std::size_t slot = event.peer->incomingPeerID;
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    latest_session_ = event.peer->outgoingSessionID;
    stop_throttling(*event.peer);
    enet_peer_timeout(event.peer, 0, enet_milliseconds(silence_timeout), enet_milliseconds(silence_timeout));
    slots_[slot].deadline = now_ + silence_timeout;
    owner_.on_connected(slot, address_from(event.peer->address));
  } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
    const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet, enet_packet_destroy);
    owner_.on_message(slot, static_cast<Delivery>(event.channelID),
                      std::as_bytes(std::span{packet->data, packet->dataLength}));
  } else {
    owner_.on_closed(slot);
  }
}

// Frees the slots that are half open, silent or closing for too long. The owner times its own attempts.
void EnetHost::sweep() {
  sweep_at_ = now_ + sweep_interval;
  while (door && host_->peerCount > 1 && lower_peers(*host_).back().state == ENET_PEER_STATE_DISCONNECTED)
    --host_->peerCount;
  for (ENetPeer& peer : lower_peers(*host_)) {
    if (peer.state == ENET_PEER_STATE_DISCONNECTED) continue;
    if (peer.state != ENET_PEER_STATE_CONNECTING && now_ >= slots_[peer.incomingPeerID].deadline) {
      enet_peer_reset(&peer);
      owner_.on_closed(peer.incomingPeerID);
      continue;
    }
    limit_back_off(peer);
    if (peer.state == ENET_PEER_STATE_CONNECTED) stop_throttling(peer);
  }
}

// Returns whether the datagram that was just received is to be kept from ENet.
bool EnetHost::intercept() {
  const auto bytes = std::as_bytes(std::span{host_->receivedData, host_->receivedDataLength});
  const Address from = address_from(host_->receivedAddress);
  const std::optional<EnetDatagram> datagram = EnetDatagram::inspect(bytes);
  if (datagram && (datagram->slot ? admit_to_slot(from, *datagram) : admit_newcomer(from, *datagram)))
    return false;
  if (datagram || !take_unconnected(from, bytes)) ++traffic_.dropped_datagrams;
  return true;
}

bool EnetHost::take_unconnected(const Address& from, std::span<const std::byte> datagram) {
  if (door) {
    const std::vector<std::byte> reply = door->reply_to(from, datagram, now_);
    if (!reply.empty()) send_raw(from, reply);
    return !reply.empty();
  }
  const std::optional<CookieDatagram> cookie = CookieDatagram::decode(datagram);
  if (!cookie || cookie->kind != CookieDatagram::Kind::Reply) return false;
  owner_.on_cookie(from, *cookie);
  return true;
}

bool EnetHost::admit_to_slot(const Address& from, const EnetDatagram& datagram) {
  if (*datagram.slot >= slots_.size()) return false;
  const ENetPeer& peer = peers()[*datagram.slot];
  if (peer.state == ENET_PEER_STATE_DISCONNECTED || address_from(peer.address) != from) return false;
  // A late datagram for the slot's last user would make ENet give up the new attempt.
  if (peer.state == ENET_PEER_STATE_CONNECTING) return datagram.connect_id == peer.connectID;
  if (datagram.session != peer.incomingSessionID) return false;
  if (peer.state == ENET_PEER_STATE_CONNECTED) slots_[*datagram.slot].deadline = now_ + silence_timeout;
  return true;
}

bool EnetHost::admit_newcomer(const Address& from, const EnetDatagram& request) {
  using enum EnetDoor::Entry::Kind;
  const std::optional<EnetDoor::Entry> entry = door ? door->admit(*host_, from, request, now_) : std::nullopt;
  if (!entry) return false;
  if (entry->kind == StrangersSlot) owner_.on_closed(entry->slot);
  if (entry->kind != Repeat) slots_[entry->slot].deadline = now_ + half_open_timeout;
  return true;
}

}  // namespace mastaba
