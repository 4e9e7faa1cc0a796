#include "server/daemon/web_settings.hpp"

#include <fmt/core.h>

#include <sstream>

#include "net/protocol/invitation.hpp"
#include "net/transport/enet/resolver.hpp"
#include "sim/input_error.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_listed_addresses = 16;
// Past the ports that a search of the LAN asks.
constexpr int webrtc_port_offset = 10;

std::vector<Address> addresses_in(const LayeredSettings& server, std::string_view setting) {
  std::vector<Address> addresses;
  std::istringstream list(server.text(setting));
  for (std::string item; std::getline(list, item, ',');) {
    if (trimmed(item).empty()) continue;
    const std::optional<Address> address = parse_ip(item);
    if (!address)
      throw InputError(fmt::format("{} takes IP addresses, and {:?} is none", setting, trimmed(item)));
    addresses.push_back(*address);
  }
  if (addresses.size() > max_listed_addresses)
    throw InputError(fmt::format("{} takes at most {} addresses", setting, max_listed_addresses));
  return addresses;
}

std::uint16_t webrtc_port_of(const LayeredSettings& server) {
  if (server.has("webrtc_port")) return static_cast<std::uint16_t>(server.number("webrtc_port"));
  const auto port = static_cast<std::uint16_t>(server.number("port"));
  return port == 0 || port > 65535 - webrtc_port_offset
             ? 0
             : static_cast<std::uint16_t>(port + webrtc_port_offset);
}

}  // namespace

std::optional<WebOptions> web_options_of(const LayeredSettings& server, const ListenLimits& limits,
                                         const Log& log) {
  if (!server.has("web")) return std::nullopt;
  if (server.has("web_url") && !is_page_url(server.text("web_url")))
    throw InputError("web_url must begin with http:// or https://, and hold no spaces, accents, ? or #");
  Address address = resolve_address(server.text(server.has("web_bind") ? "web_bind" : "bind"), 0);
  address.port = static_cast<std::uint16_t>(server.number("port"));
  return WebOptions{.folder = server.text("web"),
                    .address = address,
                    .webrtc_port = webrtc_port_of(server),
                    .limits = limits,
                    .proxies = addresses_in(server, "web_proxy"),
                    .public_addresses = addresses_in(server, "web_public_ip"),
                    .log = log};
}

void use_public_webrtc_address(WebOptions& options, const std::string& address) {
  if (address.empty()) return;
  const Address resolved = resolve_address(address, 0);
  options.public_webrtc_port = resolved.port;
  if (options.public_addresses.empty()) options.public_addresses.push_back(resolved);
}

}  // namespace mastaba
