#pragma once

#include "record/migration/losses.hpp"
#include "record/migration/recorded_names.hpp"

namespace mastaba {

// The tuning that a file's match was played with, in this build's keys. A value is cut to its key's range, as
// the entities' values are, so those that came from it still equal it.
Tuning recorded_tuning(const RecordedNames& names, Losses& losses);

}  // namespace mastaba
