#include "tests/support/property.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "tests/support/seed.hpp"

namespace mastaba::test {

void check_property(const std::function<void()>& property, int cases) {
  rc::detail::TestParams parameters;
  parameters.seed = seed();
  parameters.maxSuccess = cases;
  rc::detail::TestListenerAdapter quiet;
  const auto result =
      rc::detail::checkTestable([&] { property(); }, rc::detail::TestMetadata{}, parameters, quiet,
                                std::unordered_map<std::string, rc::detail::Reproduce>{});
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << rc::toString(result);
}

int any_from(int low, int high) {
  return static_cast<int>(
      *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::int64_t>(low, high + 1LL)));
}

}  // namespace mastaba::test
