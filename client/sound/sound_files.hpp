#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "client/sound/tunes.hpp"

namespace mastaba {

// A WAV or Ogg file that has passed its checks.
struct AudioFile {
  enum class Format : std::uint8_t { Wav, Ogg };

  static constexpr int max_cue_seconds = 10;  // a longer file is not decoded, and can only be music
  static constexpr int min_rate_hz = 4'000;
  static constexpr int max_rate_hz = 192'000;
  static constexpr std::size_t max_bytes = std::size_t{64} << 20;

  EmbeddedFile file;
  Format format = Format::Wav;
  std::vector<float> stereo;  // left and right in turn, at samples_per_second; empty for a longer file
};

// All that a game can play, by name.
struct SoundBank {
  Recipes recipes;
  Sounds synthesised;
  Tunes tunes;
  std::map<std::string, AudioFile, std::less<>> recorded;
};

// Reads the recipes and the .wav and .ogg files, and ignores all others. It needs no audio device, so a
// damaged file is found at the start on every machine. The files' bytes must outlive the result. Throws
// InputError with the file's name and the cause.
SoundBank read_sound_files(std::span<const EmbeddedFile> files);

}  // namespace mastaba
