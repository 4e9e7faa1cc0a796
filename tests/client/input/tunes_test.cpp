#include "client/sound/tunes.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "client/sound/sound_files.hpp"
#include "sim/input_error.hpp"
#include "tomb/client/effects/sounds.hpp"

namespace mastaba {
namespace {

std::vector<float> tune_of(const std::string& lines) {
  const std::string text = "beep sine 0 10 490 440 440 50\n" + lines;
  const SoundBank bank = read_sound_files(std::array{EmbeddedFile{"music.txt", text}});
  return render_tune(bank.tunes.at("tune"), bank.recipes);
}

int cycles_in(std::span<const float> samples) {
  int cycles = 0;
  for (std::size_t at = 1; at < samples.size(); ++at)
    cycles += samples[at - 1] <= 0 && samples[at] > 0 ? 1 : 0;
  return cycles;
}

float peak_of(std::span<const float> samples) {
  return std::max(std::ranges::max(samples), -std::ranges::min(samples));
}

TEST(Tunes, EachStepHasItsTimePitchAndVolume) {
  const auto tune =
      tune_of("tune notes beep 1000 100 0 | .  # a rest\r\ntune notes beep 1000 50 +12 -12\r\n");
  ASSERT_EQ(tune.size(), 4U * samples_per_second);
  const auto second = [&](std::size_t number) {
    return std::span(tune).subspan(number * samples_per_second, samples_per_second);
  };
  EXPECT_THAT(
      (std::array{cycles_in(second(0)), cycles_in(second(1)), cycles_in(second(2)), cycles_in(second(3))}),
      testing::ElementsAre(220, 0, 440, 110));
  EXPECT_FLOAT_EQ(peak_of(second(0)), 0.5F);
  EXPECT_FLOAT_EQ(peak_of(second(2)), 0.25F);
}

TEST(Tunes, AShortVoiceRepeatsAndTheLastNoteRingsIntoTheStart) {
  const auto once = tune_of("tune notes beep 250 100 . . . 0");
  EXPECT_GT(peak_of(std::span(once).first(1000)), 0.02);
  const auto twice =
      tune_of("tune notes beep 250 100 . . . 0\nhush sine 0 1 1 99 99 1\ntune notes hush 1000 1 . .");
  ASSERT_EQ(twice.size(), 2 * once.size());
  EXPECT_TRUE(std::ranges::equal(once, std::span(twice).last(once.size())));
}

TEST(Tunes, AMistakeIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"tune notes beep 250", "expected tune, notes"},
      {"tune notes harp 250 50 0", "no recipe makes a sound named harp"},
      {"tune notes beep 0 50 0", "a step takes from 20"},
      {"tune notes beep 250 0 0", "the percentage"},
      {"tune notes beep 250 50 |", "it has no steps"},
      {"tune notes beep 250 50 0 C4", "a step is a dot"},
      {"tune notes beep 250 50 1.5", "a step is a dot"},
      {"tune notes beep 250 50 49", "a step is a dot"},
      {"tune notes beep 100000 50 0 0", "a tune has at most"},
      {"beep notes beep 250 50 0", "a sound is named beep already"},
      {"tune notes beep 300 50 0\nb sine 0 1 1 99 99 1\ntune notes b 1000 50 0",
       "the notes of beep last 300 ms"}};
  for (const auto& mistake : cases) {
    EXPECT_THAT([&] { tune_of(mistake.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("music.txt:2: " + mistake.second)));
  }
}

TEST(Tunes, TombsStayBeneathItsSoundsAndLoopWithoutAClick) {
  const SoundBank bank = read_sound_files(tomb::client::sound_files());
  ASSERT_THAT(bank.tunes,
              testing::ElementsAre(testing::Key("arena"), testing::Key("menu"), testing::Key("raid")));
  for (const auto& [name, tune] : bank.tunes) {
    const std::vector<float> samples = render_tune(tune, bank.recipes);
    EXPECT_TRUE(peak_of(samples) > 0.1 && peak_of(samples) < 0.35)
        << name << " peaks at " << peak_of(samples);
    EXPECT_LT(std::abs(samples.front() - samples.back()), 0.01) << name;
  }
}

}  // namespace
}  // namespace mastaba
