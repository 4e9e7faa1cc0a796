#pragma once

#include <functional>
#include <span>
#include <vector>

#include "net/protocol/inputs.hpp"
#include "sim/prediction/marks.hpp"

namespace mastaba {

// A player's commands, each kept until it is sure to have been applied exactly once. It outlasts connections.
class CommandLog {
 public:
  struct Entry {
    TickCommand timed;
    Tick seen_tick = 0;                  // of the newest snapshot when it was given
    bool is_from_earlier_epoch = false;  // or connection, in which its events were predicted already
  };
  // What a Welcome says.
  struct Resumption {
    std::uint32_t epoch = 0;
    Tick tick = 0;
    Tick joined_tick = 0;
    std::uint32_t applied = 0;
  };

  // False, and no change, when too many are unacknowledged.
  bool add(const Entry& entry);
  // Takes what a snapshot of that tick says.
  void acknowledge(std::uint8_t applied_low_bits, Tick tick);
  // Keeps the commands that the world still lacks, and that were meant for the entity which it holds.
  void resume(const Resumption& server);
  void drop_unless(const std::function<bool(const WorldCommand&)>& can_be_sent);

  // Oldest first. Their sequence numbers follow applied().
  std::span<const Entry> unacknowledged() const { return std::span(entries_).subspan(acknowledged_); }
  std::uint32_t applied() const { return applied_; }

 private:
  // The first ones are acknowledged. They are kept because a crash loses the server's last moments.
  std::vector<Entry> entries_;
  std::size_t acknowledged_ = 0;
  std::uint32_t applied_ = 0;
  std::uint32_t epoch_ = 0;
  Tick newest_tick_ = 0;
};

}  // namespace mastaba
