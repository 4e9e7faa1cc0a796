// The client as its flags start it.

#include <gmock/gmock.h>

#include "tests/client/desktop.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/match/match.hpp"

namespace mastaba::test {
namespace {

using testing::HasSubstr;

TEST_F(Desktop, KeysMakeTheHeroRunWallJumpAndWhipABot) {
  ASSERT_NO_FATAL_FAILURE(join_with_witness());
  EXPECT_EQ(world().get<Player>(hero).name.view(), "Zoë");
  const std::filesystem::path levels = folder / ".cache/mastaba/levels";
  EXPECT_TRUE(eventually([&] { return exists(levels) && !is_empty(levels); }));

  ASSERT_TRUE(eventually([&] {
    xdotool({"key", "--delay", "100", "space"});
    return witnessed<tomb::Jumped>(
        [&](EntityId who, tomb::Jumped jump) { return who == hero && jump.off_wall; });
  }));
  xdotool({"keyup", "Left"});

  ASSERT_TRUE(eventually([&] {
    xdotool({"key", world().position(bot).x < world().position(hero).x ? "a" : "d", "x"});
    return witnessed<tomb::Damaged>(
        [&](EntityId who, tomb::Damaged hit) { return who == bot && hit.attacker == hero; });
  }));
}

TEST_F(Desktop, PPausesAndResumesAndTheMenuLeaves) {
  ASSERT_NO_FATAL_FAILURE(join_with_witness());
  xdotool({"key", "p"});
  ASSERT_TRUE(eventually([&] { return &state_of(world(), match_entity) == &tomb::match::paused; }));
  // Until the client has heard of its own vote, P repeats it.
  ASSERT_TRUE(
      repeat_until({"key", "p"}, [&] { return &state_of(world(), match_entity) == &tomb::match::playing; }));

  press({"Escape", "Up", "Return"});
  EXPECT_EQ(client_status(), 0);
  EXPECT_TRUE(eventually([&] { return !world().alive(hero); }));
  EXPECT_TRUE(read_file(folder / "last.png", std::size_t{1} << 24).starts_with("\x89PNG"));
}

TEST_F(Desktop, AKeyStaysHeldFromOneMapToTheNext) {
  std::string raid = read_file(MASTABA_CELL_MAP, 1 << 16);
  raid.insert(raid.find("</objectgroup>"), R"(<object type="exit" x="32" y="176"><point/></object>)");
  write_file_atomically(folder / "brisk.toml", "[match]\ncountdown_ticks = 1\nresults_ticks = 1\n");
  Words flags{"--mode", "raid", "--tuning", folder / "brisk.toml"};
  for (const char* name : {"first.tmx", "second.tmx", "third.tmx"}) {
    write_file_atomically(folder / name, raid);
    flags.insert(flags.end(), {"--map", folder / name});
  }
  flags.insert(flags.end(), {"--map", "training"});  // which has no exit to the left
  start_display();
  start_server(flags);
  start_witness();
  start_client({"--connect", address, "--lag", "100"});  // so that each download outlasts a frame
  focus_window();
  xdotool({"keydown", "Left"});
  EXPECT_TRUE(
      eventually([&] { return witness->has_world() && witness->stage()->level().name == "training"; }));
}

TEST_F(Desktop, F3OpensTheOverlayWhoseSliderCutsTheLinkUntilItIsCleared) {
  ASSERT_NO_FATAL_FAILURE(join_with_witness());
  xdotool({"keyup", "Left"});
  press({"F3"});
  const auto losses = [&] { return client->output().rfind("does not answer"); };
  const std::size_t before = losses();
  const Words most_loss{"mousemove", "214", "463", "click", "1"};
  ASSERT_TRUE(repeat_until(most_loss, [&] { return losses() != before; }));
  const Words clear_and_run{"mousemove", "30", "489", "click", "1", "keydown", "Right"};
  ASSERT_TRUE(repeat_until(clear_and_run, [&] {
    return &state_of(world(), hero) == &tomb::hero::running && !world().get<tomb::Facing>(hero).left;
  }));
}

TEST_F(Desktop, AReplayIsSteeredByKeys) {
  start_display_and_server();
  const auto picture_after = [&](const Words& keys) {
    start_client({"--replay", MASTABA_RECORDING, "--screenshot", folder / "last.png"});
    focus_window();
    press(keys);
    EXPECT_EQ(client_status(), 0);
    return read_file(folder / "last.png", std::size_t{1} << 24);
  };
  const std::string at_five_seconds = picture_after({"space", "Home", "Right", "Escape"});
  EXPECT_TRUE(picture_after({"space", "End", "Left", "Left", "Escape"}) == at_five_seconds);
  EXPECT_FALSE(picture_after({"space", "Home", "Right", "n", "Escape"}) == at_five_seconds);
}

TEST_F(Desktop, ARefusalIsPrintedAndFailsTheRun) {
  start_display_and_server();
  start_client({"--connect", address, "--room", "attic"});
  ASSERT_TRUE(eventually([&] { return client->output().find("room") != std::string::npos; }));
  focus_window();
  press({"Escape"});
  EXPECT_EQ(client_status(), 1);
}

TEST_F(Desktop, AMissingDisplayOrFolderAndABadFlagAreNamedBeforePlay) {
  const auto expect_refusal = [&](const Words& flags, int status, const char* cause) {
    start_client(flags);
    EXPECT_EQ(client_status(), status) << cause;
    EXPECT_THAT(client->output(), HasSubstr(cause));
  };
  expect_refusal({"--seconds", "1"}, 1, "no display");
  expect_refusal({"--screenshot", folder / "absent" / "last.png"}, 2, "absent");
  for (const char* flag : {"--seconds", "--loss", "--colour"}) expect_refusal({flag, "-5"}, 2, flag + 2);
}

}  // namespace
}  // namespace mastaba::test
