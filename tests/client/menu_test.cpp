// The client as a player starts it: with no flags.

#include <gmock/gmock.h>

#include "client/menus/file_list.hpp"
#include "net/protocol/invitation.hpp"
#include "record/playback.hpp"
#include "tests/client/desktop.hpp"
#include "tomb/rules/control.hpp"
#include "tomb/rules/match/match.hpp"

namespace mastaba::test {
namespace {

class Menus : public Desktop {
 protected:
  void open_menu() {
    const bool is_first_launch = !std::filesystem::exists(settings_path());
    start_client({});
    focus_window();
    if (is_first_launch) press({"Return"});  // with the usual name
  }

  bool says(const Child& child, const std::string& text) {
    return eventually([&] { return child.output().find(text) != std::string::npos; });
  }

  std::vector<ListedFile> hosted_recordings() const {
    const std::filesystem::path recordings = folder / ".local/share/mastaba/hosted/1/recordings";
    return newest_files({&recordings, 1}, {".mrec"});
  }
  Recording hosted_recording() const { return Recording::read(hosted_recordings().at(0).path); }

  WorldState last_recorded_world() const {
    const Recording recording = hosted_recording();
    Playback playback(tomb::game(), recording);
    playback.seek(playback.last_tick());
    return playback.world();
  }
  bool recorded_match_is_held() const { return last_recorded_world().get<Clock>(world_entity).held; }
  bool recorded_hero_pushes_left() const {
    const WorldState last = last_recorded_world();
    return last.has<tomb::Input>(hero) && last.get<tomb::Input>(hero).stick_x < 0;
  }

  std::filesystem::path settings_path() const { return folder / ".config/mastaba/tomb.toml"; }
};

TEST_F(Menus, LeadIntoAHostedMatchWithBotsToMoveChatPauseAndLeave) {
  lan_ip = "127.0.0.79";  // where no other test searches
  start_display();
  open_menu();
  press({"Down", "Down", "Return"});                                // Host a match
  press({"Down", "Down", "Right", "Right", "Up", "Up", "Return"});  // with two bots
  address = lan_ip + ":" + number_after(*client, "hosting on port ");
  start_witness();
  ASSERT_TRUE(eventually([&] { return witness->leaderboard().player_count == 3; }));
  for (const Standing& standing : witness->leaderboard().leaders) {
    if (!standing.server_bot) hero = standing.entity;
  }
  ASSERT_TRUE(eventually([&] { return witness->follow(hero) && witness->focus() == hero; }));

  ASSERT_TRUE(witness->room().waits);
  ASSERT_TRUE(repeat_until({"key", "Return"}, [&] { return !witness->room().waits; }));  // Get ready
  ASSERT_TRUE(eventually([&] { return &state_of(world(), match_entity) == &tomb::match::playing; }));
  ASSERT_NO_FATAL_FAILURE(await_control());
  // The held key stops counting once the chat is open and takes letters.
  ASSERT_TRUE(eventually([&] { return recorded_hero_pushes_left(); }));
  press({"Return"});
  ASSERT_TRUE(eventually([&] { return !recorded_hero_pushes_left(); }));
  // The line has Space, Z and X in it, which would jump and whip if the game saw them.
  xdotool({"keyup", "Left", "type", "six dozen scarabs\r"});
  ASSERT_TRUE(eventually([&] {
    return std::ranges::count(chat, ChatLine{"Player", "six dozen scarabs"}) > 0;
  }));

  // The menu holds the match once the player is alone in it.
  witness->leave();
  EXPECT_FALSE(recorded_match_is_held());
  press({"Escape"});
  ASSERT_TRUE(eventually([&] { return recorded_match_is_held(); }));
  press({"Escape"});
  ASSERT_TRUE(eventually([&] { return !recorded_match_is_held(); }));

  press({"Escape", "Up", "Return"});  // Leave the match
  ASSERT_TRUE(eventually([&] { return !hosted_recording().truncated(); }));
  EXPECT_FALSE(client->exit_status());
  press({"Up", "Up", "Up", "Return"});  // Quit
  EXPECT_EQ(client_status(), 0);

  const Recording recording = hosted_recording();
  int ticks_leftward = 0;
  for (Playback playback(tomb::game(), recording); playback.advance();) {
    const auto* input = playback.world().find<tomb::Input>(hero);
    if (input == nullptr) continue;
    ticks_leftward += int{input->stick_x < 0};
    ASSERT_FALSE(input->jump_held || input->whip_pressed) << "at tick " << playback.tick();
  }
  EXPECT_GT(ticks_leftward, 0);
}

TEST_F(Menus, JoinATypedServerUnderANewNameAfterAWrongPasswordAndRememberIt) {
  start_display_and_server({"--password", "open sesame"});
  open_menu();
  press({"Up", "Up", "Return"});  // Settings
  xdotool({"type", "Nefer"});
  press({"Escape", "Up", "Up", "Return"});  // Join a match
  xdotool({"type", " \"" + address + "\" \r"});
  press({"Return"});  // the first room
  ASSERT_TRUE(says(*client, "password"));
  const std::string before = client->output();
  xdotool({"type", "open barley\r"});
  ASSERT_TRUE(eventually([&] { return client->output() != before; }));
  EXPECT_THAT(server->output(), testing::Not(testing::HasSubstr("joined")));
  xdotool({"type", "open sesame\r"});
  ASSERT_TRUE(says(*server, "joined"));
  EXPECT_THAT(server->output(), testing::HasSubstr("Nefer"));
  EXPECT_TRUE(
      eventually([&] { return read_file(settings_path(), 1 << 16).find(address) != std::string::npos; }));
}

TEST_F(Menus, OfferThePlayersOwnMapsAfterTheBuiltInOnes) {
  write_file_atomically(folder / ".local/share/mastaba/maps/Zoë's cell.TMX",
                        read_file(MASTABA_CELL_MAP, 1 << 16));
  start_display();
  open_menu();
  press({"Down", "Return"});                // Play against bots
  press({"Down", "Left", "Up", "Return"});  // on the last map
  ASSERT_TRUE(eventually([&] { return !hosted_recordings().empty(); }));
  client.reset();  // which finishes the recording
  const Recording recording = hosted_recording();
  EXPECT_EQ(Playback(tomb::game(), recording).stage()->level().name, "Zoë's cell");
}

TEST_F(Menus, OpenAPrivateRoomWhoseInvitationLeadsAFriendThere) {
  start_display_and_server({"--player-rooms", "1"});
  open_menu();
  press({"Down", "Down", "Down", "Return"});  // Join a match
  xdotool({"type", address + "\r"});
  // The second row opens the room once the server has answered. Until then it is a switch that does no harm.
  press({"Down"});
  std::optional<Invitation> invitation;
  ASSERT_TRUE(repeat_until({"key", "Return"}, [&] {
    const std::string output = client->output();
    if (output.ends_with('\n')) invitation = Invitation::find_in(output);
    return invitation.has_value();
  }));
  EXPECT_EQ(invitation->address, address);
  EXPECT_TRUE(is_private_room_name(invitation->room));
  start_witness({.room = invitation->room, .objection = objection_unless(invitation->server_key)});
  ASSERT_TRUE(eventually([&] { return witness->leaderboard().player_count > 0; }));
  EXPECT_EQ(std::ranges::count(witness->leaderboard().leaders, "Player", &Standing::name), 1);
}

TEST_F(Menus, TakeShortcutsOnARussianLayout) {
  start_display();
  Child layout({"env", "DISPLAY=" + display, "setxkbmap", "ru"}, folder / "layout.log");
  ASSERT_EQ(layout.wait(), 0) << layout.output();
  open_menu();
  press({"Up", "Up", "Return"});  // Settings, with all of the name selected
  // By X's codes for the places of C and V.
  press({"Control_L+54", "End", "Control_L+55", "55", "Escape"});
  press({"Down", "Return"});  // Quit
  EXPECT_EQ(client_status(), 0);
  EXPECT_THAT(read_file(settings_path(), 1 << 16), testing::HasSubstr("PlayerPlayerм"));
}

TEST_F(Menus, ClearAwayWhatAKilledClientLeft) {
  const std::filesystem::path leftover = folder / ".cache/mastaba/levels/.mastaba-4242-0.tmp";
  write_file_atomically(leftover, "half a level");
  start_display();
  start_client({"--seconds", "0.1"});
  EXPECT_EQ(client_status(), 0);
  EXPECT_FALSE(std::filesystem::exists(leftover));
}

TEST_F(Menus, ABrokenSettingsFileIsReportedAndKept) {
  const std::string broken = "[volume]\nmaster = loud\n";
  write_file_atomically(settings_path(), broken);
  start_display();
  open_menu();
  ASSERT_TRUE(says(*client, "tomb.toml:2"));
  press({"Return", "Up", "Up", "Return"});  // past the notice, to Settings
  xdotool({"type", "Nefer"});
  press({"Escape"});
  ASSERT_TRUE(says(*client, "not saved"));
  press({"Return", "Down", "Return"});  // past the notice, to Quit
  EXPECT_EQ(client_status(), 0);
  EXPECT_EQ(read_file(settings_path(), 1 << 16), broken);
}

}  // namespace
}  // namespace mastaba::test
