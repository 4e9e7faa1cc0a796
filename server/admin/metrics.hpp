#pragma once

#include <string>

#include "server/admin/vitals.hpp"
#include "server/storage/storage.hpp"

namespace mastaba {

// In Prometheus's text format.
std::string metrics_text(const Vitals& vitals, Storage& storage);

}  // namespace mastaba
