#pragma once

#include "server/host/host.hpp"
#include "server/settings/plan.hpp"

namespace mastaba {

// Before the first tick: opens the configuration's rooms and the others that were open, each with its match,
// and enters them in the registry. Throws InputError if a configured room cannot open.
void start_rooms(const Configuration& configuration, const std::vector<StoredRoom>& stored,
                 RotationReader& reader, Registry& registry, Host& host, const Log& log);

}  // namespace mastaba
