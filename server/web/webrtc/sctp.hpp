#pragma once

#include <optional>

#include "net/transport/transport.hpp"
#include "server/web/webrtc/packet.hpp"

namespace mastaba::webrtc {

// As much of SCTP (RFC 9260, RFC 3758) as one data channel needs that is agreed beforehand, unordered and
// without retransmits, and whose messages each fit a packet.
//
// A whole stack would hold messages back behind its congestion window whenever packets are lost, and they
// would arrive stale. This one sends at once, and leaves the rate to the snapshots' own control. It runs
// inside DTLS, so its peer is known and its cookie need prove nothing.
class SctpAssociation {
 public:
  // Without an acknowledgement for this long, the path counts as broken. A browser may delay one by 200 ms.
  static constexpr Time stall_timeout = std::chrono::milliseconds{600};
  static constexpr Time acknowledgement_delay = std::chrono::milliseconds{50};

  struct Received {
    std::vector<Bytes> messages;  // they point into the packet
    Packet reply;                 // may be empty
  };

  // The tag must not be zero.
  explicit SctpAssociation(std::uint32_t tag)
      : own_tag_(tag), next_tsn_(tag), forward_tsn_(tag - 1), acknowledged_tsn_(tag - 1) {}

  // What is malformed, or is not for this association, is ignored.
  Received receive(Bytes packet, Time now);
  // It must be open.
  Packet packet_with(Bytes message, Time now);
  // Empty unless an acknowledgement has waited in vain for a message to ride on.
  Packet due_acknowledgement(Time now);

  bool is_open() const { return state_ == State::Open; }
  bool is_closed() const { return state_ == State::Closed; }
  // Whether messages have arrived, and are not known to have stopped arriving.
  bool is_delivering(Time now) const { return was_acknowledged_ && unanswered_for(now) < stall_timeout; }
  Time unanswered_for(Time now) const { return unanswered_since_ ? now - *unanswered_since_ : Time{}; }

 private:
  enum class State : std::uint8_t { Listening, Greeted, Open, Closed };

  void take_chunk(std::uint32_t type, std::uint32_t flags, Bytes value, Time now, Received& received);
  void take_init(Bytes value, Packet& reply);
  void take_sack(Bytes value);
  void note_received(std::uint32_t tsn, Time now);
  void add_acknowledgement(Packet& packet);
  void seal(Packet& packet) const;

  State state_ = State::Listening;
  std::uint32_t own_tag_;
  std::uint32_t peer_tag_ = 0;
  std::uint32_t ports_ = 0;  // as they stand in a packet to the peer
  std::uint32_t next_tsn_;
  std::uint32_t forward_tsn_;  // nothing up to this one is still on its way
  std::uint32_t acknowledged_tsn_;
  std::uint32_t highest_received_tsn_ = 0;
  std::optional<Time> unacknowledged_since_;  // of what has come
  std::optional<Time> unanswered_since_;      // of what was sent
  bool was_acknowledged_ = false;
};

// Sets the checksum of a packet.
void set_checksum(Packet& packet);

}  // namespace mastaba::webrtc
