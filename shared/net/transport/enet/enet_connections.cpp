#include "net/transport/enet/enet_connections.hpp"

#include <utility>

namespace mastaba {

void EnetConnections::occupy(EnetSlot slot, PeerId peer) {
  slot.host->peer_id(slot.index) = peer;
  slots_.find_or_add(peer) = slot;
}

void EnetConnections::close(PeerId peer) {
  release(peer, EnetHost::CloseMode::AfterMessages);
  inbox_.remove_peer(peer);
}

void EnetConnections::abort_peer(PeerId peer) {
  release(peer, EnetHost::CloseMode::AtOnce);
  inbox_.closed(peer);
}

void EnetConnections::release(PeerId peer, EnetHost::CloseMode mode) {
  on_released(peer);
  if (slot_of(peer) == nullptr) return;
  const EnetSlot slot = slots_.at(peer);
  slots_.erase(peer);
  slot.host->peer_id(slot.index).reset();
  slot.host->close(slot.index, mode);
}

// ENet itself discards what is sent before the connection is open.
void EnetConnections::send(PeerId peer, Delivery delivery, std::span<const std::byte> message) {
  check_message_size(message);
  const EnetSlot* slot = slot_of(peer);
  if (slot == nullptr) return;
  const Backlog& backlog = slot->host->unacknowledged(slot->index);
  if (delivery == Delivery::Reliable && !backlog.has_room_for(message.size())) {
    abort_peer(peer);
  } else {
    slot->host->send(slot->index, delivery, message);
  }
}

void EnetConnections::prefetch(PeerId peer) const {
  if (const EnetSlot* slot = slot_of(peer)) slot->host->prefetch_slot(slot->index);
}

std::size_t EnetConnections::unacknowledged_bytes(PeerId peer) const {
  const EnetSlot* slot = slot_of(peer);
  return slot == nullptr ? 0 : slot->host->unacknowledged(slot->index).bytes;
}

void EnetConnections::on_message(EnetSlot slot, Delivery delivery, std::span<const std::byte> message) {
  const std::optional<PeerId> peer = slot.host->peer_id(slot.index);
  if (!peer) return;
  const TransportInbox::Verdict verdict = inbox_.message(*peer, delivery, message);
  if (verdict != TransportInbox::Verdict::Taken) ++traffic_.dropped_datagrams;
  if (verdict == TransportInbox::Verdict::Flooded) abort_peer(*peer);
}

void EnetConnections::on_closed(EnetSlot slot) {
  const std::optional<PeerId> peer = std::exchange(slot.host->peer_id(slot.index), std::nullopt);
  if (!peer) return;
  slots_.erase(*peer);
  on_released(*peer);
  inbox_.closed(*peer);
}

}  // namespace mastaba
