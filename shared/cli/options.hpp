#pragma once

#include <CLI/App.hpp>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <string>
#include <vector>

// Options that several programs share.

namespace mastaba {

// An option whose value is one of an enum's names, given in the enum's order, in any letter case.
template <class Enum>
CLI::Option* add_choice_option(CLI::App& app, const std::string& flag, Enum& value,
                               const std::vector<std::string>& names, const std::string& help) {
  const auto choose = [&value, names](const std::string& name) {
    value = static_cast<Enum>(std::find(names.begin(), names.end(), name) - names.begin());
  };
  return app.add_option_function<std::string>(flag, choose, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case))
      ->default_str(names[static_cast<std::size_t>(value)]);
}

// Left alone, CLI11 would take -1, and any number that is too large, for the largest.
template <class Seed>
CLI::Option* add_seed_option(CLI::App& app, Seed& seed, const std::string& help) {
  return app.add_option("--seed", seed, help)->check([](const std::string& typed) {
    errno = 0;
    const bool overflows = std::strtoull(typed.c_str(), nullptr, 0) == ULLONG_MAX && errno == ERANGE;
    const bool fits = !overflows && typed.find('-') == std::string::npos;
    return std::string(fits ? "" : "a seed is a whole number from 0 to 18446744073709551615");
  });
}

}  // namespace mastaba
