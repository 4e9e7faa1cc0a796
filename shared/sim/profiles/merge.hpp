#pragma once

#include "mastaba/detail/description.hpp"

namespace mastaba {

// What one seat has done to a profile.
struct ProfileChange {
  const std::byte* before = nullptr;
  const std::byte* after = nullptr;
  bool is_to_stand_in = false;  // the seat had the defaults in place of the stored profile
};

// Makes the same change to a profile that others may have changed meanwhile. A number moves by as much,
// unless its field says otherwise, and stays in its range. A list gains and loses the same items. Any other
// field takes the new value, but from a stand-in only where the profile has the default.
void merge_profile(const Description& type, const ProfileChange& change, std::byte* profile);

// The numbers that move by a seat's gain or loss.
std::vector<const Field*> totals_of(const Description& type);

}  // namespace mastaba
