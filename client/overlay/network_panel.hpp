#pragma once

#include "client/overlay/net_history.hpp"
#include "net/transport/link_conditions.hpp"

// Both fill part of the current ImGui window.
namespace mastaba {

void show_graphs(const NetHistory& history);
// The sliders use the units of --lag, --jitter and --loss.
void show_link_sliders(LinkConditions& link);

// Such as "lag 200 ms, jitter 0 ms, loss 5%".
std::string link_text(const LinkConditions& link);

}  // namespace mastaba
