// What the window asks and tells around a match.

#include "client/match/match_screen.hpp"

#include "client/menus/screens.hpp"
#include "net/secure/key_files.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/udp_socket.hpp"
#include "platform/clock.hpp"
#include "tests/client/window_in_memory.hpp"
#include "tests/support/harness/harness.hpp"

namespace mastaba::test {
namespace {

class MatchWindow : public WindowInMemory {
 protected:
  void enter(MatchPlan plan, const Game& game = tomb::game()) {
    open_window(game);
    resize({640, 360});
    start(make_main_menu(*shell));
    auto screen = std::make_unique<MatchScreen>(*shell, std::move(plan));
    match = screen.get();
    shell->open(std::move(screen));
  }

  void host(const Game& game = tomb::game()) {
    enter({.hosted = LocalHostOptions{.map = MASTABA_CELL_MAP}}, game);
    ASSERT_TRUE(eventually([&] { return match->link().in_play(); }));
  }

  void host_with_a_guest() {
    ASSERT_NO_FATAL_FAILURE(host());
    guest.emplace(tomb::game(), *transport, match->link().host()->status().address,
                  SessionOptions{.name = "Guest"});
    in_each_frame = [this] { guest->update(monotonic_now(), [] { return Payload{}; }); };
    ASSERT_TRUE(eventually([&] { return guest->has_world() && match->link().guests() == 1; }));
  }

  bool in_match() const { return shell->screens().size() > 1; }

  MatchScreen* match = nullptr;
  std::unique_ptr<Transport> transport = make_enet_client();
  std::optional<ClientSession> guest;
};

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

class ChangedKey : public MatchWindow {
 protected:
  void SetUp() override {
    while (server.status().state == LocalHostStatus::State::Starting)
      std::this_thread::sleep_for(std::chrono::milliseconds{5});
    ASSERT_EQ(server.status().state, LocalHostStatus::State::Running) << server.status().message;
    plan = {.destination = {.server = server.status().address.text(), .room = "main"}};
    ASSERT_EQ(pinned(), old_key);
  }

  Key pinned() const { return pin_first_key(home / "mastaba/servers", plan.destination.server, old_key); }

  LocalHost server{tomb::game(), bots, {.folder = home / "host", .map = MASTABA_CELL_MAP}};
  Key old_key{7};
  MatchPlan plan;
};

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
  const EnetServer port = listen_enet(any_loopback_port);
  Server server(tomb::game(), bots, *port.transport, [](LogLevel /*level*/, std::string_view /*line*/) {},
                {});
  port.answer_queries(std::bind_front(&Server::answer_query, &server));
  Level yard = tomb_level();
  yard.name = "yard";
  server.allow_player_rooms({1, {.rotation = {round_on(tomb_level()), round_on(yard)}}});
  in_each_frame = [&] { server.tick(monotonic_now()); };
  open_window();
  resize({640, 360});
  start(make_rooms_menu(*shell, {.server = port.address.text()}));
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
  resize({640, 360});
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
  resize({640, 360});
  start(make_main_menu(*shell));
  press({SDL_SCANCODE_UP, SDL_SCANCODE_UP});
  SDL_Event space{.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_SPACE}}};
  SDL_PushEvent(&space);
  type(" ");
  EXPECT_TRUE(shows("Name Player"));
}

}  // namespace
}  // namespace mastaba::test
