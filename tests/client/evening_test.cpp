// Two friends' evening, in two real windows.

#include <gmock/gmock.h>

#include "net/protocol/invitation.hpp"
#include "tests/client/desktop.hpp"
#include "tomb/rules/events.hpp"
#include "tomb/rules/match/match.hpp"

namespace mastaba::test {
namespace {

class Evening : public Desktop {
 protected:
  void focus(const Child& window) {
    xdotool({"search", "--sync", "--onlyvisible", "--all", "--pid", std::to_string(window.pid()), "--name",
             "^Tomb$", "windowraise", "windowfocus", "--sync"});
  }
  // Each window has a first launch, which asks for a name.
  void greet(const Child& window, const std::string& name) {
    focus(window);
    xdotool({"type", name + "\r"});
    press({"Down", "Down", "Down", "Return"});  // Join a match
  }
  bool is_ready(const std::string& name) const {
    return std::ranges::any_of(witness->roster(),
                               [&](const RosterEntry& one) { return one.name == name && one.ready; });
  }
  // The lobby takes keys once it is open, and nothing else tells when that is.
  bool get_ready(const Child& window, const std::string& name) {
    focus(window);
    return repeat_until({"key", "Return"}, [&] { return is_ready(name) || !witness->room().waits; });
  }
  bool shows(std::string_view map, const State& phase) {
    return eventually([&] {
      return witness->has_world() && witness->stage()->level().name == map &&
             &state_of(world(), match_entity) == &phase;
    });
  }
  bool is_in_lobby() {
    return eventually([&] { return witness->room().waits; });
  }
};

TEST_F(Evening, OpenInviteChooseGetReadyPlaySeeTheResultsAndPlayAnotherMap) {
  write_file_atomically(
      folder / "short.toml",
      "[match]\ncountdown_ticks = 10\nresults_ticks = 150\n[arena]\ntime_limit_ticks = 120\n");
  start_display();
  start_server(
      {"--player-rooms", "1", "--player-room-maps", "oasis,arena,crypt", "--tuning", folder / "short.toml"});
  start_client({});
  greet(*client, "Ada");
  xdotool({"type", address + "\r"});
  press({"Down"});
  std::optional<Invitation> invitation;
  ASSERT_TRUE(repeat_until({"key", "Return"}, [&] {  // Open a private room
    const std::string output = client->output();
    if (output.ends_with('\n')) invitation = Invitation::find_in(output);
    return invitation.has_value();
  }));
  start_witness({.room = invitation.value().room});
  witness->want_roster(true);

  const Child guest(client_command(folder / "guest", {}), folder / "guest.log");
  greet(guest, "Bob");
  press({"Control_L+v", "Return"});  // the invitation is on the clipboard
  ASSERT_TRUE(eventually([&] { return witness->leaderboard().player_count == 2; }));
  ASSERT_TRUE(is_in_lobby());

  focus(*client);
  press({"Down", "Down", "Right", "Up", "Up"});  // the next map
  ASSERT_TRUE(shows("arena", tomb::match::waiting));
  ASSERT_TRUE(get_ready(*client, "Ada"));
  EXPECT_TRUE(world().get<Clock>(world_entity).held);
  ASSERT_TRUE(get_ready(guest, "Bob"));
  ASSERT_TRUE(shows("arena", tomb::match::game_over));
  ASSERT_TRUE(is_in_lobby());

  ASSERT_TRUE(get_ready(*client, "Ada"));
  press({"Down", "Down", "Right", "Up", "Up"});
  ASSERT_TRUE(shows("crypt", tomb::match::waiting));
  ASSERT_TRUE(eventually([&] { return !is_ready("Ada"); }));
  ASSERT_TRUE(get_ready(*client, "Ada"));
  ASSERT_TRUE(get_ready(guest, "Bob"));
  ASSERT_TRUE(shows("crypt", tomb::match::playing));
  ASSERT_TRUE(repeat_until({"key", "x"}, [&] {
    return witnessed<tomb::Whipped>([](EntityId /*hero*/, const auto& /*whip*/) { return true; });
  }));
}

}  // namespace
}  // namespace mastaba::test
