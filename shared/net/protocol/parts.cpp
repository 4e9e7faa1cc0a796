#include "net/protocol/parts.hpp"

#include <algorithm>
#include <utility>

namespace mastaba {

bool Outbox::pump(Transport& transport, PeerId peer, MessageWriter& writer) {
  if (queue_.empty()) return false;
  const std::size_t waiting_before = transport.unacknowledged_bytes(peer);
  for (std::size_t waiting = waiting_before; !queue_.empty() && waiting < window_bytes;) {
    const Bytes whole = *queue_.front();
    const Bytes piece = whole.subspan(sent_bytes_, std::min(part_bytes, whole.size() - sent_bytes_));
    if (piece.size() == whole.size()) {
      transport.send(peer, Delivery::Reliable, whole);
    } else {
      const auto part =
          wire::CreatePart(writer.builder(), static_cast<std::uint32_t>(whole.size()),
                           static_cast<std::uint32_t>(sent_bytes_), add_bytes(writer.builder(), piece));
      transport.send(peer, Delivery::Reliable, writer.finish(wire::Type::Part, part));
    }
    waiting += piece.size();
    sent_bytes_ += piece.size();
    if (sent_bytes_ == whole.size()) {
      queue_.erase(queue_.begin());
      sent_bytes_ = 0;
    }
  }
  return waiting_before < window_bytes;
}

bool Assembler::add(const wire::Part& part, std::size_t max_bytes) {
  const Bytes piece = bytes_of(*part.bytes());
  if (part.total_bytes() > max_bytes) return false;
  if (part.offset() == 0) {
    bytes_.clear();
    total_bytes_ = part.total_bytes();
  }
  if (part.offset() != bytes_.size() || part.total_bytes() != total_bytes_ ||
      piece.size() > total_bytes_ - bytes_.size()) {
    return false;
  }
  bytes_.insert(bytes_.end(), piece.begin(), piece.end());
  return true;
}

std::vector<std::byte> Assembler::take() {
  total_bytes_ = 0;
  return std::exchange(bytes_, {});
}

}  // namespace mastaba
