#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "net/secure/keys.hpp"

namespace mastaba {

// All that a friend needs to join a room, as one string: mastaba://HOST:PORT/ROOM#KEY
// Where the server has a page, that string follows the page's address as its fragment, which no browser sends
// out.
struct Invitation {
  std::string address;  // as resolve_address reads it
  std::string room;
  Key server_key{};
  std::string page = {};  // a URL, or empty

  std::string text() const;
  // Nothing if the text holds none. Words around one, as in a pasted message, are ignored. Throws InputError
  // if it is cut short or mistyped.
  static std::optional<Invitation> find_in(std::string_view text);

  friend bool operator==(const Invitation&, const Invitation&) = default;
};

// What a server that serves browsers tells its clients, so that an invitation works for both kinds.
struct WebAddresses {
  static constexpr std::size_t max_url_bytes = 256;

  std::uint16_t port = 0;  // zero if there is no page
  std::string page_url;    // if it is not at the host and port that native players use
};

// Whether it is a URL of HTTP or HTTPS in plain ASCII, without a query or a fragment.
bool is_page_url(std::string_view text);

// The HOST or HOST:PORT of such a URL. Any other text is given back.
std::string_view authority_in(std::string_view server);

// `server` is how the inviter has reached it: HOST, HOST:PORT, or the URL of its page.
Invitation invitation_to(const std::string& server, const WebAddresses& web, std::string room,
                         const Key& key);

// A name that nobody can guess, for a room that a player opens.
std::string new_private_room_name();
bool is_private_room_name(std::string_view name);

}  // namespace mastaba
