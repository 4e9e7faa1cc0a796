#include "text/formats/report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace mastaba {

void print_report(const Json& report, bool as_json) {
  if (as_json) {
    fmt::print("{}\n", json_text(report));
    return;
  }
  for (const auto& entry : report.items()) fmt::print("{}: {}\n", entry.key(), json_text(entry.value()));
}

}  // namespace mastaba
