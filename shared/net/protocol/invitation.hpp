#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "net/secure/keys.hpp"

namespace mastaba {

// All that a friend needs to join a room, as one string: mastaba://HOST:PORT/ROOM#KEY
struct Invitation {
  std::string address;  // as resolve_address reads it
  std::string room;
  Key server_key{};

  std::string text() const;
  // Nothing if the text holds none. Words around one, as in a pasted message, are ignored. Throws InputError
  // if it is cut short or mistyped.
  static std::optional<Invitation> find_in(std::string_view text);

  friend bool operator==(const Invitation&, const Invitation&) = default;
};

// A name that nobody can guess, for a room that a player opens.
std::string new_private_room_name();
bool is_private_room_name(std::string_view name);

}  // namespace mastaba
