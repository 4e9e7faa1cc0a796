#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace mastaba::ctl {

enum class Value : std::uint8_t { Text, Number, Switch, Cleared, JsonObject };

// An argument: optional if its name is in brackets, and a flag if it starts with dashes. It fills that key of
// the request's body or query, or the path's {} if it has no key.
struct Parameter {
  std::string name;
  std::string key;
  std::string help;
  Value value = Value::Text;
};

struct Action {
  const char* name;
  const char* help;
  const char* method;
  const char* path;
  std::vector<Parameter> parameters;
  const char* body = "{}";
};

std::vector<Action> all_actions();

}  // namespace mastaba::ctl
