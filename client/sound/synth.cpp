#include "client/sound/synth.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <numbers>
#include <sstream>

#include "client/asset_lines.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr int samples_per_ms = samples_per_second / 1000;
constexpr double lowest_hz = 20;
constexpr double highest_hz = 6000;  // above this the noise filter is unstable
constexpr double radians_per_hz = 2 * std::numbers::pi / samples_per_second;

}  // namespace

struct Recipes::Wave {
  struct Partial {
    double multiple;  // of the pitch
    double strength;
  };

  std::string_view name;
  std::array<Partial, 4> partials;  // none for noise
};

namespace {

using Wave = Recipes::Wave;
using SoundLayer = Recipes::Layer;

// Sums of a few sines do not alias as a true square or saw does.
constexpr std::array<Wave, 6> waves{{{"sine", {{{1, 1}}}},
                                     {"triangle", {{{1, 1}, {3, -0.11}, {5, 0.04}}}},
                                     {"reed", {{{1, 1}, {3, 0.33}, {5, 0.2}, {7, 0.14}}}},
                                     {"horn", {{{1, 1}, {2, 0.6}, {3, 0.4}, {4, 0.25}}}},
                                     {"bell", {{{1, 1}, {2, 0.35}, {2.76, 0.3}, {5.4, 0.1}}}},
                                     {"noise", {}}}};

// White noise through a state-variable band-pass filter. It is the same on every run.
class NoiseBand {
 public:
  double next(double hz) {
    constexpr double damping = 0.7;
    bits_ = bits_ * 1664525U + 1013904223U;
    const double white = bits_ / 2147483648.0 - 1;
    low_ += hz * radians_per_hz * band_;
    band_ += hz * radians_per_hz * (white - low_ - damping * band_);
    return band_;
  }

 private:
  std::uint32_t bits_ = 1;
  double low_ = 0;
  double band_ = 0;
};

SoundLayer read_sound_layer(const std::string& wave, std::istream& words, const std::string& place) {
  SoundLayer layer;
  std::string rest;
  words >> layer.start_ms >> layer.attack_ms >> layer.decay_ms;
  words >> layer.from_hz >> layer.to_hz >> layer.percent;
  const bool complete = !words.fail();
  words >> rest;
  if (!complete || (!rest.empty() && rest.front() != '#'))
    throw InputError(place +
                     ": expected sound, wave, start_ms, attack_ms, decay_ms, from_hz, to_hz, percent");
  const auto found = std::ranges::find(waves, wave, &Wave::name);
  if (found == waves.end()) throw InputError(fmt::format("{}: there is no wave named {}", place, wave));
  layer.wave = &*found;
  const std::int64_t end_ms = std::int64_t{layer.start_ms} + layer.attack_ms + layer.decay_ms;
  if (layer.start_ms < 0 || layer.attack_ms < 1 || layer.decay_ms < 1 || end_ms > max_sound_ms)
    throw InputError(fmt::format("{}: attack and decay take at least 1 ms, and all lies within 0 to {} ms",
                                 place, max_sound_ms));
  if (std::min(layer.from_hz, layer.to_hz) < lowest_hz || std::max(layer.from_hz, layer.to_hz) > highest_hz)
    throw InputError(fmt::format("{}: a frequency is from {} to {} Hz", place, lowest_hz, highest_hz));
  if (layer.percent <= 0 || layer.percent > 100)
    throw InputError(place + ": the percentage is above 0 and at most 100");
  return layer;
}

double tone_at(const Wave& wave, double radians, double hz) {
  double sum = 0;
  for (const Wave::Partial& partial : wave.partials) {
    if (partial.strength != 0 && 2 * partial.multiple * hz < samples_per_second)
      sum += partial.strength * std::sin(static_cast<float>(partial.multiple * radians));
  }
  return sum;
}

void add_sound_layer(const SoundLayer& layer, std::vector<float>& sound) {
  const int attack = layer.attack_ms * samples_per_ms;
  const int decay = layer.decay_ms * samples_per_ms;
  const double glide = std::pow(layer.to_hz / layer.from_hz, 1.0 / (attack + decay));
  std::vector<double> samples(attack + decay);
  NoiseBand noise;
  double hz = layer.from_hz;
  double radians = 0;
  double peak = 0;
  for (int at = 0; at < attack + decay; ++at) {
    const double left = 1.0 * (attack + decay - at) / decay;
    const double envelope = at < attack ? 1.0 * at / attack : left * left * left;
    samples[at] =
        envelope * (layer.wave->name == "noise" ? noise.next(hz) : tone_at(*layer.wave, radians, hz));
    peak = std::max(peak, std::abs(samples[at]));
    radians += hz * radians_per_hz;
    hz *= glide;
  }
  const std::size_t start = std::size_t{samples_per_ms} * layer.start_ms;
  sound.resize(std::max(sound.size(), start + samples.size()));
  for (std::size_t at = 0; at < samples.size(); ++at)
    sound[start + at] += static_cast<float>(samples[at] / peak * layer.percent / 100);
}

}  // namespace

Recipes::Recipes(std::span<const EmbeddedFile> files) {
  each_asset_line(files, [&](const std::string& line, const std::string& place) {
    std::istringstream words(line);
    std::string name;
    std::string wave;
    words >> name >> wave;
    if (wave != "notes") layers_[name].push_back(read_sound_layer(wave, words, place));
  });
}

std::vector<float> Recipes::render(std::string_view sound, int semitones_up) const {
  const double factor = std::pow(2.0, semitones_up / 12.0);
  std::vector<float> samples;
  for (Layer layer : layers_.find(sound)->second) {
    layer.from_hz = std::clamp(layer.from_hz * factor, lowest_hz, highest_hz);
    layer.to_hz = std::clamp(layer.to_hz * factor, lowest_hz, highest_hz);
    add_sound_layer(layer, samples);
  }
  return samples;
}

Sounds Recipes::render_all() const {
  Sounds sounds;
  for (const auto& [name, layers] : layers_) sounds[name] = render(name);
  return sounds;
}

Sounds synthesise(std::span<const EmbeddedFile> recipe_files) { return Recipes(recipe_files).render_all(); }

bool holds_recipes(const EmbeddedFile& file) {
  if (file.bytes.find('\0') != std::string_view::npos) return false;
  bool found = false;
  each_asset_line({&file, 1}, [&](const std::string& line, const std::string& /*place*/) {
    std::istringstream words(line);
    std::string name;
    std::string wave;
    SoundLayer layer;
    std::string instrument;
    words >> name >> wave;
    if (wave == "notes") words >> instrument;
    words >> layer.start_ms >> layer.attack_ms;
    if (wave != "notes") words >> layer.decay_ms;
    found = found || (!words.fail() && std::isalpha(static_cast<unsigned char>(wave.front())) != 0);
  });
  return found;
}

}  // namespace mastaba
