#pragma once

#include <string>
#include <string_view>

#include "net/protocol/message.hpp"
#include "net/session/session.hpp"

// What a client makes of a server's Farewell.
namespace mastaba {

// Each try costs the server a handshake and a line in its log.
constexpr Time refusal_retry_interval = std::chrono::seconds{2};

// A server's words end up in a terminal, which must not take them for commands.
std::string printable(std::string_view text);

SessionFailure failure_for(wire::Reason reason, bool gave_password);

struct ClientProgress {
  bool has_played = false;  // or watched, at any time in this session
  bool admitted = false;    // on the connection that the Farewell ends
};

// Whether the same Hello may be accepted a little later, so that the client should send it again.
bool refusal_may_pass(wire::Reason reason, ClientProgress progress);

}  // namespace mastaba
