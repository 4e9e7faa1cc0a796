// A game's own buttons, text fields and music, in a real match.

#include <SDL_mixer.h>

#include "client/match/match_screen.hpp"
#include "client/menus/screens.hpp"
#include "client/replay/replay_screen.hpp"
#include "client/ui/focus_order.hpp"
#include "platform/files.hpp"
#include "tests/client/window_in_memory.hpp"
#include "tomb/rules/commands/commands.hpp"
#include "tomb/rules/match/match.hpp"

namespace mastaba::test {
namespace {

using Choices = std::vector<std::string>;

// It has a button on the HUD, a panel with three buttons, and one with a text field.
class LoadoutPresenter final : public LogoPresenter {
 public:
  static constexpr Rect hud_button{8, 8, 70, 19};

  std::vector<Action> actions() const override {
    return {{"walk", "Walk", {SDL_SCANCODE_W, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN}},
            {"fire", "Fire", {Control::mouse(SDL_BUTTON_LEFT), SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A}},
            {"loadout", "Loadout", {SDL_SCANCODE_L, SDL_CONTROLLER_BUTTON_Y}},
            {"vote", "Vote", {SDL_SCANCODE_P}}};
  }
  Payload input(PlayerControls& controls, const PlayerView& /*view*/) const override {
    steps += int{controls.sample("walk").active};
    shots += int{controls.sample("fire").active};
    calls += 'i';
    return {};
  }
  std::vector<WorldCommand> commands(PlayerControls& controls, const PlayerView& /*view*/) const override {
    calls += 'c';
    if (!controls.sample("vote").pressed) return {};
    return {vote()};
  }
  void draw_ui(ui::Frame& ui, const Scene& /*scene*/) override {
    ++ui_frames;
    if (ui.pressed("loadout")) choosing = !choosing;
    fire_presses += int{ui.pressed("fire")};
    if (ui.button("Ready", hud_button)) chosen.emplace_back("Ready");
    if (ui.panel("Choose your loadout", ui.centred(200, 3), choosing)) {
      for (const char* gun : {"Rifle", "Shotgun", "Sling"}) {
        areas[gun] = ui.next_row();
        if (!ui.button(gun, areas[gun])) continue;
        chosen.emplace_back(gun);
        ui.send(vote());
        choosing = false;
      }
    }
    if (ui.panel("Name your team", ui.centred(160, 2), naming)) {
      areas["name"] = ui.next_row();
      if (ui.text_field(name, areas["name"], max_name_bytes)) chosen.push_back(name);
      if (ui.button("Cancel", ui.next_row())) naming = false;
    }
    extra(ui);
  }
  std::span<const EmbeddedFile> sounds() const override { return files; }
  std::string match_music(const Scene& /*scene*/) override { return music_in_match; }
  std::string title_music() override { return music_on_title; }

  static WorldCommand vote() { return tomb::game().command(tomb::VotePause{true}); }

  mutable int steps = 0;
  mutable int shots = 0;
  mutable std::string calls;
  int ui_frames = 0;
  int fire_presses = 0;
  bool choosing = false;
  bool naming = false;
  std::string name;
  std::size_t max_name_bytes = 16;
  Choices chosen;
  std::map<std::string, Rect> areas;
  std::function<void(ui::Frame&)> extra = [](ui::Frame& /*ui*/) {};
  std::vector<EmbeddedFile> files;
  std::string music_in_match;
  std::string music_on_title;
};

class OwnWidgets : public WindowInMemory {
 protected:
  // The window has bars at its sides, and a scale that is no whole number.
  static constexpr Point window{560, 270};

  void open() {
    open_window(tomb::game(), window, &game);
    start(make_main_menu(*shell));
  }

  void play(bool spectate = false) {
    if (!shell) open();
    const OwnServerOptions options{.map = MASTABA_CELL_MAP};
    auto screen = std::make_unique<MatchScreen>(*shell, MatchPlan{.hosted = options, .spectate = spectate});
    match = screen.get();
    shell->open(std::move(screen));
    ASSERT_TRUE(eventually([&] { return match->link().in_play() && (spectate || !game.calls.empty()); }));
    settle();
  }

  static Point in_window(Point place) { return {40 + place.x * 3 / 4, place.y * 3 / 4}; }

  void click(Point place) {
    const Point at = in_window(place);
    SDL_Event motion{.motion = {.type = SDL_MOUSEMOTION, .x = at.x, .y = at.y}};
    SDL_PushEvent(&motion);
    for (const SDL_EventType type : {SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP}) {
      SDL_Event event{.button = {.type = type, .button = SDL_BUTTON_LEFT, .x = at.x, .y = at.y}};
      SDL_PushEvent(&event);
    }
    settle();
  }

  void tap(std::initializer_list<SDL_GameControllerButton> buttons) {
    for (const SDL_GameControllerButton button : buttons) {
      for (const SDL_EventType type : {SDL_CONTROLLERBUTTONDOWN, SDL_CONTROLLERBUTTONUP}) {
        SDL_Event event{.cbutton = {.type = type, .button = static_cast<Uint8>(button)}};
        SDL_PushEvent(&event);
      }
    }
    settle();
  }

  void show(bool& panel) {
    panel = true;
    settle();
  }

  bool server_has_the_vote() {
    const ClientSession& session = *match->link().session();
    return session.received_world().get<tomb::match::PauseVote>(session.self()).wanted;
  }

  LoadoutPresenter game;
  MatchScreen* match = nullptr;
};

TEST_F(OwnWidgets, KeysChooseAButtonWhoseCommandReachesTheServer) {
  ASSERT_NO_FATAL_FAILURE(play());
  press({SDL_SCANCODE_L});
  press({SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_TAB});
  EXPECT_FALSE(server_has_the_vote());
  press({SDL_SCANCODE_RETURN});
  EXPECT_EQ(game.chosen, Choices{"Shotgun"});
  EXPECT_EQ(game.steps, 0);
  EXPECT_EQ(match->keys(), Screen::Keys::Play) << "Enter must not open the chat";
  EXPECT_TRUE(eventually([&] { return server_has_the_vote(); }));
}

TEST_F(OwnWidgets, TheKeyAfterAChoiceGoesToPlay) {
  ASSERT_NO_FATAL_FAILURE(play());
  show(game.choosing);
  press({SDL_SCANCODE_SPACE, SDL_SCANCODE_W});
  EXPECT_EQ(game.chosen, Choices{"Rifle"});
  EXPECT_EQ(game.shots + game.fire_presses, 0);
  EXPECT_EQ(game.steps, 1);
}

TEST_F(OwnWidgets, APadOpensMovesRepeatsChoosesAndCloses) {
  ASSERT_NO_FATAL_FAILURE(play());
  tap({SDL_CONTROLLER_BUTTON_Y});
  push({.cbutton = {.type = SDL_CONTROLLERBUTTONDOWN, .button = SDL_CONTROLLER_BUTTON_DPAD_DOWN}});
  now += std::chrono::milliseconds{400};
  frame();
  tap({SDL_CONTROLLER_BUTTON_A});
  EXPECT_EQ(game.chosen, Choices{"Sling"});
  for (const auto way_out : {SDL_CONTROLLER_BUTTON_B, SDL_CONTROLLER_BUTTON_START, SDL_CONTROLLER_BUTTON_Y}) {
    show(game.choosing);
    tap({way_out});
    EXPECT_TRUE(!game.choosing && shell->on_top(*match)) << way_out;
  }
  EXPECT_EQ(game.steps + game.shots, 0);
}

TEST_F(OwnWidgets, UnderAPanelNoClickFiresOrReachesTheHud) {
  ASSERT_NO_FATAL_FAILURE(play());
  show(game.choosing);
  click(LoadoutPresenter::hud_button.centre());
  click(game.areas.at("Sling").centre());
  EXPECT_EQ(game.chosen, Choices{"Sling"});
  show(game.choosing);
  click({game.areas.at("Sling").right() - 10, game.areas.at("Sling").bottom() + 18});  // Close
  EXPECT_FALSE(game.choosing);
  EXPECT_EQ(game.shots + game.fire_presses, 0);
}

TEST_F(OwnWidgets, AHudButtonTakesItsOwnClicksAndLeavesPlayAlone) {
  ASSERT_NO_FATAL_FAILURE(play());
  push({.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_W}}});
  click(LoadoutPresenter::hud_button.centre());
  EXPECT_EQ(game.shots, 0);
  EXPECT_TRUE(shell->controls.held("walk"));
  press({SDL_SCANCODE_SPACE});
  EXPECT_EQ(game.shots, 1);
  click({LoadoutPresenter::hud_button.right() + 3, 15});
  EXPECT_GT(game.shots, 1);
  EXPECT_EQ(game.fire_presses, 2);
  EXPECT_EQ(game.chosen, Choices{"Ready"});
}

TEST_F(OwnWidgets, EscapeClosesThePanelBeforeItOpensTheMenu) {
  ASSERT_NO_FATAL_FAILURE(play());
  show(game.choosing);
  press({SDL_SCANCODE_ESCAPE});
  EXPECT_TRUE(!game.choosing && shell->on_top(*match));
  press({SDL_SCANCODE_ESCAPE});
  EXPECT_FALSE(shell->on_top(*match));
  show(game.choosing);
  press({SDL_SCANCODE_RETURN});  // Resume
  EXPECT_TRUE(shell->on_top(*match) && game.chosen.empty());
}

TEST_F(OwnWidgets, APanelThatTheGameKeepsOpenLeavesAWayToTheMenu) {
  ASSERT_NO_FATAL_FAILURE(play());
  in_each_frame = [&] { game.choosing = true; };
  settle();
  press({SDL_SCANCODE_ESCAPE});
  EXPECT_FALSE(shell->on_top(*match));
}

TEST_F(OwnWidgets, AFieldTakesTypingPasteAndAnInputMethodUpToItsLimit) {
  ASSERT_NO_FATAL_FAILURE(play());
  show(game.naming);
  EXPECT_TRUE(SDL_IsTextInputActive());
  press({SDL_SCANCODE_W, SDL_SCANCODE_L, SDL_SCANCODE_SPACE});
  type("wl ");
  push({.edit = {.type = SDL_TEXTEDITING, .text = "ni"}});
  press({SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE});  // These are meant for the input method.
  EXPECT_EQ(game.name, "wl ");
  type("你");
  press({SDL_SCANCODE_LEFT});
  SDL_SetClipboardText("%s\nscarabs of Giza");
  push({.key = {.type = SDL_KEYDOWN,
                .keysym = {.scancode = SDL_SCANCODE_V, .sym = SDLK_v, .mod = KMOD_CTRL}}});
  press({SDL_SCANCODE_RETURN});
  EXPECT_EQ(game.chosen, Choices{"wl %s scarabs你"});
  EXPECT_TRUE(game.steps + game.shots == 0 && !game.choosing);
  press({SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN});  // Cancel
  EXPECT_FALSE(game.naming || SDL_IsTextInputActive());
}

TEST_F(OwnWidgets, AKeyThatIsHeldFromPlayTypesNothing) {
  ASSERT_NO_FATAL_FAILURE(play());
  push({.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = SDL_SCANCODE_W}}});
  show(game.naming);
  SDL_Event repeat{.key = {.type = SDL_KEYDOWN, .repeat = 1, .keysym = {.scancode = SDL_SCANCODE_W}}};
  SDL_PushEvent(&repeat);
  type("w");
  EXPECT_EQ(game.name, "");
}

TEST_F(OwnWidgets, AClickPlacesTheCursorInTextThatHasScrolled) {
  game.name = std::string(60, 'm');
  game.max_name_bytes = 64;
  ASSERT_NO_FATAL_FAILURE(play());
  show(game.naming);
  click({game.areas.at("name").x + 4, game.areas.at("name").centre().y});
  type("!");
  EXPECT_THAT(game.name.find('!'), testing::AllOf(testing::Gt(35U), testing::Lt(55U))) << game.name;
  EXPECT_EQ(game.name.size(), 61U);
}

TEST_F(OwnWidgets, APadSpellsOnTheScreensKeyboard) {
  constexpr auto a = SDL_CONTROLLER_BUTTON_A;
  ASSERT_NO_FATAL_FAILURE(play());
  show(game.naming);
  tap({a, a, a, SDL_CONTROLLER_BUTTON_X, SDL_CONTROLLER_BUTTON_DPAD_DOWN, a, SDL_CONTROLLER_BUTTON_Y});
  EXPECT_TRUE(game.chosen.empty() && !game.choosing);
  tap({SDL_CONTROLLER_BUTTON_B});
  EXPECT_EQ(game.chosen, Choices{"an"});
  EXPECT_TRUE(game.naming);
  tap({SDL_CONTROLLER_BUTTON_B});
  EXPECT_FALSE(game.naming);
}

TEST_F(OwnWidgets, TheChatKeepsItsKeysWhenAPanelOpens) {
  ASSERT_NO_FATAL_FAILURE(play());
  press({SDL_SCANCODE_RETURN, SDL_SCANCODE_L});
  EXPECT_FALSE(game.choosing);
  show(game.naming);
  type("hello");
  press({SDL_SCANCODE_RETURN});
  EXPECT_TRUE(game.name.empty() && game.chosen.empty());
  EXPECT_EQ(match->keys(), Screen::Keys::Menu);
}

TEST_F(OwnWidgets, AGameColoursThem) {
  ASSERT_NO_FATAL_FAILURE(play());
  game.extra = [](ui::Frame& ui) {
    ui.style.face = Colour::hex(0x00AA00);
    ui.button("", {100, 8, 70, 19});
  };
  picture();
  const auto pixels = picture();
  const auto colour_at = [&](Point place) {
    return pixels[in_window(place).y * window.x + in_window(place).x];
  };
  EXPECT_EQ(colour_at({110, 15}), 0x00AA00U);
  EXPECT_EQ(Colour::hex(colour_at({12, 12})), ui::Style{}.face);
}

TEST_F(OwnWidgets, EachLimitIsRefused) {
  ASSERT_NO_FATAL_FAILURE(play());
  game.extra = [&](ui::Frame& ui) {
    std::size_t sent = 0;
    for (int attempt = 0; attempt < 20; ++attempt) sent += ui.send(LoadoutPresenter::vote()) ? 1 : 0;
    EXPECT_EQ(sent, ui::max_waiting_commands);
    EXPECT_THROW(ui.next_row(), std::logic_error);
    EXPECT_THROW(ui.text_field(game.name, {}, 8), std::logic_error);
    bool open = true;
    ui.panel("", ui.centred(100, 1), open);
    EXPECT_THROW(ui.text_field(game.name, {}, ui::max_text_bytes + 1), std::logic_error);
    for (std::size_t widget = 1; widget < ui::max_widgets; ++widget) ui.button("", {});
    EXPECT_THROW(ui.button("", {}), std::logic_error);
  };
  const int frames_before = game.ui_frames;
  frame();
  EXPECT_EQ(game.ui_frames, frames_before + 1);
}

TEST_F(OwnWidgets, NeitherASpectatorNorAReplayShowsThem) {
  ASSERT_NO_FATAL_FAILURE(play(/*spectate=*/true));
  shell->open(make_replay_screen(
      *shell, std::make_unique<ReplayPlayer>(tomb::game(), Recording::read(MASTABA_RECORDING))));
  settle();
  EXPECT_EQ(game.ui_frames, 0);
}

TEST_F(OwnWidgets, CommandsAreGatheredJustAfterEachInput) {
  ASSERT_NO_FATAL_FAILURE(play());
  for (const int frame_ms : {4, 50}) {
    frame_length = std::chrono::milliseconds{frame_ms};
    game.calls.clear();
    for (int count = 0; count < 12; ++count) frame();
    EXPECT_THAT(game.calls, testing::MatchesRegex("(ic)+")) << frame_ms;
  }
  press({SDL_SCANCODE_P});
  EXPECT_TRUE(eventually([&] { return server_has_the_vote(); }));
}

TEST_F(OwnWidgets, TheTitleAndTheMatchNameTheirMusicWhichHasAVolume) {
  const std::string ogg = read_file(MASTABA_OGG, 1 << 20);
  game.files = {{"theme.ogg", ogg}};
  open();
  shell->open(make_settings_menu(*shell));
  settle();
  EXPECT_FALSE(shows("Music"));
  game.music_on_title = "theme";
  settle();
  EXPECT_TRUE(Mix_PlayingMusic() != 0 && shows("Music"));
  press({SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT,
         SDL_SCANCODE_ESCAPE});
  EXPECT_EQ(SettingsFile::of_game(*system, game.title()).settings().volumes.music_percent, 90);
  ASSERT_NO_FATAL_FAILURE(play());
  ASSERT_TRUE(eventually([] { return Mix_PlayingMusic() == 0; }));
  game.music_in_match = "theme";
  settle();
  EXPECT_NE(Mix_PlayingMusic(), 0);
}

TEST(FocusOrder, ArrowsFollowTheLayoutAndWrapAtItsEdges) {
  // Three side by side, above a wide one.
  const std::array widgets{Rect{0, 0, 30, 20}, Rect{40, 0, 30, 20}, Rect{80, 0, 30, 20},
                           Rect{0, 30, 110, 20}};
  EXPECT_EQ(widget_toward(widgets, 0, {1, 0}), 1U);
  EXPECT_EQ(widget_toward(widgets, 2, {1, 0}), 0U);
  EXPECT_EQ(widget_toward(widgets, 2, {0, 1}), 3U);
  EXPECT_EQ(widget_toward(widgets, 3, {0, -1}), 1U);
  EXPECT_EQ(widget_toward(widgets, 3, {-1, 0}), 3U);
}

}  // namespace
}  // namespace mastaba::test
