#pragma once

#include "net/session/session.hpp"

// Each fills part of the current ImGui window, and needs a session that has a world.
namespace mastaba {

// A list of all that the client holds, with or without a body. Returns the one that was picked, if any.
EntityId show_entity_list(const WorldState& world, EntityId current);
// Its state and components. Below each predicted value stands the server's newest.
void show_entity(const ClientSession& session, EntityId entity);
void show_own_channels(const ClientSession& session);

}  // namespace mastaba
