#pragma once

#include "server/replication/input_buffer.hpp"
#include "server/replication/link_context.hpp"

namespace mastaba {

bool texts_are_utf8(const Description& type, const std::byte* record);

// Checks the inputs that one client sends in an epoch, and turns them into its player's commands.
class InputReceiver {
 public:
  explicit InputReceiver(const Game& game) : buffer_(game.input()) {}

  // Reads the inputs that are new into `link.fresh_inputs`. False if they are malformed.
  bool decode(const LinkContext& link, const InputsHeader& header, BitReader& bits);
  // Keeps those until their ticks. `seen_tick` is that of the newest snapshot that the client has.
  void buffer_decoded(const LinkContext& link, const InputsHeader& header, Tick seen_tick);
  InputEcho take_echo() {
    return {echo_.sent_ms, echo_.arrival_tick, buffer_.take_lateness(), buffer_.newest_tick()};
  }

  // Submits the input for the coming tick, if it differs from what the world holds. Returns whether the
  // player has moved a control.
  bool submit_input(const LinkContext& link);
  void prefetch() const { buffer_.prefetch(); }

 private:
  InputBuffer buffer_;
  InputEcho echo_;
};

}  // namespace mastaba
