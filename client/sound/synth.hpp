#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "mastaba/sim/embedded_file.hpp"

namespace mastaba {

constexpr int samples_per_second = 48000;
constexpr int max_sound_ms = 4000;

// Mono samples by the name of their sound. 1 is full scale.
using Sounds = std::map<std::string, std::vector<float>, std::less<>>;

// Each line of a recipe file is one layer, and the layers with one name add up to a sound:
//   # sound  wave      start_ms  attack_ms  decay_ms  from_hz  to_hz  percent
//   jump     triangle  0         4          130       250      560    30
// The wave is sine, triangle, reed (hollow), horn (brassy), bell or noise. Its pitch, or the band of the
// noise, glides from the one frequency to the other. The percentage is the layer's peak.
// Lines whose second word is "notes" are left to read_tunes.
class Recipes {
 public:
  struct Wave;
  struct Layer {
    const Wave* wave = nullptr;
    int start_ms = 0;
    int attack_ms = 0;
    int decay_ms = 0;
    double from_hz = 0;
    double to_hz = 0;
    double percent = 0;
  };

  // Throws InputError with the file and the line.
  explicit Recipes(std::span<const EmbeddedFile> files);

  bool has(std::string_view sound) const { return layers_.contains(sound); }
  // The sound keeps its length at any pitch.
  std::vector<float> render(std::string_view sound, int semitones_up = 0) const;
  Sounds render_all() const;

 private:
  std::map<std::string, std::vector<Layer>, std::less<>> layers_;
};

Sounds synthesise(std::span<const EmbeddedFile> recipe_files);

// Whether it is text in which some line begins as a layer does, or as a line of notes does. That tells
// recipes, even with mistakes, from art and credits.
bool holds_recipes(const EmbeddedFile& file);

}  // namespace mastaba
