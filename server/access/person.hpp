#pragma once

#include <optional>

#include "mastaba/sim/components.hpp"
#include "net/transport/address.hpp"

namespace mastaba {

// What a sanction can know someone by.
struct Person {
  PlayerId id;                     // of the seat: one for each account and name
  PlayerId account;                // zero for an absent player whose save does not say
  std::optional<Address> address;  // the latest; none for a player who has not been back since a restart

  PlayerId account_or_id() const { return account == PlayerId{} ? id : account; }
};

}  // namespace mastaba
