#pragma once

#include <memory>
#include <vector>

#include "net/protocol/message.hpp"
#include "net/transport/transport.hpp"

// Reliable messages of any length, in parts that each fit a datagram.

namespace mastaba {

// Shared, so that a level is held once however many download it.
using SharedMessage = std::shared_ptr<const std::vector<std::byte>>;

inline SharedMessage share_message(Bytes message) {
  return std::make_shared<const std::vector<std::byte>>(message.begin(), message.end());
}

// Paces long messages to one peer, so that a download does not flood its link.
class Outbox {
 public:
  // With its table and encryption, a part fills two of the transport's small datagrams.
  static constexpr std::size_t part_bytes = 928;
  static constexpr std::size_t window_bytes = std::size_t{48} * 1024;  // unacknowledged at any time

  void push(SharedMessage message) { queue_.push_back(std::move(message)); }
  bool empty() const { return queue_.empty(); }
  // Sends as much as the window allows. Returns whether that was anything.
  bool pump(Transport& transport, PeerId peer, MessageWriter& writer);

 private:
  std::vector<SharedMessage> queue_;
  std::size_t sent_bytes_ = 0;
};

// Puts the parts together again.
class Assembler {
 public:
  // False for a part that does not follow the last, or whose message is longer than `max_bytes`.
  bool add(const wire::Part& part, std::size_t max_bytes);
  bool complete() const { return total_bytes_ > 0 && bytes_.size() == total_bytes_; }
  std::vector<std::byte> take();

  std::size_t received_bytes() const { return bytes_.size(); }
  std::size_t total_bytes() const { return total_bytes_; }

 private:
  std::vector<std::byte> bytes_;
  std::size_t total_bytes_ = 0;
};

}  // namespace mastaba
