#include "client/settings/settings.hpp"

#include <gmock/gmock.h>

#include "platform/files.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba {
namespace {

using testing::HasSubstr;

Settings first_release_settings() {
  return {
      .name = "Néfer Ωж",
      .recent_servers = {"tomb.example:27700", "192.0.2.7"},
      .volumes = {.master_percent = 65, .effects_percent = 45, .interface_percent = 0},
      .full_screen = true,
      .shake = false,
      .flashes = false,
      .bindings = {{"jump", {SDL_CONTROLLER_BUTTON_B, SDL_SCANCODE_RCTRL}},
                   {"left", {SDL_SCANCODE_LEFT, SDL_SCANCODE_A, Control::minus(SDL_CONTROLLER_AXIS_RIGHTX)}},
                   {"walk", {}},
                   {"whip", {Control::mouse(1), Control::plus(SDL_CONTROLLER_AXIS_TRIGGERLEFT)}}}};
}

class StoredSettings : public testing::Test {
 protected:
  SettingsFile holding(std::string_view text) const {
    write_file_atomically(path, text);
    return SettingsFile(path);
  }
  std::string content() const { return read_file(path, 2 * SettingsFile::max_bytes); }

  test::TempFolder folder;
  std::filesystem::path path = folder / "new" / "tomb.toml";
};

TEST_F(StoredSettings, TheFirstReleasesFileStillOpens) {
  const SettingsFile file(MASTABA_FIXTURES "/settings-1.toml");
  EXPECT_EQ(file.problem(), "");
  EXPECT_EQ(file.settings(), first_release_settings());
}

TEST_F(StoredSettings, KeepTheirComments) {
  SettingsFile file = holding(
      "\xEF\xBB\xBF# Mine\r\n[volume]\r\n# Not at night\r\nmaster = 90  # was 100\r\n"
      "[player]\r\nname = \"\\\"#1\" # it's me\r\n# The end");
  for (const int percent : {50, 40}) {
    file.settings().volumes.master_percent = percent;
    ASSERT_TRUE(file.save());
  }
  EXPECT_THAT(content(), testing::StartsWith("# Mine\n"));
  EXPECT_THAT(content(), HasSubstr("\n# Not at night\nmaster = 40  # was 100\n"));
  EXPECT_THAT(content(), HasSubstr("#1\"  # it's me\n"));
  EXPECT_THAT(content(), testing::EndsWith("\n# The end\n"));
  EXPECT_EQ(std::ranges::count(content(), '#'), 6);
  EXPECT_EQ(SettingsFile(path).settings(), file.settings());
}

TEST_F(StoredSettings, AreWrittenOnlyOnceChangedAndComeBack) {
  SettingsFile file(path);
  EXPECT_EQ(file.settings(), Settings{});
  EXPECT_TRUE(file.save());
  EXPECT_FALSE(std::filesystem::exists(path));
  file.settings() = first_release_settings();
  file.settings().name = "a\"b\\c\n[x]'";
  ASSERT_TRUE(file.save()) << file.problem();
  EXPECT_EQ(SettingsFile(path).settings(), file.settings());
  file.settings() = {};
  ASSERT_TRUE(file.save()) << file.problem();
  EXPECT_EQ(SettingsFile(path).settings(), Settings{});
}

TEST_F(StoredSettings, AreReadAsPeopleTypeThem) {
  const SettingsFile file = holding(
      "\xEF\xBB\xBF[Display]\r\nFull-Screen = true \r\n[volume]\r\nmaster=50.0\r\n"
      "[controls]\r\njump = ' left SHIFT'");
  EXPECT_EQ(file.problem(), "");
  EXPECT_EQ(file.settings(), (Settings{.volumes = {.master_percent = 50},
                                       .full_screen = true,
                                       .bindings = {{"jump", {SDL_SCANCODE_LSHIFT}}}}));
}

TEST_F(StoredSettings, ABrokenFileIsReportedAndKept) {
  std::string deep = "a";
  while (deep.size() < 60000) deep += ".a";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"[display]\nshake = false\n[volume\n", "tomb.toml:3: "},
      {"[volume]\nmaster = 101", "tomb.toml:2: master must be a whole number from 0 to 100"},
      {"[volume]\nmaster = nan", "tomb.toml:2: master must be a whole number"},
      {"[display]\nshake = 'no'", "tomb.toml:2: shake must be true or false"},
      {"[display]\nshake = true\nShake = false", "shake is also set on line"},
      {"[controls]\njump = 'Q'\nJump = 'E'", "is also set on line"},
      {"volume = 3", "tomb.toml:1: volume must be a table"},
      {"[controls]\njump = ['Spaec']", "tomb.toml:2: there is no key or button named \"Spaec\""},
      {"[player]\nname = 'N\xE9'", "tomb.toml:"},
      {deep + " = 1", "nest too deeply"},
      {std::string(SettingsFile::max_bytes + 1, '#'), "larger than 65536 bytes"}};
  for (const auto& [text, problem] : cases) {
    SettingsFile file = holding(text);
    EXPECT_THAT(file.problem(), HasSubstr(problem));
    EXPECT_EQ(file.settings(), Settings{}) << problem;
    file.settings().flashes = false;
    EXPECT_FALSE(file.save()) << problem;
    EXPECT_TRUE(content() == text) << problem;
  }
}

TEST_F(StoredSettings, WhatCouldNotBeReadAgainDoesNotReplaceAGoodFile) {
  const std::string good = "[volume]\nmaster = 5\n";
  for (const std::string& name : {std::string(SettingsFile::max_bytes, 'a'), std::string(5000, '.')}) {
    SettingsFile file = holding(good);
    file.settings().name = name;
    EXPECT_FALSE(file.save());
    EXPECT_EQ(content(), good);
  }
}

TEST_F(StoredSettings, GiveNoMoreRecentServersThanTheMenuMayLookUp) {
  const SettingsFile file =
      holding("[player]\nrecent_servers = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i']");
  EXPECT_EQ(file.settings().recent_servers,
            (std::vector<std::string>{"a", "b", "c", "d", "e", "f", "g", "h"}));
}

TEST_F(StoredSettings, AnUnknownKeyIsReportedAndKeptWhileTheRestApplies) {
  SettingsFile file = holding("[display]\nflashes = false\nshaek = false\n");
  EXPECT_THAT(file.problem(), HasSubstr("tomb.toml:3: \"shaek\" is no setting"));
  EXPECT_FALSE(file.settings().flashes);
  file.settings().name = "Tiy";
  EXPECT_TRUE(file.save());
  EXPECT_THAT(content(), HasSubstr("shaek = false"));
  EXPECT_THAT(holding("shake = false").problem(),
              HasSubstr("tomb.toml:1: \"shake\" belongs under [display]"));
}

TEST_F(StoredSettings, AnActionThatCannotBeBoundIsReported) {
  const auto problem_of = [&](const std::string& action) {
    SettingsFile file = holding("[controls]\n" + action + " = 'Q'");
    file.check_bindings(std::vector<Action>{{"jump", "Jump", {}}, {"menu", "Menu", {}, true}});
    return file.problem();
  };
  EXPECT_EQ(problem_of("Jump"), "");
  EXPECT_THAT(problem_of("jmup"), HasSubstr("\"jmup\" has no effect, since [controls] takes jump"));
  EXPECT_THAT(problem_of("menu"), HasSubstr("\"menu\" has no effect"));
}

TEST_F(StoredSettings, TwoWindowsKeepEachOthersChanges) {
  SettingsFile first(path);
  SettingsFile second(path);
  first.settings().shake = false;
  second.settings().name = "Tiy";
  ASSERT_TRUE(first.save() && second.save());
  EXPECT_EQ(SettingsFile(path).settings(), (Settings{.name = "Tiy", .shake = false}));
}

TEST_F(StoredSettings, ALinkStaysALink) {
  holding("");
  std::filesystem::create_symlink(path, folder / "link.toml");
  SettingsFile file(folder / "link.toml");
  file.settings().shake = false;
  ASSERT_TRUE(file.save());
  EXPECT_TRUE(std::filesystem::is_symlink(folder / "link.toml"));
  EXPECT_FALSE(SettingsFile(path).settings().shake);
}

TEST_F(StoredSettings, AFailedSaveSaysWhyAndCanBeRepeated) {
  write_file_atomically(path.parent_path(), "a file in the folder's place");
  SettingsFile file(path);
  file.settings().shake = false;
  EXPECT_FALSE(file.save());
  EXPECT_THAT(file.problem(), HasSubstr("cannot write " + path.string()));
  std::filesystem::remove(path.parent_path());
  EXPECT_TRUE(file.save());
  EXPECT_EQ(file.problem(), "");
  EXPECT_FALSE(SettingsFile(path).settings().shake);
}

TEST(RecentServers, AreFewAndDistinctWithTheNewestFirst) {
  Settings settings;
  for (const char* server : {"a", "b", "c", "d", "e", "f", "g", "h", "i", "E"})
    settings.remember_server(server);
  EXPECT_EQ(settings.recent_servers, (std::vector<std::string>{"E", "i", "h", "g", "f", "d", "c", "b"}));
}

}  // namespace
}  // namespace mastaba
