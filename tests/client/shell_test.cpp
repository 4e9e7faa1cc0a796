// The parts of the menus that need no display.

#include "client/match/chat_box.hpp"
#include "client/menus/file_list.hpp"
#include "client/menus/screens.hpp"
#include "net/protocol/invitation.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"
#include "tests/client/window_in_memory.hpp"
#include "tomb/client/presenter.hpp"

namespace mastaba::test {
namespace {

TEST(Destination, IsTheSameHoweverItWasCopied) {
  for (const char* text : {"tomb.example:7", "  tomb.example:7\r\n", "\"tomb.example:7\"", "<tomb.example:7>",
                           "\uFEFF“tomb.example:7”\u00A0", "` tomb.example:7 `"}) {
    EXPECT_EQ(parse_destination(text).server, "tomb.example:7") << text;
  }
  EXPECT_EQ(parse_destination("[::1]:7").server, "[::1]:7");
}

TEST(Destination, AnInvitationNamesTheRoomAndTheKey) {
  const Destination destination =
      parse_destination("come! " + Invitation{"tomb.example", "duel", {7}}.text() + "\r\n");
  EXPECT_EQ(destination.server, "tomb.example");
  EXPECT_EQ(destination.room, "duel");
  EXPECT_EQ(destination.key, Key{7});
}

TEST(Destination, APagesLinkLeadsToItsHostAndPort) {
  EXPECT_EQ(authority_in(parse_destination("http://tomb.example:7001/").server), "tomb.example:7001");
  EXPECT_EQ(authority_in(parse_destination(" https://tomb.example\r\n").server), "tomb.example");
}

TEST(Destination, RefusesWhatIsNoAddress) {
  for (const std::string& text :
       std::vector<std::string>{"", " \"\" ", "two words", "ftp://tomb.example", "tömb",
                                std::string(Destination::max_text_bytes + 1, 'a')}) {
    EXPECT_THROW(parse_destination(text), InputError) << text;
  }
}

TEST(MapOffers, AreTheBuiltInMapsWithOneForTraining) {
  const auto presenter = tomb::make_presenter();
  const auto built_in = tomb::game().definition().maps;
  for (const EmbeddedFile& file : built_in) {
    if (!file.name.ends_with(".tmx")) continue;
    EXPECT_EQ(
        std::ranges::count(presenter->maps(), file.name.substr(0, file.name.size() - 4), &MapOffer::name), 1)
        << file.name;
  }
  for (const MapOffer& map : presenter->maps())
    EXPECT_EQ(std::ranges::count(built_in, std::string(map.name) + ".tmx", &EmbeddedFile::name), 1)
        << map.name;
  EXPECT_EQ(std::ranges::count(presenter->maps(), true, &MapOffer::training), 1);
}

TEST(FileList, HoldsItsKindFromAllFolders) {
  const TempFolder temporary;
  const std::filesystem::path& root = temporary.path();
  const auto now = std::filesystem::file_time_type::clock::now();
  for (int age = 0; const char* name : {"b/new.mrec", "a/notes.txt", "a/OLD.MREC"}) {
    write_file_atomically(root / name, "x");
    std::filesystem::last_write_time(root / name, now - std::chrono::hours{age++});
  }
  std::filesystem::create_directory(root / "a/folder.mrec");
  const auto files = newest_files(std::vector{root / "a", root / "absent", root / "b"}, {".mrec"});
  ASSERT_EQ(files.size(), 2U);
  EXPECT_EQ(files[0].path, root / "b/new.mrec");
  EXPECT_EQ(files[1].path, root / "a/OLD.MREC");
}

// Runs the real menus on events that are all queued beforehand, as fast keys would be.
class QueuedMenus : public WindowInMemory {
 protected:
  QueuedMenus() { open_window(); }

  static void tap(std::initializer_list<SDL_GameControllerButton> buttons) {
    for (const SDL_GameControllerButton button : buttons) {
      for (const SDL_EventType type : {SDL_CONTROLLERBUTTONDOWN, SDL_CONTROLLERBUTTONUP}) {
        SDL_Event event{.cbutton = {.type = type, .button = static_cast<Uint8>(button)}};
        SDL_PushEvent(&event);
      }
    }
  }
};

TEST_F(QueuedMenus, APadAloneSpellsANameRebindsAndTurnsTheVolumeDown) {
  constexpr auto a = SDL_CONTROLLER_BUTTON_A;
  constexpr auto b = SDL_CONTROLLER_BUTTON_B;
  constexpr auto up = SDL_CONTROLLER_BUTTON_DPAD_UP;
  constexpr auto down = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
  constexpr auto left = SDL_CONTROLLER_BUTTON_DPAD_LEFT;
  tap({up, up, a});                                          // Settings
  tap({a, SDL_CONTROLLER_BUTTON_X, down, a, b});             // the r goes, and an n comes
  tap({down, a, a, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, b});  // Controls, and the first of them
  tap({down, left, left, b});
  start(make_main_menu(*shell));
  EXPECT_TRUE(app->finish() && reported.empty());
  const Settings saved = SettingsFile::of_game(*system, presenter.title()).settings();
  EXPECT_EQ(saved.name, "Playen");
  EXPECT_EQ(saved.volumes.master_percent, Volumes{}.master_percent - 20);
  ASSERT_TRUE(saved.bindings.contains("jump"));
  EXPECT_EQ(saved.bindings.at("jump").back(), Control(SDL_CONTROLLER_BUTTON_LEFTSHOULDER));
}

// A menu until Down is pressed, and then play for longer than a held direction takes to repeat.
class MenuThatGivesWay final : public Screen {
 public:
  MenuThatGivesWay(const GuiInput& input, int& presses) : input_(input), presses_(presses) {}

  Keys keys() const override { return presses_ == 0 ? Keys::Menu : Keys::Play; }
  void update(Time now) override {
    if (presses_ == 0) pressed_at_ = now;
    if (now - pressed_at_ > std::chrono::milliseconds{600}) close();
  }
  void show() override { presses_ += int{input_.pressed(SDL_SCANCODE_DOWN)}; }

 private:
  const GuiInput& input_;
  int& presses_;
  Time pressed_at_{};
};

TEST_F(QueuedMenus, ADirectionThatIsReleasedDuringPlayDoesNotRepeat) {
  tap({SDL_CONTROLLER_BUTTON_DPAD_DOWN});
  int presses = 0;
  start(std::make_unique<MenuThatGivesWay>(shell->gui.input(), presses));
  while (running) frame();
  EXPECT_EQ(presses, 1);
}

TEST(ChatBox, KeepsWholeLettersWithinItsLimitAndSendsNothingWhenCancelled) {
  ChatBox box;
  const auto key = [&](SDL_Scancode code) {
    return box.handle({.key = {.type = SDL_KEYDOWN, .keysym = {.scancode = code}}});
  };
  const SDL_Event euro{.text = {.type = SDL_TEXTINPUT, .text = "€"}};
  box.open();
  box.handle(euro);
  EXPECT_FALSE(key(SDL_SCANCODE_ESCAPE));
  EXPECT_FALSE(box.is_open());

  box.open();
  for (std::size_t letter = 0; letter < ChatLine::max_text_bytes; ++letter) box.handle(euro);
  key(SDL_SCANCODE_BACKSPACE);
  std::string expected;
  while (expected.size() + 6 <= ChatLine::max_text_bytes) expected += "€";
  EXPECT_EQ(key(SDL_SCANCODE_RETURN), expected);
}

}  // namespace
}  // namespace mastaba::test
