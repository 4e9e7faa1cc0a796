#pragma once

#include "mastaba/backend.hpp"
#include "server/access/admission.hpp"
#include "server/backend/courier.hpp"

// Runs a game's hooks off the tick.

namespace mastaba {

constexpr int admission_threads = 8;

// Empty without the hook. The threads end with its last copy, which waits for the calls under way.
Screening screening_by(const backend::Hooks& hooks, const Log& log);
Courier::Deliver delivery_to(const backend::Hooks& hooks);

}  // namespace mastaba
