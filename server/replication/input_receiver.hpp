#pragma once

#include "server/access/rate_limiter.hpp"
#include "server/replication/input_buffer.hpp"
#include "server/replication/link_context.hpp"

namespace mastaba {

// Checks what one client sends in an epoch, and turns it into its player's commands.
class InputReceiver {
 public:
  explicit InputReceiver(const Game& game) : buffer_(game.input()) {}

  // Reads the inputs that are new into `link.fresh_inputs`. False if they are malformed.
  bool decode(const LinkContext& link, const InputsHeader& header, BitReader& bits);
  // Keeps those until their ticks. `seen_tick` is that of the newest snapshot that the client has.
  void buffer_decoded(const LinkContext& link, const InputsHeader& header, Tick seen_tick);
  InputEcho take_echo() { return {echo_.sent_ms, echo_.arrival_tick, buffer_.take_lateness()}; }

  // Submits the input for the coming tick, if it differs from what the world holds.
  void submit_input(const LinkContext& link);
  // False if the command is malformed, or not one that a player may send.
  bool submit_command(const LinkContext& link, const wire::Command& command);

 private:
  InputBuffer buffer_;
  InputEcho echo_;
  // It counts in the world's ticks, which a loaded save turns back, so it must not outlast the epoch.
  RateLimiter command_limiter_{/*per_second=*/20, /*burst=*/60};
};

}  // namespace mastaba
