#include "tests/client/desktop.hpp"

namespace mastaba::test {
namespace {

TEST_F(Desktop, F3OpensTheOverlayWhoseSliderCutsTheLinkUntilItIsCleared) {
  ASSERT_NO_FATAL_FAILURE(join_with_witness());
  ASSERT_NO_FATAL_FAILURE(await_control());
  xdotool({"keyup", "Left"});
  press({"F3"});
  const auto click = [&](const char* x, const char* y) {
    xdotool({"mousemove", x, y, "sleep", "0.2", "click", "1"});
  };
  const auto losses = [&] { return client->output().rfind("does not answer"); };
  const std::size_t before = losses();
  ASSERT_TRUE(eventually([&] {
    click("214", "463");  // the right end of Loss
    return losses() != before;
  }));
  const Fixed cut_off_x = world().position(hero).x;
  ASSERT_TRUE(eventually([&] {
    click("30", "489");  // Clear
    xdotool({"key", "--delay", "200", "Right"});
    return !world().get<tomb::Facing>(hero).left && world().position(hero).x > cut_off_x;
  }));
}

}  // namespace
}  // namespace mastaba::test
