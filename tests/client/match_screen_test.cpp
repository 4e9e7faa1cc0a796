// What the window asks and tells around a match.

#include "client/match/match_screen.hpp"

#include "client/menus/screens.hpp"
#include "mastaba/sim/actor.hpp"
#include "net/secure/key_files.hpp"
#include "platform/files.hpp"
#include "tests/client/lobby/loopback_server.hpp"
#include "tests/client/window_in_memory.hpp"

namespace mastaba::test {
namespace {

class MatchWindow : public WindowInMemory {
 protected:
  void open_menu(const Game& game = tomb::game()) {
    open_window(game);
    start(make_main_menu(*shell));
  }

  void enter(MatchPlan plan) {
    if (!shell) open_menu();
    auto screen = std::make_unique<MatchScreen>(*shell, std::move(plan));
    match = screen.get();
    shell->open(std::move(screen));
  }

  void host(const OwnServerOptions& options = {.map = MASTABA_CELL_MAP}) {
    enter({.hosted = options});
    ASSERT_TRUE(eventually([&] { return match->link().in_play(); }));
  }

  void host_with_a_guest() {
    ASSERT_NO_FATAL_FAILURE(host());
    transport = match->link().host()->make_transport(std::make_shared<LinkConditions>());
    guest.emplace(tomb::game(), *transport, OwnServer::address, SessionOptions{.name = "Guest"});
    in_each_frame = [this] { guest->update(now, [] { return Payload{}; }); };
    ASSERT_TRUE(eventually([&] { return guest->has_world() && match->link().guests() == 1; }));
  }

  bool in_match() const { return shell->screens().size() > 1; }

  MatchScreen* match = nullptr;
  std::unique_ptr<Transport> transport;
  std::optional<ClientSession> guest;
};

std::pair<std::ptrdiff_t, int> count_threads_and_sockets() {
  using Folder = std::filesystem::directory_iterator;
  int sockets = 0;
  for (const auto& descriptor : Folder("/proc/self/fd")) sockets += int{descriptor.is_socket()};
  return {std::distance(Folder("/proc/self/task"), Folder()), sockets};
}

TEST_F(MatchWindow, AWholeMatchAgainstBotsRunsFromTheFramesWithNoThreadAndNoSocket) {
  open_menu();
  const auto before = count_threads_and_sockets();
  frame_length = std::chrono::milliseconds{100};
  ASSERT_NO_FATAL_FAILURE(host({.map = MASTABA_CELL_MAP, .mode = "arena", .bots = 3}));
  const ClientSession& session = *match->link().session();
  while (!session.received_world().get<Progress>(world_entity).over) {
    frame();
    ASSERT_TRUE(match->link().in_play() && now < std::chrono::minutes{20});
    ASSERT_EQ(count_threads_and_sockets(), before);
  }
  EXPECT_GT(session.leaderboard().leaders.at(0).points, 0);
}

TEST_F(MatchWindow, TheLeaderboardsOfAServerThatKeepsNoneSaySo) {
  ASSERT_NO_FATAL_FAILURE(host());
  press({SDL_SCANCODE_ESCAPE, SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN});
  EXPECT_TRUE(eventually_shows("This server keeps no leaderboards."));
}

TEST_F(MatchWindow, TheLeaderboardsShowAFinishedMatchAndTurnWithTheArrows) {
  open_menu();
  system->hosted_folder = home / "hosted";
  write_file_atomically(home / "short.toml",
                        "[match]\ncountdown_ticks = 0\n[arena]\nmin_players = 1\ntime_limit_ticks = 1");
  ASSERT_NO_FATAL_FAILURE(host({.map = MASTABA_CELL_MAP, .mode = "arena", .tuning = home / "short.toml"}));
  ASSERT_TRUE(
      eventually([&] { return match->link().session()->received_world().get<Progress>(world_entity).over; }));
  press({SDL_SCANCODE_ESCAPE, SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN});
  EXPECT_TRUE(eventually_shows("1 on this board"));
  EXPECT_TRUE(shows("You"));
  press({SDL_SCANCODE_LEFT});
  EXPECT_TRUE(eventually_shows("Best team on cell/1"));
  EXPECT_TRUE(shows("Nobody is on it yet"));
}

TEST_F(MatchWindow, TheLagFlagSlowsTheLinkToOnesOwnServer) {
  open_menu();
  shell->plan.link = LinkConditions::from_flags(/*lag_ms=*/300, /*jitter_ms=*/0, /*loss_percent=*/0);
  ASSERT_NO_FATAL_FAILURE(host());
  EXPECT_TRUE(eventually(
      [&] { return match->link().session()->stats().round_trip > std::chrono::milliseconds{250}; }));
  EXPECT_GT(match->link().transport().traffic().received_bytes, 0U);
}

void throw_after_two_seconds(ServerContext world) {
  if (world.tick() == Tick{2} * ticks_per_second) throw std::logic_error("the sand ran out");
}

TEST_F(MatchWindow, ARuleThatThrowsShowsTheHostsWholeMessageAndNotThatTheRoomWasClosed) {
  GameDefinition definition = tomb::game().definition();
  definition.systems.emplace_back(throw_after_two_seconds);
  open_menu(own_game.emplace(definition));
  ASSERT_NO_FATAL_FAILURE(host());
  ASSERT_TRUE(eventually_shows("The match failed"));
  const std::string message = match->link().host()->status().message;
  EXPECT_THAT(message, testing::HasSubstr("the sand ran out"));
  EXPECT_TRUE(shows(as_sentence(message)));
  EXPECT_THAT(reported, testing::Contains(message));
}

TEST_F(MatchWindow, AHostWithAGuestIsAskedBeforeLeavingAndStaysByDefault) {
  ASSERT_NO_FATAL_FAILURE(host_with_a_guest());
  press({SDL_SCANCODE_ESCAPE, SDL_SCANCODE_UP, SDL_SCANCODE_RETURN});
  EXPECT_TRUE(shows("End the match?"));
  EXPECT_TRUE(shows("1 guest is in it"));
  press({SDL_SCANCODE_RETURN});
  ASSERT_TRUE(in_match());
  press({SDL_SCANCODE_RETURN, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN});
  EXPECT_FALSE(in_match());
  EXPECT_TRUE(running);
}

TEST_F(MatchWindow, AHostWithAGuestIsAskedBeforeTheWindowCloses) {
  ASSERT_NO_FATAL_FAILURE(host_with_a_guest());
  close_window();
  EXPECT_TRUE(shows("End the match and quit"));
  press({SDL_SCANCODE_ESCAPE});
  EXPECT_TRUE(running && in_match());
  close_window();
  press({SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN});
  EXPECT_FALSE(running);
}

TEST_F(MatchWindow, AGuestWhoseConnectionHasDroppedStillCounts) {
  ASSERT_NO_FATAL_FAILURE(host_with_a_guest());
  in_each_frame = [] {};
  ASSERT_TRUE(
      eventually([&] { return match->link().host()->status().connections == 1 && match->link().in_play(); }));
  close_window();
  EXPECT_TRUE(shows("End the match?"));
}

TEST_F(MatchWindow, ASignalAsksNothing) {
  ASSERT_NO_FATAL_FAILURE(host_with_a_guest());
  push({.type = SDL_QUIT});
  EXPECT_FALSE(running);
}

TEST_F(MatchWindow, AHostAloneIsAskedNothing) {
  ASSERT_NO_FATAL_FAILURE(host());
  close_window();
  EXPECT_FALSE(running);
}

TEST_F(MatchWindow, TheChatShowsWhatIsBeingComposed) {
  ASSERT_NO_FATAL_FAILURE(host());
  ChatBox box;
  box.open();
  const auto cursor_x = [&] {
    box.draw(shell->canvas, {});
    return box.cursor_in_window().x;
  };
  const int at_start = cursor_x();
  box.handle({.edit = {.type = SDL_TEXTEDITING, .text = "nihon"}});
  EXPECT_GT(cursor_x(), at_start + 10);
  EXPECT_FALSE(box.handle({.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_RETURN}}}));
  box.handle({.text = {.type = SDL_TEXTINPUT, .text = "日本"}});
  EXPECT_EQ(box.handle({.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_RETURN}}}), "日本");
}

// The server's name is never looked up, since its address comes with it.
class ServerKeys : public MatchWindow {
 protected:
  ServerKeys() {
    in_each_frame = [this] { server.update(now); };
    open_menu();
    system->remote = &server;
  }

  // Pins the old key, if the name has none yet.
  Key pinned() const { return pin_first_key(home / "servers", "tomb.example:27600", old_key); }

  SessionFailure failure_to_join(Destination destination) {
    destination.room = "main";
    plan.destination = std::move(destination);
    enter(plan);
    EXPECT_TRUE(eventually([&] { return match->link().in_play() || match->link().failed(); }));
    EXPECT_FALSE(match->link().failed_outside_session()) << match->link().status().message;
    match->close();
    return match->link().status().failure;
  }

  LocalHost server{tomb::game(), bots, {.map = MASTABA_CELL_MAP}};
  Key old_key{7};
  MatchPlan plan{.destination = {.server = "tomb.example", .room = "main"}, .address = OwnServer::address};
};

TEST_F(ServerKeys, TheFirstOneSeenIsKeptUnderTheServersName) {
  EXPECT_EQ(failure_to_join({.server = "tomb.example"}), SessionFailure::None);
  EXPECT_EQ(pinned(), server.status().key);
}

class ChangedKey : public ServerKeys {
 protected:
  void SetUp() override { ASSERT_EQ(pinned(), old_key); }
};

TEST_F(ChangedKey, IsRefusedHoweverTheNameIsWritten) {
  for (const char* name : {"tomb.example", "Tomb.Example:27600", "http://tomb.example:27600/"})
    EXPECT_EQ(failure_to_join({.server = name}), SessionFailure::ServerKey);
}

TEST_F(ChangedKey, OneFromAnInvitationOrAFlagAloneCounts) {
  EXPECT_EQ(failure_to_join({.server = "new.example", .key = old_key}), SessionFailure::ServerKey);
  EXPECT_EQ(failure_to_join({.server = "tomb.example", .key = server.status().key}), SessionFailure::None);
}

TEST_F(ChangedKey, IsNotTrustedByDefault) {
  enter(plan);
  ASSERT_TRUE(eventually_shows("The key has changed"));
  EXPECT_TRUE(shows(key_text(server.status().key)));
  EXPECT_THAT(reported,
              testing::Contains(testing::EndsWith("--trust-new-key " + key_text(server.status().key))));
  press({SDL_SCANCODE_RETURN});
  EXPECT_FALSE(in_match());
  EXPECT_EQ(pinned(), old_key);
}

TEST_F(ChangedKey, IsTrustedByADeliberateStep) {
  enter(plan);
  ASSERT_TRUE(eventually_shows("Trust the new key"));
  press({SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN});
  EXPECT_TRUE(eventually([&] { return match->link().in_play(); }));
  EXPECT_EQ(pinned(), server.status().key);
}

TEST_F(ChangedKey, CannotBeTrustedAgainstAnInvitation) {
  plan.destination.key = old_key;
  enter(plan);
  ASSERT_TRUE(eventually_shows("Unknown key"));
  EXPECT_FALSE(shows("Trust"));
}

TEST_F(ChangedKey, OnlyTheKeyThatWasNamedReplacesTheOldOne) {
  plan.new_key = Key{8};
  enter(plan);
  ASSERT_TRUE(eventually_shows("Unknown key"));
  EXPECT_EQ(pinned(), old_key);
}

TEST_F(MatchWindow, ThePickerOffersTheServersMapsAndOpensARoomOnOne) {
  LoopbackServer remote;
  Level yard = tomb_level();
  yard.name = "yard";
  remote.server.allow_player_rooms({1, {.rotation = {round_on(tomb_level()), round_on(yard)}}});
  in_each_frame = [&] { remote.server.tick(now); };
  open_window();
  start(make_rooms_menu(*shell, {.server = remote.port.address.text()}));
  ASSERT_TRUE(eventually_shows("Its map"));
  press({SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN});
  ASSERT_TRUE(eventually([&] {
    press({SDL_SCANCODE_LEFT});  // to the last map, once they have come
    return !shows("The server's choice");
  }));
  EXPECT_TRUE(shows("yard"));
  press({SDL_SCANCODE_UP, SDL_SCANCODE_RETURN});
  MatchLink& link = dynamic_cast<MatchScreen&>(*shell->screens().back()).link();
  ASSERT_TRUE(eventually([&] { return link.in_play(); }));
  EXPECT_EQ(link.session()->stage()->level().name, "yard");
}

using TextField = WindowInMemory;

TEST_F(TextField, ShowsWhatIsBeingComposedAndLeavesItsKeysToTheInputMethod) {
  open_window();
  start(make_settings_menu(*shell));
  type("Ra ");
  const std::string composed = "a phrase of more than 32 bytes: ни";
  push({.editExt = {.type = SDL_TEXTEDITING_EXT, .text = SDL_strdup(composed.c_str())}});
  EXPECT_TRUE(shows("bytes: ни"));
  EXPECT_EQ(shell->settings().name, "Ra ");
  press({SDL_SCANCODE_ESCAPE});
  ASSERT_TRUE(running);
  type("ни");
  EXPECT_FALSE(shows("bytes"));
  EXPECT_EQ(shell->settings().name, "Ra ни");
}

TEST_F(TextField, DoesNotGetTheSpaceThatOpenedItsMenu) {
  open_window();
  start(make_main_menu(*shell));
  press({SDL_SCANCODE_UP, SDL_SCANCODE_UP});
  SDL_Event space{.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_SPACE}}};
  SDL_PushEvent(&space);
  type(" ");
  EXPECT_TRUE(shows("Name Player"));
}

}  // namespace
}  // namespace mastaba::test
