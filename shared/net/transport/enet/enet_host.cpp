#include "net/transport/enet/enet_host.hpp"

#include <algorithm>
#include <mutex>
#include <new>
#include <utility>

#include "platform/clock.hpp"
#include "platform/sockets.hpp"
#include "platform/sodium.hpp"
#include "sim/input_error.hpp"
#include "sim/invariant.hpp"
#include "sim/prefetch.hpp"

namespace mastaba {
namespace {

constexpr std::size_t datagrams_per_pass = 256;  // ENet's own limit
constexpr Time sweep_interval = std::chrono::milliseconds{100};
constexpr enet_uint32 longest_back_off_ms = 500;
// A peer that is sent messages knows that we are there, so pings then only keep the round trip's measure
// fresh.
constexpr Time idle_ping_interval = std::chrono::milliseconds{500};
constexpr Time busy_ping_interval = std::chrono::seconds{3};

static_assert(packet_overhead_bytes == sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendUnsequenced));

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

// Left alone, ENet follows the wall clock. It takes a time of 0 for "never". It has one clock for all
// hosts, so threads take turns.
[[nodiscard]] std::unique_lock<std::mutex> take_enet_clock(Time now) {
  static std::mutex clock;
  std::unique_lock turn(clock);
  enet_time_set(enet_milliseconds(now) + 1);
  return turn;
}

// ENet stops at the first peer to which the system refuses to send, such as one without a route. That
// datagram is then lost, so each repetition gets further. This many cover all that honest peers are sent.
std::size_t max_failed_sends(const ENetHost& host) { return datagrams_per_pass + 4 * host.peerCount; }

PacketKind kind_of_packet(const ENetEvent& event) {
  if ((event.packet->flags & ENET_PACKET_FLAG_RELIABLE) != 0) return PacketKind::Reliable;
  return event.channelID == enet_message_channel ? PacketKind::Unreliable : PacketKind::Path;
}

// ENet's intercept callback has no argument for our own data.
thread_local EnetHost* host_in_service = nullptr;

}  // namespace

void EnetHost::Slot::send_packet(PacketKind kind, Framing::Data bytes) {
  invariant(bytes.size() <= probe_packet_bytes, "a packet fits one datagram");
  const bool reliable = kind == PacketKind::Reliable;
  ENetPacket* packet = enet_packet_create(
      bytes.data(), bytes.size(), reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
  if (packet == nullptr) throw std::bad_alloc();
  packet->userData = this;
  if (reliable) {
    unacknowledged.add(bytes.size());
    packet->freeCallback = [](ENetPacket* done) {
      static_cast<Slot*>(done->userData)->unacknowledged.remove(done->dataLength);
    };
  } else if (bytes.size() > small_packet_bytes) {
    ++large_packets;
    packet->freeCallback = [](ENetPacket* done) { --static_cast<Slot*>(done->userData)->large_packets; };
  }
  // The MTU is lifted for the call, or ENet would fragment a packet that only just fits.
  const enet_uint32 mtu = std::exchange(peer.mtu, ENET_PROTOCOL_MAXIMUM_MTU);
  const enet_uint8 channel = kind == PacketKind::Unreliable ? enet_message_channel : enet_reliable_channel;
  const int result = enet_peer_send(&peer, channel, packet);
  peer.mtu = mtu;
  if (result < 0) enet_packet_destroy(packet);
  fit_mtu();
}

void EnetHost::Slot::deliver(Delivery delivery, Framing::Data message) {
  host.owner_.on_message({&host, peer.incomingPeerID}, delivery, message);
}

// ENet packs small packets together up to the MTU. It would loop for ever over a packet that is larger.
void EnetHost::Slot::fit_mtu() {
  if (peer.state < ENET_PEER_STATE_CONNECTED) return;  // The handshake carries the MTU.
  peer.mtu = large_packets > 0 || framing.is_wide(host.now_) ? max_datagram_bytes : small_datagram_bytes;
}

EnetHost::EnetHost(Owner& owner, Traffic& traffic, Capacity capacity)
    : owner_(owner), traffic_(traffic), max_slots_(capacity.slots) {
  start_enet();
  start_sodium();
  host_.reset(enet_host_create(nullptr, max_slots_, enet_channel_count, 0, 0));
  if (!host_) throw InputError("cannot open a UDP socket: " + last_socket_error());
  host_->peerCount = 0;
  host_->mtu = max_datagram_bytes;
  host_->maximumPacketSize = probe_packet_bytes;
  host_->maximumWaitingData = capacity.waiting_bytes;
  host_->randomSeed = randombytes_random();
  host_->intercept = [](ENetHost*, ENetEvent*) { return host_in_service->intercept() ? 1 : 0; };
  enet_socket_set_option(socket(), ENET_SOCKOPT_BROADCAST, 0);
  ignore_unreachable_ports(socket());
}

bool EnetHost::has_connections() const { return !std::ranges::all_of(peers(), is_vacant); }

void EnetHost::send_raw(const Address& to, std::span<const std::byte> datagram) {
  traffic_.sent_bytes += send_datagram(socket(), to, datagram);
}

// Prepares the first vacant slot, which is the one that ENet takes for its next connection.
std::optional<std::size_t> EnetHost::take_free_slot() {
  const auto index = static_cast<std::size_t>(std::ranges::find_if(peers(), is_vacant) - peers().begin());
  if (index == max_slots_) return std::nullopt;
  if (index == host_->peerCount) ++host_->peerCount;
  if (index == slots_.size()) slots_.push_back(std::make_unique<Slot>(*this, host_->peers[index]));
  Slot& slot = *slots_[index];
  slot.peer.mtu = max_datagram_bytes;
  slot.deadline = now_ + half_open_timeout;
  slot.framing = {};
  return index;
}

std::optional<std::size_t> EnetHost::connect(const Address& server, std::uint32_t cookie,
                                             std::optional<std::uint8_t> earlier_session) {
  const std::optional<std::size_t> slot = take_free_slot();
  if (!slot) return std::nullopt;
  if (earlier_session) host_->peers[*slot].outgoingSessionID = *earlier_session;
  const ENetAddress address{ipv4_word(server), server.port};
  ENetPeer* peer = enet_host_connect(host_.get(), &address, enet_channel_count, cookie);
  if (peer == nullptr) return std::nullopt;
  // The owner times its own attempts, and ENet 1.3.18 would give up after 5 s.
  enet_peer_timeout(peer, 0, enet_milliseconds(2 * connect_timeout), enet_milliseconds(2 * connect_timeout));
  return slot;
}

std::size_t EnetHost::prepare_to_accept(std::optional<std::uint8_t> earlier_session) {
  const std::size_t slot = take_free_slot().value();
  if (earlier_session) host_->peers[slot].outgoingSessionID = *earlier_session;
  return slot;
}

void EnetHost::close(std::size_t slot, CloseMode mode) {
  ENetPeer& peer = slots_[slot]->peer;
  slots_[slot]->deadline = now_ + close_timeout;
  if (peer.state != ENET_PEER_STATE_CONNECTED) {
    enet_peer_reset(&peer);
  } else if (mode == CloseMode::AtOnce || unacknowledged(slot).messages == 0) {
    // Waiting for no more than a ping's answer would keep a program that now exits from saying goodbye.
    enet_peer_disconnect(&peer, 0);
  } else {
    enet_peer_disconnect_later(&peer, 0);
  }
}

void EnetHost::drop(std::size_t slot) {
  enet_peer_reset(&slots_[slot]->peer);
  owner_.on_closed({this, slot});
}

void EnetHost::service(Time now, Time read_deadline) {
  if (!start_) start_ = now;
  now_ = now - *start_;
  host_in_service = this;
  // A pause of the process must not use up the budget before an honest load has been read.
  const std::size_t assured_passes = 4 + 2 * peers().size() / datagrams_per_pass;
  const bool something_waits = skip_to_next_datagram(read_deadline);
  if (!something_waits && now_ < sweep_at_ && !awaits_answers()) return;
  for (std::size_t slot = 0; slot < peers().size(); ++slot) prefetch_slot(slot);
  for (const ENetPeer& peer : peers()) prefetch_bytes(peer.channels, peer.channelCount * sizeof(ENetChannel));
  for (std::size_t passes = 1;; ++passes) {
    run_enet_pass();
    const bool more_waits = skip_to_next_datagram(read_deadline);
    if (!more_waits || (passes >= assured_passes && monotonic_now() >= read_deadline)) break;
  }
  if (now_ >= sweep_at_) sweep();
  count_traffic();
}

// Whether ENet may have something to repeat.
bool EnetHost::awaits_answers() const {
  return std::ranges::any_of(peers(), [&](const ENetPeer& peer) {
    if (peer.state != ENET_PEER_STATE_CONNECTED) return !is_vacant(peer);
    return unacknowledged(peer.incomingPeerID).messages > 0;
  });
}

void EnetHost::prefetch_host() const {
  // Its large buffers lie between these.
  prefetch_bytes(host_.get(), 256);
  prefetch_bytes(&host_->buffers, 64);
  prefetch_bytes(&host_->bufferCount, 256);
  prefetch_bytes(&host_->receivedAddress, 128);
}

void EnetHost::prefetch_slot(std::size_t slot) const {
  prefetch(*slots_[slot]);
  prefetch(host_->peers[slot]);
}

void EnetHost::send(std::size_t slot, Delivery delivery, std::span<const std::byte> message) {
  Slot& receiver = *slots_[slot];
  receiver.sent_at = now_;
  const bool probe_is_due = receiver.framing.send(delivery, message, now_, receiver);
  if (probe_is_due) to_probe_.push_back(&receiver);
}

void EnetHost::flush() {
  send_queued();
  if (to_probe_.empty()) return;
  for (Slot* slot : to_probe_) Framing::send_lone_probe(*slot);
  send_queued();
  for (Slot* slot : to_probe_) slot->fit_mtu();
  to_probe_.clear();
}

void EnetHost::redirect(const Address& from, const Address& to) {
  for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) {
    if (address_from(peer.address) == from) peer.address = {ipv4_word(to), to.port};
  }
}

void EnetHost::send_queued() {
  const auto clock = take_enet_clock(now_);
  for (std::size_t tries_left = max_failed_sends(*host_); tries_left > 0; --tries_left) {
    forget_socket_error();
    enet_host_flush(host_.get());
    if (!socket_call_failed()) break;
  }
  count_traffic();
}

// Moves ENet's counts to ours, since they would wrap at 32 bits.
void EnetHost::count_traffic() {
  traffic_.sent_bytes += std::exchange(host_->totalSentData, 0);
  traffic_.received_bytes += std::exchange(host_->totalReceivedData, 0);
}

// Discards empty and oversized datagrams, each of which would end ENet's pass. True if another waits.
bool EnetHost::skip_to_next_datagram(Time read_deadline) {
  while (const std::optional<std::size_t> bytes = next_datagram_bytes(socket())) {
    if ((*bytes > 0 && *bytes <= max_datagram_bytes) || monotonic_now() >= read_deadline) return true;
    ENetBuffer nowhere{};
    enet_socket_receive(socket(), nullptr, &nowhere, 1);
    traffic_.received_bytes += *bytes;
    ++traffic_.dropped_datagrams;
  }
  return false;
}

void EnetHost::run_enet_pass() {
  const auto clock = take_enet_clock(now_);
  host_->recalculateBandwidthLimits = 0;  // ENet would send every peer its bandwidth limit after each join.
  ENetEvent event{};
  for (std::size_t tries_left = max_failed_sends(*host_); tries_left > 0; --tries_left) {
    forget_socket_error();
    const int result = enet_host_service(host_.get(), &event, 0);
    if (result < 0 && socket_call_failed()) continue;
    if (result < 0) ++traffic_.dropped_datagrams;  // A datagram was too long for ENet's buffer.
    if (result > 0) report(event);
    break;
  }
  while (enet_host_check_events(host_.get(), &event) > 0) report(event);
}

void EnetHost::report(const ENetEvent& event) {
  const EnetSlot place{this, event.peer->incomingPeerID};
  Slot& slot = *slots_[place.index];
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    stop_throttling(slot.peer);
    enet_peer_timeout(&slot.peer, 0, enet_milliseconds(silence_timeout), enet_milliseconds(silence_timeout));
    slot.deadline = now_ + silence_timeout;
    slot.fit_mtu();
    owner_.on_connected(place, address_from(slot.peer.address));
  } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
    const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet, enet_packet_destroy);
    const auto bytes = std::as_bytes(std::span{packet->data, packet->dataLength});
    const Time round_trip = std::chrono::milliseconds{slot.peer.roundTripTime};
    const bool well_formed = slot.framing.receive(kind_of_packet(event), bytes, now_, round_trip, slot);
    if (!well_formed) ++traffic_.dropped_datagrams;
  } else {
    owner_.on_closed(place);
  }
}

// Frees the slots that are half open, silent or closing for too long. The owner times its own attempts.
void EnetHost::sweep() {
  sweep_at_ = now_ + sweep_interval;
  while (!peers().empty() && is_vacant(peers().back())) --host_->peerCount;
  for (const ENetPeer& peer : peers()) {
    if (is_vacant(peer)) continue;
    Slot& slot = *slots_[peer.incomingPeerID];
    if (peer.state != ENET_PEER_STATE_CONNECTING && now_ >= slot.deadline) {
      drop(peer.incomingPeerID);
      continue;
    }
    limit_back_off(slot.peer);
    slot.fit_mtu();
    if (peer.state != ENET_PEER_STATE_CONNECTED) continue;
    stop_throttling(slot.peer);
    const bool is_busy = now_ - slot.sent_at < idle_ping_interval;
    enet_peer_ping_interval(&slot.peer, enet_milliseconds(is_busy ? busy_ping_interval : idle_ping_interval));
  }
}

// Returns whether the datagram that was just received is to be kept from ENet.
bool EnetHost::intercept() {
  const auto bytes = std::as_bytes(std::span{host_->receivedData, host_->receivedDataLength});
  const Address from = address_from(host_->receivedAddress);
  if (divert_ && divert_(from, bytes)) {
    host_->totalReceivedData -= static_cast<enet_uint32>(bytes.size());  // It is counted if it comes back.
    return true;
  }
  const std::optional<EnetDatagram> datagram = EnetDatagram::inspect(bytes);
  if (!datagram) {
    const bool useful = owner_.on_unconnected(*this, from, bytes);
    if (!useful) ++traffic_.dropped_datagrams;
    return true;
  }
  if (datagram->slot) {
    const bool admitted = admit_to_slot(from, *datagram);
    if (!admitted) ++traffic_.stray_datagrams;
    return !admitted;
  }
  const bool admitted = owner_.on_request(*this, from, *datagram);
  if (!admitted) ++traffic_.dropped_datagrams;
  return !admitted;
}

bool EnetHost::admit_to_slot(const Address& from, const EnetDatagram& datagram) {
  if (*datagram.slot >= peers().size()) return false;
  const ENetPeer& peer = peers()[*datagram.slot];
  if (is_vacant(peer) || address_from(peer.address) != from) return false;
  // A late datagram for the slot's last user would make ENet give up the new attempt.
  if (peer.state == ENET_PEER_STATE_CONNECTING) return datagram.connect_id == peer.connectID;
  if (datagram.session != peer.incomingSessionID) return false;
  if (peer.state == ENET_PEER_STATE_CONNECTED) slots_[*datagram.slot]->deadline = now_ + silence_timeout;
  return true;
}

}  // namespace mastaba
