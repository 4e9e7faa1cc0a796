#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace mastaba::fuzz {

// An input is a list of steps, so that a mutation changes one message and leaves the others whole.
struct Step {
  std::uint8_t action = 0;  // any value may come
  std::vector<std::byte> bytes;
};
using Script = std::vector<Step>;

template <class Action>
Step step_of(Action action, std::span<const std::byte> bytes = {}) {
  return {static_cast<std::uint8_t>(action), {bytes.begin(), bytes.end()}};
}

// NAME_fuzzer.cpp defines one of these as a constant, which is all it takes to add the fuzzer NAME.
struct Fuzzer {
  using Seeds = std::vector<Script>();
  using Play = void(const Script&);

  Fuzzer(std::string_view name, Seeds* seeds, Play* play);
};

// Reports a finding unless the condition holds.
void require(bool holds, const char* what);

}  // namespace mastaba::fuzz
