#pragma once

#include <optional>

#include "server/settings/setting.hpp"
#include "server/web/web_options.hpp"

namespace mastaba {

// Nothing unless the server is to serve browsers. Throws InputError, naming the setting.
std::optional<WebOptions> web_options_of(const LayeredSettings& server, const ListenLimits& limits,
                                         const Log& log);

// For a port that is mapped to another, as under Agones. An empty text changes nothing. Throws InputError.
void use_public_webrtc_address(WebOptions& options, const std::string& address);

}  // namespace mastaba
