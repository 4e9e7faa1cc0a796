#pragma once

#include <string>
#include <string_view>

#include "net/secure/keys.hpp"

namespace mastaba {

// Names that admit nobody, for rooms that are entered by knowing a secret. They follow from the secret and
// the server's key, so the server need not store the secret.
class Pseudonyms {
 public:
  explicit Pseudonyms(const Key& server_secret) : server_secret_(server_secret) {}

  // Whether that is the secret in an invitation to a private room, however it is typed.
  static bool is_invitation(std::string_view typed);

  // The name of the private room to which that invitation leads.
  std::string private_name(std::string_view invitation) const;
  // The id under which an unlisted room's files go.
  std::string unlisted_id(std::string_view name) const;
  // Stands for an IP address where that is only compared, so that the address is not stored.
  std::string address_id(std::string_view ip_text) const;
  // The key from which the tags of that room's people follow.
  Key tag_key(std::string_view room) const;

 private:
  Key server_secret_;
};

}  // namespace mastaba
