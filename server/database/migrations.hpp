#pragma once

#include "server/database/connection.hpp"

namespace mastaba {

// Brings the schema up to this build's, each migration in a transaction. It writes nothing to a database that
// is up to date. Throws InputError for the schema of a later release, and otherwise DatabaseError.
void migrate(Connection& connection);

}  // namespace mastaba
