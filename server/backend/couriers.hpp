#pragma once

#include <list>

#include "server/backend/hooks.hpp"
#include "server/backend/webhook.hpp"
#include "server/database/store.hpp"

namespace mastaba {

// The receivers that a server has: the webhook, the hook match_ended, both or neither.
std::vector<std::string> receivers_of(const LayeredSettings& server, const backend::Hooks& hooks);
// A courier for each of them. The store must have been opened with those receivers, and must outlive them.
std::list<Courier> start_couriers(const LayeredSettings& server, const backend::Hooks& hooks, Store& store,
                                  const std::filesystem::path& data_folder, const Log& log);

}  // namespace mastaba
