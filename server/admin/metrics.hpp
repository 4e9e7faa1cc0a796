#pragma once

#include <string>

#include "server/admin/monitor.hpp"
#include "server/database/store.hpp"
#include "server/fleet/member.hpp"
#include "server/host/data_folder.hpp"

namespace mastaba {

// In Prometheus's text format.
std::string metrics_text(const Telemetry& telemetry, DataFolder& data_folder, Store& store,
                         const FleetStats* fleet = nullptr);

}  // namespace mastaba
