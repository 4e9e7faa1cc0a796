// WAV and Ogg files, as cues and as music. The fixtures are a sine of 250 Hz at half of full scale, in mono
// at 8 kHz, encoded by oggenc. chirp.ogg lasts 0.25 s, and drone.ogg 11 s.

#include "client/sound/sound_files.hpp"

#include <SDL.h>
#include <SDL_mixer.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstring>

#include "client/sound/audio.hpp"
#include "client/sound/music_player.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"
#include "tests/client/poll_until.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba {

std::span<const EmbeddedFile> ogg_fixtures();

namespace {

using namespace std::string_view_literals;

const EmbeddedFile& chirp_ogg() { return ogg_fixtures()[0]; }
const EmbeddedFile& drone_ogg() { return ogg_fixtures()[1]; }

std::string little_endian(std::int64_t value, int bytes) {
  std::string text;
  for (int byte = 0; byte < bytes; ++byte) text += static_cast<char>(value >> (8 * byte));
  return text;
}

// Each channel stays at its level, so that the output tells which file plays, and how loudly.
std::string steady_wav(const std::vector<double>& levels, int frames, int rate_hz = 48000, int bits = 16) {
  std::string frame;
  for (const double level : levels)
    frame += little_endian(std::llround(std::ldexp(level, bits - 1)) + (bits == 8 ? 128 : 0), bits / 8);
  std::string body = "WAVEfmt " + little_endian(16, 4) + little_endian(1, 2) +
                     little_endian(std::ssize(levels), 2) + little_endian(rate_hz, 4) +
                     little_endian(rate_hz * std::ssize(frame), 4) + little_endian(std::ssize(frame), 2) +
                     little_endian(bits, 2) + "data" + little_endian(frames * std::ssize(frame), 4);
  for (int count = 0; count < frames; ++count) body += frame;
  return "RIFF" + little_endian(std::ssize(body), 4) + body;
}

TEST(SoundFiles, AreEmbeddedByteForByte) {
  for (const EmbeddedFile& file : {chirp_ogg(), drone_ogg()})
    EXPECT_TRUE(file.bytes == read_file(std::filesystem::path(MASTABA_FIXTURES) / file.name, 1 << 20));
}

TEST(SoundFiles, AWavOfAnyDepthAndRateKeepsItsLengthAndSides) {
  for (const auto& [rate_hz, bits] : {std::pair{8000, 8}, {44100, 16}, {96000, 24}, {48000, 32}}) {
    const std::string wav = steady_wav({0.5, -0.25}, rate_hz / 10, rate_hz, bits);
    const auto stereo = read_sound_files(std::array{EmbeddedFile{"hit.WAV", wav}}).recorded.at("hit").stereo;
    ASSERT_NEAR(static_cast<double>(stereo.size()), 2 * 4800, 20) << rate_hz;
    EXPECT_NEAR(stereo[4800], 0.5, 0.05) << rate_hz;
    EXPECT_NEAR(stereo[4801], -0.25, 0.05) << rate_hz;
  }
}

TEST(SoundFiles, AShortOggIsDecodedAndALongOneIsNot) {
  const SoundBank bank = read_sound_files(ogg_fixtures());
  const std::vector<float>& chirp = bank.recorded.at("chirp").stereo;
  ASSERT_NEAR(static_cast<double>(chirp.size()), 2 * 12000, 20);
  EXPECT_NEAR(std::ranges::max(chirp), 0.5, 0.1);
  EXPECT_TRUE(bank.recorded.at("drone").stereo.empty());
}

TEST(SoundFiles, RecipesAreFoundUnderAnyNameAndOtherFilesDoNoHarm) {
  const SoundBank bank = read_sound_files(std::to_array<EmbeddedFile>({
      {"ball.png", "\x89PNG\r\n\x1A\n\0\0\na b 1 2 3"sv},
      {"art.txt", "colour k 171226\nsprite coin k\n.11. .1.. 1111 1111 1111\n1 1 1 1 1\n"},
      {"CREDITS", "The bell was rung in 2024.\n"},
      {"effects.recipes", "beep sine 0 5 45 500 500 50\n"},
  }));
  EXPECT_THAT(bank.synthesised, testing::ElementsAre(testing::Key("beep")));
  EXPECT_TRUE(bank.recorded.empty());
}

TEST(SoundFiles, ABadFileIsNamedWithTheCause) {
  const std::string wav = steady_wav({0.5}, 1000);
  const std::string ogg(drone_ogg().bytes);
  std::string scratched = ogg;
  scratched[ogg.size() * 3 / 4] ^= 1;
  const std::vector<std::array<std::string, 3>> cases{
      {"a.wav", "", "a.wav: it is empty"},
      {"a.wav", ogg, "a.wav: it is damaged or is no WAV file"},
      {"a.wav", wav.substr(0, wav.size() / 2), "a.wav: it is damaged"},
      {"a.wav", steady_wav({0.5}, 0), "a.wav: it holds no samples"},
      {"a.wav", steady_wav({0, 0, 0}, 10), "a.wav: it has 3 channels"},
      {"a.wav", steady_wav({0}, 10, 100), "a.wav: its sample rate is 100 Hz"},
      {"a.wav", std::string(AudioFile::max_bytes + 1, 'a'), "a.wav: it is larger than 64 MiB"},
      {"a.ogg", wav, "a.ogg: it is damaged or is no Ogg file"},
      {"a.ogg", ogg.substr(0, ogg.size() - 1), "a.ogg: it is damaged or cut short"},
      {"a.ogg", scratched, "a.ogg: it is damaged or cut short"},
      {"a.ogg", ogg.substr(ogg.find("OggS", 1)), "a.ogg: it holds no Vorbis audio"},
      {"a.ogg", ogg + std::string(chirp_ogg().bytes), "a.ogg: it is a chain"},
      {"chirp.wav", wav, "chirp.wav: a second sound is named chirp"},
      {"a.txt", "chirp sine 0 5 45 500 500 50", "chirp.ogg: a second sound is named chirp"},
      {"a.txt", "beep sien 0 5 45 500 500 50", "a.txt:1: there is no wave named sien"}};
  for (const auto& bad : cases) {
    const std::array files{chirp_ogg(), EmbeddedFile{bad[0], bad[1]}};
    EXPECT_THAT([&] { read_sound_files(files); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(bad[2])));
  }
}

// What the mixer really puts out, as SDL's disk driver writes it.
class Jukebox : public testing::Test {
 protected:
  static constexpr int fade_frames = MusicPlayer::fade_ms * samples_per_second / 1000;

  void SetUp() override {
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "disk", SDL_HINT_OVERRIDE);
    SDL_setenv("SDL_DISKAUDIOFILE", output.c_str(), 1);
    SDL_setenv("SDL_DISKAUDIODELAY", "1", 1);
    audio.emplace(files);
    audio->set_volumes({100, 100, 100, 100});
  }

  std::vector<float> left_channel() const {
    const std::string bytes = read_file(output, std::size_t{1} << 28);
    std::vector<float> left(bytes.size() / (2 * sizeof(float)));
    for (std::size_t at = 0; at < left.size(); ++at)
      std::memcpy(&left[at], &bytes[at * 2 * sizeof(float)], sizeof(float));
    return left;
  }

  // Runs frames until the output has stayed at that level for longer than either WAV lasts.
  bool settles_at(double level) {
    return test::poll_until([&] {
      audio->update(now);
      const std::vector<float> left = left_channel();
      const auto is_at_level = [&](float sample) { return std::abs(sample - level) < 0.002; };
      return left.size() > 4000 && std::all_of(left.end() - 4000, left.end(), is_at_level);
    });
  }

  test::TempFolder folder;
  std::filesystem::path output = folder / "output.raw";
  std::string high = steady_wav({0.5, 0.5}, 1000);
  std::string low = steady_wav({-0.5, -0.5}, 1000);
  std::array<EmbeddedFile, 4> files{{{"high.wav", high}, {"low.wav", low}, chirp_ogg(), drone_ogg()}};
  std::optional<Audio> audio;
  std::chrono::seconds now{};
};

TEST_F(Jukebox, CuesPlayWavAndOggFiles) {
  EXPECT_EQ(audio->play(std::array{Cue{"high"}}, {}), 1);
  ASSERT_TRUE(test::poll_until([] { return Mix_Playing(-1) == 0; }));
  EXPECT_EQ(audio->play(std::array{Cue{"chirp"}}, {}), 1);
  ASSERT_TRUE(test::poll_until([] { return Mix_Playing(-1) == 0; }));
  audio.reset();
  const std::vector<float> left = left_channel();
  const auto first = std::ranges::find_if(left, [](float sample) { return sample != 0; });
  ASSERT_NE(first, left.end());
  EXPECT_NEAR(*first, 0.5 * 0.7071, 0.005);
  EXPECT_NEAR(std::ranges::min(left), -0.5 * 0.7071, 0.07);
}

TEST_F(Jukebox, MusicLoopsAndFadesFromOneFileToTheNextAndToSilence) {
  audio->set_music("high");
  ASSERT_TRUE(settles_at(0.5));
  audio->set_music("low");
  ASSERT_TRUE(settles_at(-0.5));
  audio->set_music("");
  ASSERT_TRUE(settles_at(0));
  const std::vector<float> left = left_channel();
  const auto jumps = [](float before, float after) { return std::abs(after - before) > 0.05; };
  EXPECT_EQ(std::ranges::adjacent_find(left, jumps), left.end());
  const auto fading = std::ranges::count_if(left, [](float sample) { return sample > 0 && sample < 0.498; });
  EXPECT_NEAR(static_cast<double>(fading), 2 * fade_frames, 0.2 * fade_frames);
}

TEST_F(Jukebox, MusicObeysItsOwnVolumeAndTheMaster) {
  audio->set_music("high");
  audio->set_volumes({.master_percent = 100, .effects_percent = 0, .music_percent = 50});
  EXPECT_TRUE(settles_at(0.5 / 4));
  audio->set_volumes({.master_percent = 50, .music_percent = 50});
  EXPECT_TRUE(settles_at(0.5 / 16));
}

TEST_F(Jukebox, MusicComesBackWithADeviceThatWentInMidFade) {
  audio->set_volumes({.master_percent = 100, .music_percent = 50});
  audio->set_music("low");
  ASSERT_TRUE(settles_at(-0.5 / 4));
  audio->set_music("high");
  SDL_setenv("SDL_DISKAUDIOFILE", (folder / "missing" / "output.raw").c_str(), 1);
  audio->handle({.adevice = {.type = SDL_AUDIODEVICEREMOVED}});
  audio->update(Audio::shortest_wait);
  ASSERT_FALSE(audio->has_device());
  SDL_setenv("SDL_DISKAUDIOFILE", output.c_str(), 1);
  audio->handle({.adevice = {.type = SDL_AUDIODEVICEADDED}});
  now = 2 * Audio::shortest_wait;
  EXPECT_TRUE(settles_at(0.5 / 4));
}

TEST_F(Jukebox, ALongOggIsMusicAndNoCue) {
  EXPECT_TRUE(audio->has_music());
  audio->set_music("drone");
  audio->update(now);
  EXPECT_TRUE(test::poll_until(
      [&] { return std::ranges::any_of(left_channel(), [](float sample) { return sample > 0.4; }); }));
  EXPECT_THAT([&] { audio->play(std::array{Cue{"drone"}}, {}); },
              testing::ThrowsMessage<std::logic_error>(testing::HasSubstr("drone.ogg is longer than 10 s")));
  EXPECT_THAT([&] { audio->set_music("waltz"); },
              testing::ThrowsMessage<std::logic_error>(testing::HasSubstr("waltz.ogg")));
}

}  // namespace
}  // namespace mastaba
