#pragma once

#include "server/admin/routes/routes.hpp"

namespace mastaba {

// Runs the order as the admin's request that does the same, so that it is stored and logged like one. Then it
// tells the moderator how that went. It waits for ticks.
void carry_out(const AdminContext& context, const ModeratorOrder& order);

}  // namespace mastaba
