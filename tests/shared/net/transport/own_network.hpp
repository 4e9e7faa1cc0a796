#pragma once

#include <functional>
#include <string>

namespace mastaba::test {

// Runs the body in a child process that has a network namespace of its own, with only loopback in it. The
// body's failures fail the test. The test is skipped where the system allows no such namespace.
void in_own_network(const std::function<void()>& body);

// Changes that network with iproute2, as in ip("route add unreachable 192.0.2.9").
void ip(const std::string& arguments);

}  // namespace mastaba::test
