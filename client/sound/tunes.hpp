#pragma once

#include "client/sound/synth.hpp"

namespace mastaba {

// Music that is written in a recipe file. Each line of notes plays one of the recipes' sounds:
//   # tune  notes  sound  step_ms  percent  steps
//   march   notes  harp   250      40       0 . 4 . | 7 5 4 .
// A step is a number of semitones above the sound's own pitch, or a dot for none. Bars mean nothing.
struct Tune {
  static constexpr int max_ms = 180'000;
  static constexpr int max_steps = 16'384;  // of all its voices
  static constexpr int max_semitones = 48;

  // The lines of one tune with one sound, end to end.
  struct Voice {
    struct Note {
      int start_ms = 0;
      int semitones = 0;
      float gain = 0;
    };

    std::string place;  // of its first line, for messages
    int length_ms = 0;
    std::vector<Note> notes;
  };

  int length_ms = 0;  // of its longest voice, which the others fill by repeating
  int steps = 0;
  std::map<std::string, Voice> voices;  // by sound
};

using Tunes = std::map<std::string, Tune, std::less<>>;

// Throws InputError with the file and the line.
Tunes read_tunes(std::span<const EmbeddedFile> recipe_files, const Recipes& recipes);

// Mono samples. What still rings at the end is added to the start, so the loop has no seam.
std::vector<float> render_tune(const Tune& tune, const Recipes& recipes);

// A WAV file, which is what SDL_mixer can stream. Samples that would clip are all turned down.
std::string wav_of(std::span<const float> mono);

}  // namespace mastaba
