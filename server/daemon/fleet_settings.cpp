#include "server/daemon/fleet_settings.hpp"

#include <fmt/core.h>

#include "net/transport/enet/resolver.hpp"
#include "server/fleet/postgres/postgres_backend.hpp"
#include "text/utf8.hpp"

namespace mastaba {

void check_fleet_settings(const LayeredSettings& server) {
  if (!is_in_fleet(server)) return;
  check_database_url(std::string(trimmed(server.text("database"))));
  if (server.has("load") || server.has("save") || server.is_on("fresh"))
    throw InputError(
        "load, save and fresh are for a server alone; in a fleet, use ctl load, ctl save and ctl map");
}

void use_fleet_database(const Game& game, const LayeredSettings& server, HostOptions& host) {
  if (!is_in_fleet(server)) return;
  check_fleet_settings(server);
  host.store.open_shared = [&game, url = std::string(trimmed(server.text("database")))](const Key& secret) {
    return std::make_unique<PostgresBackend>(url, game.definition().name,
                                             ExchangeKeys::from_secret(secret).public_key);
  };
}

FleetOptions fleet_options_of(const LayeredSettings& server, const Address& bound,
                              const std::optional<GameServerState>& pod, std::size_t max_clients,
                              const Log& log) {
  std::string written = pod ? pod->public_address : bound.text();
  if (server.has("public_address")) written = trimmed(server.text("public_address"));
  ServerPlace place{resolve_address(written, bound.port)};
  if (!place.address.is_ipv4())
    throw InputError("public_address must have an IPv4 address, which native players need");
  if (server.has("web")) {
    const std::string host = written.substr(0, written.find(':'));
    place.page_url = server.has("web_url") ? server.text("web_url")
                                           : fmt::format("http://{}:{}/", host, place.address.port);
  }
  if (place.is_on_same_host())
    log(LogLevel::Warning, "without public_address, all servers of this fleet must be on one machine");
  log(LogLevel::Info, "this server joins its fleet as " + place.address.text());
  return {std::string(trimmed(server.text("database"))), std::move(place), max_clients};
}

}  // namespace mastaba
