#include "server/web/webrtc/sctp.hpp"

#include <algorithm>
#include <boost/crc.hpp>

namespace mastaba::webrtc {
namespace {

enum ChunkType : std::uint8_t {
  DataChunk = 0,
  InitChunk = 1,
  InitAckChunk = 2,
  SackChunk = 3,
  HeartbeatChunk = 4,
  HeartbeatAckChunk = 5,
  AbortChunk = 6,
  ShutdownChunk = 7,
  CookieEchoChunk = 10,
  CookieAckChunk = 11,
  ReconfigChunk = 130,  // with which a browser closes its channel
  ForwardTsnChunk = 192,
};

constexpr std::size_t sctp_header_bytes = 12;
constexpr std::size_t checksum_place = 8;
constexpr std::size_t data_header_bytes = 12;
constexpr std::size_t max_heartbeat_bytes = 256;
constexpr std::uint32_t whole_message_flags = 0b011;
constexpr std::uint32_t unordered_flag = 0b100;
constexpr std::uint32_t binary_protocol = 53;
constexpr std::uint32_t receive_window_bytes = 1 << 20;
// A longer message goes without an acknowledgement, so that its datagram fits any path.
constexpr std::size_t max_message_with_riders_bytes = 1100;

bool is_later(std::uint32_t tsn, std::uint32_t other) { return static_cast<std::int32_t>(tsn - other) > 0; }

std::uint32_t checksum_of(Bytes packet) {
  boost::crc_optimal<32, 0x1EDC6F41, 0xFFFFFFFF, 0xFFFFFFFF, true, true> crc32c;
  constexpr std::uint32_t blank = 0;
  crc32c.process_bytes(packet.data(), checksum_place);
  crc32c.process_bytes(&blank, sizeof blank);
  crc32c.process_bytes(packet.data() + sctp_header_bytes, packet.size() - sctp_header_bytes);
  // It alone is sent with its lowest byte first.
  return __builtin_bswap32(crc32c.checksum());
}

void add_chunk_header(Packet& packet, ChunkType type, std::size_t value_bytes, std::uint32_t flags = 0) {
  if (packet.empty()) packet.resize(sctp_header_bytes);
  add_number(packet, 1, type);
  add_number(packet, 1, flags);
  add_number(packet, 2, 4 + value_bytes);
}

void add_chunk(Packet& packet, ChunkType type, std::initializer_list<std::uint32_t> words) {
  add_chunk_header(packet, type, 4 * words.size());
  for (const std::uint32_t word : words) add_number(packet, 4, word);
}

}  // namespace

void set_checksum(Packet& packet) { set_number(packet, checksum_place, 4, checksum_of(packet)); }

SctpAssociation::Received SctpAssociation::receive(Bytes packet, Time now) {
  Received received;
  if (is_closed() || packet.size() < sctp_header_bytes + 4) return received;
  const bool is_init = number_at(packet, sctp_header_bytes, 1) == InitChunk;
  if (number_at(packet, 4, 4) != (is_init ? 0 : own_tag_) ||
      number_at(packet, checksum_place, 4) != checksum_of(packet))
    return received;
  if (is_init && !is_open()) ports_ = number_at(packet, 2, 2) << 16 | number_at(packet, 0, 2);

  for (std::size_t place = sctp_header_bytes; place + 4 <= packet.size();) {
    const std::size_t size = number_at(packet, place + 2, 2);
    if (size < 4 || size > packet.size() - place) break;
    take_chunk(number_at(packet, place, 1), number_at(packet, place + 1, 1),
               packet.subspan(place + 4, size - 4), now, received);
    // An INIT stands alone, and its packet has no tag to vouch for anything else.
    if (is_init) break;
    place += padded(size);
  }
  if (!received.reply.empty()) seal(received.reply);
  return received;
}

void SctpAssociation::take_chunk(std::uint32_t type, std::uint32_t flags, Bytes value, Time now,
                                 Received& received) {
  const bool may_reply = received.reply.empty();
  if (type == AbortChunk || type == ShutdownChunk || type == ReconfigChunk) {
    state_ = State::Closed;
  } else if (type == InitChunk && may_reply && (state_ == State::Listening || state_ == State::Greeted)) {
    take_init(value, received.reply);
  } else if (type == CookieEchoChunk && may_reply && (state_ == State::Greeted || is_open())) {
    state_ = State::Open;
    add_chunk(received.reply, CookieAckChunk, {});
  } else if (!is_open()) {
    return;
  } else if (type == DataChunk && value.size() > data_header_bytes) {
    note_received(number_at(value, 0, 4), now);
    if ((flags & whole_message_flags) == whole_message_flags && number_at(value, 8, 4) == binary_protocol)
      received.messages.push_back(value.subspan(data_header_bytes));
  } else if (type == ForwardTsnChunk && value.size() >= 4) {
    note_received(number_at(value, 0, 4), now);
  } else if (type == SackChunk) {
    take_sack(value);
  } else if (type == HeartbeatChunk && may_reply && value.size() <= max_heartbeat_bytes) {
    add_chunk_header(received.reply, HeartbeatAckChunk, value.size());
    add_padded(received.reply, value);
  }
}

void SctpAssociation::take_init(Bytes value, Packet& reply) {
  constexpr std::uint32_t streams_each_way = 16 << 16 | 16;
  constexpr std::uint32_t cookie_parameter = 0x0007'0008;
  constexpr std::uint32_t forward_tsn_supported_parameter = 0xC000'0004;
  if (value.size() < 16) return;
  state_ = State::Greeted;
  peer_tag_ = number_at(value, 0, 4);
  highest_received_tsn_ = number_at(value, 12, 4) - 1;
  add_chunk(reply, InitAckChunk,
            {own_tag_, receive_window_bytes, streams_each_way, next_tsn_, cookie_parameter, own_tag_,
             forward_tsn_supported_parameter});
}

// The peer keeps a list of its gaps until it is told to give them up.
void SctpAssociation::take_sack(Bytes value) {
  constexpr std::size_t fixed_bytes = 12;
  if (value.size() < fixed_bytes) return;
  const std::uint32_t cumulative_tsn = number_at(value, 0, 4);
  const std::size_t gap_blocks = number_at(value, 8, 2);
  if (value.size() < fixed_bytes + 4 * gap_blocks) return;
  const std::uint32_t highest_tsn =
      cumulative_tsn + (gap_blocks > 0 ? number_at(value, fixed_bytes + 4 * gap_blocks - 2, 2) : 0);
  if (!is_later(next_tsn_, highest_tsn)) return;
  if (is_later(cumulative_tsn, acknowledged_tsn_)) acknowledged_tsn_ = cumulative_tsn;
  if (is_later(highest_tsn, forward_tsn_)) forward_tsn_ = highest_tsn;
  was_acknowledged_ = true;
  unanswered_since_.reset();
}

// Nothing is ever sent again, so a gap is acknowledged with what follows it. The browser's window then stays
// open.
void SctpAssociation::note_received(std::uint32_t tsn, Time now) {
  if (is_later(tsn, highest_received_tsn_)) highest_received_tsn_ = tsn;
  if (!unacknowledged_since_) unacknowledged_since_ = now;
}

void SctpAssociation::add_acknowledgement(Packet& packet) {
  add_chunk(packet, SackChunk, {highest_received_tsn_, receive_window_bytes, /*no gaps or duplicates*/ 0});
  unacknowledged_since_.reset();
}

Packet SctpAssociation::packet_with(Bytes message, Time now) {
  Packet packet;
  if (message.size() <= max_message_with_riders_bytes) {
    if (unacknowledged_since_) add_acknowledgement(packet);
    if (is_later(forward_tsn_, acknowledged_tsn_)) add_chunk(packet, ForwardTsnChunk, {forward_tsn_});
  }
  add_chunk_header(packet, DataChunk, data_header_bytes + message.size(),
                   whole_message_flags | unordered_flag);
  for (const std::uint32_t word : {next_tsn_, /*stream and its sequence*/ 0U, binary_protocol})
    add_number(packet, 4, word);
  add_padded(packet, message);
  seal(packet);
  ++next_tsn_;
  if (!unanswered_since_) unanswered_since_ = now;
  return packet;
}

Packet SctpAssociation::due_acknowledgement(Time now) {
  Packet packet;
  if (!is_open() || !unacknowledged_since_ || now - *unacknowledged_since_ < acknowledgement_delay)
    return packet;
  add_acknowledgement(packet);
  seal(packet);
  return packet;
}

void SctpAssociation::seal(Packet& packet) const {
  set_number(packet, 0, 4, ports_);
  set_number(packet, 4, 4, peer_tag_);
  set_checksum(packet);
}

}  // namespace mastaba::webrtc
