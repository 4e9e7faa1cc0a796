#pragma once

#include <source_location>

namespace mastaba {

[[noreturn]] void abort_on_broken_invariant(const char* claim, std::source_location where);

// Asserts, in every build, what only a bug in the engine could make false. A failure prints the claim and
// aborts, so it shows at its cause, and a server recovers its matches when it restarts. What a peer, a file
// or a game's rule can bring about needs an error instead.
inline void invariant(bool holds, const char* claim,
                      std::source_location where = std::source_location::current()) {
  if (!holds) [[unlikely]]
    abort_on_broken_invariant(claim, where);
}

}  // namespace mastaba
