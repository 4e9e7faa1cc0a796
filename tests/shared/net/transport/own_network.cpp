#include "tests/shared/net/transport/own_network.hpp"

#include <gtest/gtest.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>

namespace mastaba::test {
namespace {

constexpr int no_network_status = 77;

bool run_ip(const std::string& arguments) {
  return std::system(("PATH=$PATH:/usr/sbin:/sbin ip " + arguments).c_str()) == 0;
}

// Anyone but root needs a user namespace too, and must be root in it for `ip` to keep its rights.
bool enter_own_network() {
  if (::unshare(CLONE_NEWNET) == 0) return true;
  const uid_t user = ::geteuid();
  if (::unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0) return false;
  std::ofstream users("/proc/self/uid_map");
  users << "0 " << user << " 1" << std::flush;
  return users.good();
}

[[noreturn]] void run_as_child(const std::function<void()>& body) {
  if (!enter_own_network() || !run_ip("link set lo up")) std::_Exit(no_network_status);
  EXPECT_NO_THROW(body());
  std::fflush(nullptr);
  std::_Exit(testing::Test::HasFailure() ? 1 : 0);
}

}  // namespace

void in_own_network(const std::function<void()>& body) {
  std::fflush(nullptr);
  const pid_t child = ::fork();
  ASSERT_GE(child, 0);
  if (child == 0) run_as_child(body);
  int status = 0;
  ASSERT_EQ(::waitpid(child, &status, 0), child);
  if (WIFEXITED(status) && WEXITSTATUS(status) == no_network_status)
    GTEST_SKIP() << "this needs iproute2, and the right to make a network namespace";
  EXPECT_EQ(status, 0) << "it failed in its network namespace";
}

void ip(const std::string& arguments) { ASSERT_TRUE(run_ip(arguments)) << "ip " << arguments; }

}  // namespace mastaba::test
