#pragma once

#include "server/replication/event_sender.hpp"
#include "server/replication/snapshot/baseline.hpp"

namespace mastaba {

// Builds one client's snapshot of this tick, and sends it. Start here to follow a snapshot's path.
void send_snapshot(const LinkContext& link, const InputEcho& echo, EventSender& events, Baseline& baseline);

}  // namespace mastaba
