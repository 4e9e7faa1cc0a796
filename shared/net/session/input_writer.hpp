#pragma once

#include "net/session/command_log.hpp"
#include "net/session/input_history.hpp"
#include "net/session/server_rules.hpp"

// The two lists of an Inputs message.

namespace mastaba {

void write_commands(BitWriter& bits, const ServerRules& rules, const CommandLog& log, Tick newest_tick);

// Writes the newest input, and the others after `acknowledged_tick`. Those before `timely_tick` cannot reach
// the server in time, and it would use only their one-shot fields, so only those are sent.
void write_inputs(BitWriter& bits, const ServerRules& rules, const InputHistory& inputs,
                  Tick acknowledged_tick, Tick timely_tick);

}  // namespace mastaba
