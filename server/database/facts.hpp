#pragma once

#include "server/database/connection.hpp"

// The table of single values, such as whether the server drains.

namespace mastaba {

// Empty if it has never been written.
inline std::string read_fact(Connection& connection, std::string_view name) {
  return connection.value("SELECT value FROM facts WHERE name = $1", {name}).text();
}

inline void write_fact(Connection& connection, std::string_view name, std::string_view value) {
  connection.run(
      "INSERT INTO facts (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = "
      "excluded.value",
      {name, value});
}

}  // namespace mastaba
