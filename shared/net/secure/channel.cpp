#include "net/secure/channel.hpp"

#include <stdexcept>

namespace mastaba {
namespace {

// This bit is set in the nonces of unreliable messages, so that none equals that of a reliable one.
constexpr std::uint64_t unreliable_nonces = std::uint64_t{1} << 63;
constexpr std::size_t sequence_bytes = 2;

static_assert(max_message_bytes + sequence_bytes + noise::tag_bytes <= max_sealed_bytes);

}  // namespace

Bytes SecureChannel::seal(Delivery delivery, Bytes plain, MessageBuffer& buffer) {
  if (plain.size() > max_message_bytes) throw std::length_error("a message is too long to encrypt");
  if (delivery == Delivery::Reliable) {
    noise::seal(send_key_, reliable_sent_, {}, plain, buffer.data());
    ++reliable_sent_;
    return {buffer.data(), plain.size() + noise::tag_bytes};
  }
  const std::uint64_t sequence = unreliable_sent_;
  ++unreliable_sent_;
  buffer[0] = static_cast<std::byte>(sequence);
  buffer[1] = static_cast<std::byte>(sequence >> 8);
  noise::seal(send_key_, unreliable_nonces | sequence, {}, plain, &buffer[sequence_bytes]);
  return {buffer.data(), sequence_bytes + plain.size() + noise::tag_bytes};
}

SecureChannel::Opened SecureChannel::open(Delivery delivery, Bytes sealed, MessageBuffer& buffer) {
  if (sealed.size() > buffer.size()) return {};
  if (delivery == Delivery::Unreliable) return open_unreliable(sealed, buffer);
  if (!noise::open(receive_key_, reliable_received_, {}, sealed, buffer.data())) return {};
  ++reliable_received_;
  return {Verdict::Authentic, {buffer.data(), sealed.size() - noise::tag_bytes}};
}

SecureChannel::Opened SecureChannel::open_unreliable(Bytes sealed, MessageBuffer& buffer) {
  if (sealed.size() < sequence_bytes) return {};
  // Only the low bits are sent. The sequence number is the one with those bits that is nearest to the newest.
  const auto low_bits = std::to_integer<unsigned>(sealed[0]) | std::to_integer<unsigned>(sealed[1]) << 8;
  const int ahead = static_cast<std::int16_t>(low_bits - newest_received_);
  const std::uint64_t sequence = newest_received_ + ahead;
  const Bytes body = sealed.subspan(sequence_bytes);
  if (!noise::open(receive_key_, unreliable_nonces | sequence, {}, body, buffer.data())) return {};

  if (ahead > 0) {
    received_ <<= ahead;
    newest_received_ = sequence;
  }
  const std::uint64_t age = newest_received_ - sequence;
  if (age >= replay_window || received_[age]) return {Verdict::Repeated};
  received_.set(age);
  return {Verdict::Authentic, {buffer.data(), body.size() - noise::tag_bytes}};
}

}  // namespace mastaba
