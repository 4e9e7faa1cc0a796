#pragma once

#include <string_view>

#include "net/transport/address.hpp"

namespace mastaba {

// Reads "host", "host:port", "[IPv6]:port" or a bare IPv6 address. A name is looked up, which may block,
// and its IPv4 address is preferred. Throws InputError with the cause.
Address resolve_address(std::string_view text, std::uint16_t default_port);

}  // namespace mastaba
