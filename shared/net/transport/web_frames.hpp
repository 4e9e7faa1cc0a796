#pragma once

#include <cstdint>

namespace mastaba {

// The first byte of each binary message on a page's WebSocket. client/browser/page/link.js has the same
// numbers.
enum class WebFrame : std::uint8_t {
  Reliable,
  Unreliable,
  Query,         // or its answer
  WantsChannel,  // from a page whose data channel has failed
};

}  // namespace mastaba
