#pragma once

#include <optional>
#include <vector>

#include "platform/rate_limiter.hpp"
#include "server/replication/link_context.hpp"

namespace mastaba {

// Takes each of one client's commands once, however often it is sent, and holds it until its tick.
class CommandReceiver {
 public:
  // `applied` is the sequence number of the last command that the world has had.
  explicit CommandReceiver(std::uint32_t applied = 0) : applied_(applied) {}

  // Reads the commands of an Inputs message. False if they cannot be read, or come from a spectator.
  bool receive(const LinkContext& link, const InputsHeader& header, BitReader& bits);
  // Submits those whose tick is the coming one, or has passed. Call it after submitting that tick's input.
  void submit_due(const LinkContext& link);

  std::uint32_t applied() const { return applied_; }

 private:
  struct Waiting {
    Tick tick = 0;
    std::optional<WorldCommand> command;  // nothing in place of a forbidden one
  };

  void accept(const LinkContext& link, const TickCommand& sent);

  std::uint32_t applied_;
  std::vector<Waiting> waiting_;  // their sequence numbers follow applied_
  // It counts in the world's ticks, which a loaded save turns back, so it must not outlast the epoch.
  RateLimiter limiter_{commands_per_second, /*burst=*/max_commands_in_flight};
};

}  // namespace mastaba
