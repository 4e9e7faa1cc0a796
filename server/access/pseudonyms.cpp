#include "server/access/pseudonyms.hpp"

#include "mastaba/sim/level.hpp"
#include "net/protocol/invitation.hpp"

namespace mastaba {
namespace {

std::string disguised(std::string_view prefix, const Key& secret, std::string_view name) {
  constexpr std::size_t digits = 12;
  const std::string whole = std::string(prefix) + name_key(name);
  return std::string(prefix) + key_text(keyed_hash(secret, whole)).substr(0, digits);
}

}  // namespace

bool Pseudonyms::is_invitation(std::string_view typed) { return is_private_room_name(name_key(typed)); }

std::string Pseudonyms::private_name(std::string_view invitation) const {
  return disguised("private-", server_secret_, invitation);
}

std::string Pseudonyms::unlisted_id(std::string_view name) const {
  // Everyone knows that name, so there is nothing to hide.
  if (same_name(name, "main")) return std::string(name);
  return disguised("unlisted-", server_secret_, name);
}

std::string Pseudonyms::address_id(std::string_view ip_text) const {
  return disguised("address-", server_secret_, ip_text);
}

Key Pseudonyms::tag_key(std::string_view room) const {
  return keyed_hash(server_secret_, "tags-" + name_key(room));
}

}  // namespace mastaba
