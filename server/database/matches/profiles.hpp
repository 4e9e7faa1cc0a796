#pragma once

#include <functional>

#include "server/database/connection.hpp"
#include "server/database/matches/match_report.hpp"
#include "sim/input_error.hpp"
#include "text/formats/json.hpp"

// Stored profiles. Each is a JSON object with a key for each field that has ever changed, under its dotted
// name. Keys that this build does not know stay as they are.

namespace mastaba {

struct UnreadableProfile : InputError {
  using InputError::InputError;
};

// Every field, in the stored form.
Json profile_fields_json(const Description& type, const std::byte* profile);

// The defaults for an account that has none. All three throw UnreadableProfile, and then change nothing.
ProfileBytes read_profile(Connection& connection, const Description& type, const std::string& account);
// Returns the profile as `edit` has left it.
ProfileBytes edit_profile(Connection& connection, const Description& type, const std::string& account,
                          const std::function<void(std::byte*)>& edit);
// Takes a share as a report's JSON has it, and adds what its stint has gained since its last share. A share
// from an earlier tick than that one is passed over, unless it `is_latest`, as after a recovery.
void store_share(Connection& connection, const Description& type, const Json& share, Tick tick,
                 bool is_latest);

// Also replaces one that cannot be read, and drops the keys of other builds.
void replace_profile(Connection& connection, const Description& type, const std::string& account,
                     const std::byte* profile);
// Forgets some of the stints that closed long ago. Returns whether more are due.
bool drop_closed_stints(Connection& connection, std::int64_t now_unix_s);

}  // namespace mastaba
