#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "net/transport/enet/path_probe.hpp"

// How messages become ENet packets that get through any path. docs/protocol.md gives the layout.
namespace mastaba {

// What is left for UDP's payload of the 576 bytes that every IPv4 host must take, after the longest headers.
constexpr std::size_t small_datagram_bytes = 508;
// ENet's header for a datagram, plus the longer of its two headers for a packet.
constexpr std::size_t packet_overhead_bytes = 12;
constexpr std::size_t small_packet_bytes = small_datagram_bytes - packet_overhead_bytes;
constexpr std::size_t probe_packet_bytes = max_datagram_bytes - packet_overhead_bytes;

enum class PacketKind : std::uint8_t {
  Reliable,    // a message, or a fragment that the next packet continues
  Unreliable,  // a whole message
  Path,        // unreliable too: a fragment, a probe or its acknowledgement
};

// One connection's framing, in both directions. Reliable messages always travel in small packets, since a
// packet that is too large for the path could never be taken back. A large unreliable message travels whole
// while the path is known to be wide, and otherwise in fragments.
class Framing {
 public:
  using Data = std::span<const std::byte>;

  class Output {
   public:
    virtual void send_packet(PacketKind kind, Data packet) = 0;
    virtual void deliver(Delivery delivery, Data message) = 0;

   protected:
    ~Output() = default;
  };

  // True if a probe is due on a path that may be narrow. The caller is to call send_lone_probe once all else
  // has left, since ENet packs small packets into large datagrams while it holds a large one.
  bool send(Delivery delivery, Data message, Time now, Output& output);
  static void send_lone_probe(Output& output);
  // False for a packet that is malformed.
  bool receive(PacketKind kind, Data packet, Time now, Time round_trip, Output& output);

  bool is_wide(Time now) const { return probe_.is_wide(now); }

 private:
  // An unreliable message of which some fragments have come.
  struct Reassembly {
    std::uint16_t id = 0;
    std::uint8_t missing = 0;  // a bit for each fragment
    std::vector<std::byte> message;
  };

  void send_fragments(Data message, Output& output);
  bool receive_reliable(Data packet, Output& output);
  bool receive_fragment(std::size_t index, std::uint16_t id, std::size_t total_bytes, Data fragment,
                        Output& output);

  PathProbe probe_;
  std::uint16_t next_id_ = 0;
  std::vector<std::byte> reliable_start_;   // of a message whose last fragment has yet to come
  std::array<Reassembly, 4> reassemblies_;  // by the low bits of their ids
};

}  // namespace mastaba
