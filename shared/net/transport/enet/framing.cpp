#include "net/transport/enet/framing.hpp"

#include <algorithm>

namespace mastaba {
namespace {

// Each packet of the kind Path starts with this.
struct PathHeader {
  enum class Type : std::uint8_t { Fragment, Probe, ProbeArrived };
  static constexpr std::size_t size = 6;

  Type type = Type::Fragment;
  std::uint8_t index = 0;  // of a fragment in its message
  std::uint16_t id = 0;    // of a fragment's message
  std::uint16_t message_bytes = 0;

  void write(std::span<std::byte> packet) const {
    const std::array<int, size> values{static_cast<int>(type), index,        id >> 8, id,
                                       message_bytes >> 8,     message_bytes};
    for (std::size_t i = 0; i < size; ++i) packet[i] = static_cast<std::byte>(values[i]);
  }
  static PathHeader read(Framing::Data packet) {
    const auto at = [&](std::size_t i) { return std::to_integer<std::uint8_t>(packet[i]); };
    return {static_cast<Type>(at(0)), at(1), static_cast<std::uint16_t>(at(2) << 8 | at(3)),
            static_cast<std::uint16_t>(at(4) << 8 | at(5))};
  }
};

constexpr std::size_t fragment_bytes = small_packet_bytes - PathHeader::size;
static_assert(PathHeader::size + max_sealed_bytes <= probe_packet_bytes);

void send_path_packet(const PathHeader& header, Framing::Data body, Framing::Output& output) {
  std::array<std::byte, probe_packet_bytes> packet{};
  header.write(packet);
  std::ranges::copy(body, packet.begin() + PathHeader::size);
  const bool padded = header.type == PathHeader::Type::Probe;
  output.send_packet(PacketKind::Path,
                     std::span(packet).first(padded ? packet.size() : PathHeader::size + body.size()));
}

// A probe may carry a message in place of some of its padding.
void send_probe(Framing::Data message, Framing::Output& output) {
  const auto message_bytes = static_cast<std::uint16_t>(message.size());
  send_path_packet({.type = PathHeader::Type::Probe, .message_bytes = message_bytes}, message, output);
}

// A packet of exactly small_packet_bytes says that more follows, so the last one may be empty.
void send_reliable(Framing::Data message, Framing::Output& output) {
  while (message.size() >= small_packet_bytes) {
    output.send_packet(PacketKind::Reliable, message.first(small_packet_bytes));
    message = message.subspan(small_packet_bytes);
  }
  output.send_packet(PacketKind::Reliable, message);
}

}  // namespace

bool Framing::send(Delivery delivery, Data message, Time now, Output& output) {
  if (delivery == Delivery::Reliable) {
    send_reliable(message, output);
    return false;
  }
  if (message.size() <= small_packet_bytes) {
    output.send_packet(PacketKind::Unreliable, message);
    return false;
  }
  const bool probe_is_due = probe_.count_large_message(now);
  if (!is_wide(now)) {
    send_fragments(message, output);
    return probe_is_due;
  }
  if (probe_is_due) {
    send_probe(message, output);
  } else {
    output.send_packet(PacketKind::Unreliable, message);
  }
  return false;
}

void Framing::send_lone_probe(Output& output) { send_probe({}, output); }

void Framing::send_fragments(Data message, Output& output) {
  PathHeader header{.id = next_id_, .message_bytes = static_cast<std::uint16_t>(message.size())};
  ++next_id_;
  while (!message.empty()) {
    const Data fragment = message.first(std::min(message.size(), fragment_bytes));
    send_path_packet(header, fragment, output);
    message = message.subspan(fragment.size());
    ++header.index;
  }
}

bool Framing::receive(PacketKind kind, Data packet, Time now, Time round_trip, Output& output) {
  if (kind == PacketKind::Reliable) return receive_reliable(packet, output);
  if (kind == PacketKind::Unreliable) {
    output.deliver(Delivery::Unreliable, packet);
    return true;
  }
  if (packet.size() < PathHeader::size) return false;
  const PathHeader header = PathHeader::read(packet);
  const Data body = packet.subspan(PathHeader::size);
  if (header.message_bytes > max_sealed_bytes) return false;
  switch (header.type) {
    case PathHeader::Type::Fragment:
      return receive_fragment(header.index, header.id, header.message_bytes, body, output);
    case PathHeader::Type::Probe:
      if (packet.size() != probe_packet_bytes) return false;
      send_path_packet({.type = PathHeader::Type::ProbeArrived}, {}, output);
      if (header.message_bytes > 0) output.deliver(Delivery::Unreliable, body.first(header.message_bytes));
      return true;
    case PathHeader::Type::ProbeArrived:
      probe_.confirm(now, round_trip);
      return true;
  }
  return false;
}

// A packet over the small size counts as a whole message too, so that a client of any version is answered.
bool Framing::receive_reliable(Data packet, Output& output) {
  const bool continued = packet.size() == small_packet_bytes;
  if (reliable_start_.empty() && !continued) {
    output.deliver(Delivery::Reliable, packet);
    return true;
  }
  if (reliable_start_.size() + packet.size() > max_sealed_bytes) return false;
  reliable_start_.insert(reliable_start_.end(), packet.begin(), packet.end());
  if (continued) return true;
  output.deliver(Delivery::Reliable, reliable_start_);
  reliable_start_.clear();
  return true;
}

bool Framing::receive_fragment(std::size_t index, std::uint16_t id, std::size_t total_bytes, Data fragment,
                               Output& output) {
  const std::size_t offset = index * fragment_bytes;
  if (offset >= total_bytes || fragment.size() != std::min(total_bytes - offset, fragment_bytes))
    return false;
  Reassembly& reassembly = reassemblies_[id % reassemblies_.size()];
  if (reassembly.missing == 0 || reassembly.id != id || reassembly.message.size() != total_bytes) {
    const std::size_t fragments = (total_bytes + fragment_bytes - 1) / fragment_bytes;
    reassembly.id = id;
    reassembly.missing = static_cast<std::uint8_t>((1U << fragments) - 1);
    reassembly.message.resize(total_bytes);
  }
  std::ranges::copy(fragment, std::span(reassembly.message).subspan(offset).begin());
  reassembly.missing &= static_cast<std::uint8_t>(~(1U << index));
  if (reassembly.missing == 0) output.deliver(Delivery::Unreliable, reassembly.message);
  return true;
}

}  // namespace mastaba
