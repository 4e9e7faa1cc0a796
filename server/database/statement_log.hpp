#pragma once

#include <functional>

#include "server/database/connection.hpp"
#include "text/formats/json.hpp"

// Turns a job into a line of text and back. Meanwhile, each of its queries comes back empty.

namespace mastaba {

Json json_of_value(const SqlValue& value);
std::string statements_of(const std::function<void(Connection&)>& job, const Connection::Dialect& dialect);
// Does nothing for a line that a kill has cut short.
void run_statements(Connection& connection, const std::string& line);

}  // namespace mastaba
