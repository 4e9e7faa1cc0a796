#pragma once

#include <string>

#include "server/admin/vitals.hpp"
#include "server/host/data_folder.hpp"

namespace mastaba {

// In Prometheus's text format.
std::string metrics_text(const Vitals& vitals, DataFolder& storage);

}  // namespace mastaba
