#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "net/transport/transport.hpp"
#include "sim/invariant.hpp"
#include "sim/prefetch.hpp"

namespace mastaba {

// The low bits of a PeerId are a small index, which a later peer may use again. The bits above them count the
// peers, so a later peer has a higher id.
constexpr int peer_index_bits = 24;

constexpr std::size_t index_of(PeerId peer) {
  return static_cast<std::uint64_t>(peer) & ((std::uint64_t{1} << peer_index_bits) - 1);
}

// One layer's state for each connection. Every layer finds its own by the same index, without hashing. A
// peer's state never moves.
template <class State>
class PeerTable {
 public:
  // Null if it has none for this peer.
  State* find(PeerId peer) const {
    Entry* entry = entry_of(peer);
    return entry != nullptr && entry->peer == peer && entry->state ? &*entry->state : nullptr;
  }
  State& at(PeerId peer) const {
    State* state = find(peer);
    invariant(state != nullptr, "the peer is known");
    return *state;
  }
  State& find_or_add(PeerId peer) {
    if (State* state = find(peer)) return *state;
    while (entry_of(peer) == nullptr) pages_.push_back(std::make_unique<Page>());
    Entry& entry = *entry_of(peer);
    invariant(!entry.state, "a peer is forgotten before its index is used again");
    entry.peer = peer;
    ++size_;
    return entry.state.emplace(State{});
  }
  // Does nothing if it has none for this peer.
  void erase(PeerId peer) {
    if (find(peer) == nullptr) return;
    entry_of(peer)->state.reset();
    --size_;
  }

  std::size_t size() const { return size_; }
  // The visitor may erase peers.
  void each(const auto& visit) const {
    for (const std::unique_ptr<Page>& page : pages_) {
      for (const Entry& entry : *page) {
        if (entry.state) visit(*entry.state);
      }
    }
  }

  void prefetch(PeerId peer) const {
    if (const Entry* entry = entry_of(peer)) mastaba::prefetch(*entry);
  }
  // Does nothing while most places are empty, as when a crowd has gone.
  void prefetch_all() const {
    if (2 * size_ < pages_.size() * page_entries) return;
    for (const std::unique_ptr<Page>& page : pages_) mastaba::prefetch(*page);
  }

 private:
  static constexpr std::size_t page_entries = 16;

  struct Entry {
    PeerId peer{};
    std::optional<State> state;
  };
  using Page = std::array<Entry, page_entries>;

  Entry* entry_of(PeerId peer) const {
    const std::size_t page = index_of(peer) / page_entries;
    return page < pages_.size() ? &(*pages_[page])[index_of(peer) % page_entries] : nullptr;
  }

  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t size_ = 0;
};

}  // namespace mastaba
