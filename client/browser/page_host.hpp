#pragma once

#include "client/system/own_server.hpp"

namespace mastaba {

// A server for the page's own player and bots, ticked from the frames. It keeps nothing. The first two
// arguments must outlive it.
std::unique_ptr<OwnServer> make_page_host(const Game& game, const BotSupport& bots,
                                          const OwnServerOptions& options);

}  // namespace mastaba
