#pragma once

#include <rapidcheck/Assertions.h>

#include <functional>

namespace mastaba::test {

// Fails the running test, with the smallest case found, unless every RC_ASSERT holds in every case.
void check_property(const std::function<void()>& property, int cases = 200);

// Inside a property. Both ends are included.
int any_from(int low, int high);

}  // namespace mastaba::test
