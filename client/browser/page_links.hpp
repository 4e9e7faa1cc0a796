#pragma once

#include "client/lobby/query_finder.hpp"
#include "net/protocol/server_place.hpp"
#include "net/transport/transport.hpp"

// Connections from a page, through client/browser/page/link.js.
namespace mastaba {

// A page cannot look names up, so each server's URL gets a made-up address. It takes a URL, HOST or
// HOST:PORT. Throws InputError if the page cannot reach such a server.
Address address_for_server(const std::string& server);

// Nothing if that server of a fleet has no page that this one may reach.
std::optional<Address> address_for_place(const ServerPlace& place, const std::string& reached);
std::string page_url_of(const std::string& server);
std::unique_ptr<Transport> make_page_transport();
std::unique_ptr<QueryChannel> make_page_query_channel();

}  // namespace mastaba
