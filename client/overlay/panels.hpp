#pragma once

#include "client/overlay/byte_rates.hpp"
#include "client/overlay/net_history.hpp"
#include "net/session/session.hpp"
#include "net/transport/link_conditions.hpp"

// Each `show` function fills part of the current ImGui window. A session must have a world.

namespace mastaba {

void show_graphs(const NetHistory& history);
// The sliders use the units of --lag, --jitter and --loss.
void show_link_sliders(LinkConditions& link);

// Such as "lag 200 ms, jitter 0 ms, loss 5%".
std::string link_text(const LinkConditions& link);

// A list of all that the client holds, with or without a body. Returns the one that was picked, if any.
EntityId show_entity_list(const WorldState& world, EntityId current);
// Its state and components. Below each predicted value stands the server's newest.
void show_entity(const ClientSession& session, EntityId entity);
void show_own_channels(const ClientSession& session);
void show_byte_rates(const ByteRates& rates);

}  // namespace mastaba
