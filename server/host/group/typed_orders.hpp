#pragma once

#include "net/protocol/group.hpp"
#include "net/protocol/typed_command.hpp"

// The commands that a player types into the chat.

namespace mastaba {

struct Rights {
  bool has_votes = false;
  bool has_lobby = false;
  bool is_owner = false;
  bool is_moderator = false;
};

// Nothing for /help. Throws InputError, with words for the player.
std::optional<Order> order_typed(const TypedCommand& command);
std::vector<std::string> help_lines(const Rights& rights);

}  // namespace mastaba
