// What the mixer really puts out, as SDL's disk driver writes it.

#include "client/sound/audio.hpp"

#include <SDL.h>
#include <SDL_mixer.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <cstring>

#include "platform/files.hpp"
#include "sim/input_error.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba {
namespace {

Sounds sounds_of(std::string_view text) { return synthesise(std::array{EmbeddedFile{"sounds.txt", text}}); }

TEST(Synth, ALayerHasItsTimePitchAndPeak) {
  const auto tone = sounds_of("\xEF\xBB\xBF# a note\r\n\r\na sine 100 10 990 440 440 50 # A\r\n").at("a");
  EXPECT_EQ(tone.size(), 11 * samples_per_second / 10);
  EXPECT_FLOAT_EQ(std::max(std::ranges::max(tone), -std::ranges::min(tone)), 0.5F);
  EXPECT_NEAR(static_cast<double>(std::ranges::max_element(tone) - tone.begin()), 0.11 * samples_per_second,
              110);
  int cycles = 0;
  for (std::size_t at = 1; at < tone.size(); ++at) cycles += tone[at - 1] <= 0 && tone[at] > 0 ? 1 : 0;
  EXPECT_EQ(cycles, 440);
}

TEST(Synth, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"a sine 0 1 1 440 440", "expected sound, wave"},
      {"a sine 0 1 1 440 440 5 5", "expected sound, wave"},
      {"a harp 0 1 1 440 440 5", "there is no wave"},
      {"a sine 0 1 4000 440 440 5", "attack and decay"},
      {"a sine 0 1 1 0 440 5", "a frequency is from 20"},
      {"a sine 0 1 1 440 440 101", "the percentage"}};
  for (const auto& mistake : cases) {
    EXPECT_THAT([&] { sounds_of("\n" + mistake.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("sounds.txt:2: " + mistake.second)));
  }
}

class Speakers : public testing::Test {
 protected:
  static constexpr Rect view{1000, 500, 640, 360};
  static constexpr Volumes loudest{100, 100, 100};
  static constexpr double centred_peak = 0.5 * 0.7071;
  static constexpr std::array recipes{EmbeddedFile{
      "sounds.txt", "beep sine 0 5 45 500 500 50\nroar horn 0 5 995 100 100 100\nhum sine 0 5 3995 99 99 9"}};

  struct Peaks {
    double left = 0;
    double right = 0;
  };

  void SetUp() override {
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "disk", SDL_HINT_OVERRIDE);
    SDL_setenv("SDL_DISKAUDIOFILE", output.c_str(), 1);
    SDL_setenv("SDL_DISKAUDIODELAY", "1", 1);
  }

  Peaks listen(const Volumes& volumes, const std::function<void(Audio&)>& play) const {
    {
      Audio audio(recipes);
      EXPECT_TRUE(audio.has_device());
      audio.set_volumes(volumes);
      play(audio);
      while (Mix_Playing(-1) > 0) SDL_Delay(1);
    }
    const std::string bytes = read_file(output, std::size_t{1} << 28);
    Peaks peaks;
    std::array<float, 2> frame{};
    for (std::size_t at = 0; at + sizeof frame <= bytes.size(); at += sizeof frame) {
      std::memcpy(frame.data(), &bytes[at], sizeof frame);
      peaks = {std::max<double>(peaks.left, std::abs(frame[0])),
               std::max<double>(peaks.right, std::abs(frame[1]))};
    }
    return peaks;
  }

  Peaks beep_at(Point from_middle, const Volumes& volumes = loudest) const {
    return listen(volumes, [&](Audio& audio) {
      audio.play(std::array{Cue{"beep", view.centre() + from_middle}}, view);
    });
  }

  test::TempFolder folder;
  std::filesystem::path output = folder / "output.raw";
};

TEST_F(Speakers, ASoundComesFromItsSide) {
  const Peaks middle = beep_at({0, 0});
  EXPECT_NEAR(middle.left, centred_peak, 0.005);
  EXPECT_NEAR(middle.right, centred_peak, 0.005);
  const Peaks left = beep_at({-300, 0});
  const Peaks right = beep_at({300, 0});
  EXPECT_GT(left.left, 4 * left.right);
  EXPECT_GT(left.right, 0);
  EXPECT_NEAR(left.left, right.right, 0.005);
  EXPECT_NEAR(left.right, right.left, 0.005);
}

TEST_F(Speakers, ASoundFadesWithDistance) {
  EXPECT_NEAR(beep_at({0, 180}).left, 0.6 * centred_peak, 0.005);
  EXPECT_NEAR(beep_at({0, -270}).left, 0.3 * centred_peak, 0.005);
  EXPECT_EQ(beep_at({0, 360}).left, 0);
  EXPECT_EQ(beep_at({-5000, 0}).left, 0);
}

TEST_F(Speakers, EachVolumeRulesItsOwnSounds) {
  EXPECT_NEAR(beep_at({}, {50, 100, 0}).left, centred_peak / 4, 0.005);
  EXPECT_NEAR(beep_at({}, {100, 50, 100}).left, centred_peak / 4, 0.005);
  EXPECT_EQ(beep_at({}, {0, 100, 100}).left, 0);
  EXPECT_EQ(beep_at({}, {100, 0, 100}).left, 0);
  for (const InterfaceSound sound :
       {InterfaceSound::Move, InterfaceSound::Choose, InterfaceSound::Back, InterfaceSound::Chat}) {
    const auto play = [sound](Audio& audio) { audio.play(sound); };
    EXPECT_GT(listen({100, 0, 100}, play).left, 0.05);
    EXPECT_EQ(listen({100, 100, 0}, play).left, 0);
  }
}

TEST_F(Speakers, ADinDoesNotClip) {
  const Peaks din = listen(loudest, [](Audio& audio) {
    for (int frame = 0; frame < Audio::max_voices; ++frame) audio.play(std::array{Cue{"roar"}}, view);
  });
  EXPECT_NEAR(din.left, 0.9, 0.001);
}

TEST_F(Speakers, TheOwnAndTheNearGoFirstWhenVoicesRunOut) {
  SDL_setenv("SDL_DISKAUDIODELAY", "100", 1);  // so slow that no sound ends during the test
  Audio audio(recipes);
  const Cue near{"hum", view.centre()};
  const Cue far{"hum", view.centre() + Point{400, 0}};
  for (int voices = 0; voices < Audio::max_voices; voices += Audio::max_copies_per_frame)
    ASSERT_EQ(audio.play(std::vector(64, near), view), Audio::max_copies_per_frame);
  EXPECT_EQ(audio.play(std::array{far}, view), 0);
  EXPECT_EQ(audio.play(std::array{Cue{"hum", far.place, true}}, view), 1);
  EXPECT_THROW(audio.play(std::array{Cue{"unheard_of"}}, view), std::logic_error);
}

SDL_Event device_event(SDL_EventType type, bool microphone = false) {
  return {.adevice = {.type = type, .iscapture = microphone ? Uint8{1} : Uint8{0}}};
}

// For the disk driver, a file that can be written is a device.
TEST_F(Speakers, ADeviceThatComesLaterIsUsedAtTheChosenVolume) {
  const Peaks heard = listen({50, 100, 100}, [&](Audio& audio) {
    SDL_setenv("SDL_DISKAUDIOFILE", (folder / "missing" / "output.raw").c_str(), 1);
    audio.update({});
    audio.handle(device_event(SDL_AUDIODEVICEREMOVED));
    audio.update(Audio::shortest_wait);
    EXPECT_FALSE(audio.has_device());
    SDL_setenv("SDL_DISKAUDIOFILE", output.c_str(), 1);
    audio.handle(device_event(SDL_AUDIODEVICEADDED));
    audio.update(2 * Audio::shortest_wait);
    audio.play(std::array{Cue{"beep", view.centre()}}, view);
  });
  EXPECT_NEAR(heard.left, centred_peak / 4, 0.005);
}

TEST_F(Speakers, TheSoundMovesToNewHeadphonesAndIgnoresAMicrophone) {
  Audio audio(recipes);
  EXPECT_FALSE(SDL_HasEvent(SDL_AUDIODEVICEADDED)) << "a device that was there already is no news";
  const std::filesystem::path headphones = folder / "headphones.raw";
  SDL_setenv("SDL_DISKAUDIOFILE", headphones.c_str(), 1);
  audio.update({});
  audio.handle(device_event(SDL_AUDIODEVICEADDED, true));
  audio.update(Audio::longest_wait);
  EXPECT_FALSE(std::filesystem::exists(headphones));
  audio.handle(device_event(SDL_AUDIODEVICEADDED));
  audio.update(Audio::longest_wait);
  EXPECT_TRUE(std::filesystem::exists(headphones));
}

TEST_F(Speakers, ASoundServerThatStartsLaterIsFoundWithoutAnEvent) {
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "none of them", SDL_HINT_OVERRIDE);
  Audio audio(recipes);
  audio.update({});
  SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "disk", SDL_HINT_OVERRIDE);
  audio.update(Audio::shortest_wait);
  EXPECT_TRUE(audio.has_device());
}

TEST_F(Speakers, WithoutADeviceAllIsSilent) {
  SDL_setenv("SDL_DISKAUDIOFILE", (folder / "missing" / "output.raw").c_str(), 1);
  for (const char* driver : {"disk", "none of them"}) {
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, driver, SDL_HINT_OVERRIDE);
    Audio audio(recipes);
    EXPECT_FALSE(audio.has_device());
    audio.set_volumes(loudest);
    audio.play(InterfaceSound::Chat);
    EXPECT_EQ(audio.play(std::array{Cue{"beep"}}, view), 0);
  }
}

}  // namespace
}  // namespace mastaba
