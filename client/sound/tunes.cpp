#include "client/sound/tunes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <sstream>

#include "client/asset_lines.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr int shortest_step_ms = 20;

int semitones_in(const std::string& step, const std::string& place) {
  std::istringstream digits(step);
  int semitones = 0;
  digits >> semitones;
  if (digits.fail() || !digits.eof() || semitones < -Tune::max_semitones || semitones > Tune::max_semitones) {
    throw InputError(fmt::format("{}: a step is a dot, or a number of semitones from -{} to {}, and not {}",
                                 place, Tune::max_semitones, Tune::max_semitones, step));
  }
  return semitones;
}

void read_notes(std::istream& words, const std::string& place, const Recipes& recipes, Tune& tune) {
  std::string sound;
  int step_ms = 0;
  float percent = 0;
  words >> sound >> step_ms >> percent;
  if (words.fail()) throw InputError(place + ": expected tune, notes, sound, step_ms, percent and the steps");
  if (!recipes.has(sound))
    throw InputError(fmt::format("{}: no recipe makes a sound named {}", place, sound));
  if (step_ms < shortest_step_ms || step_ms > Tune::max_ms)
    throw InputError(fmt::format("{}: a step takes from {} to {} ms", place, shortest_step_ms, Tune::max_ms));
  if (percent <= 0 || percent > 100) throw InputError(place + ": the percentage is above 0 and at most 100");

  Tune::Voice& voice = tune.voices.try_emplace(sound, Tune::Voice{.place = place}).first->second;
  for (std::string step; words >> step && step.front() != '#';) {
    if (step == "|") continue;
    if (step != ".") voice.notes.push_back({voice.length_ms, semitones_in(step, place), percent / 100});
    voice.length_ms += step_ms;
    ++tune.steps;
    if (voice.length_ms > Tune::max_ms || tune.steps > Tune::max_steps) {
      throw InputError(fmt::format("{}: a tune has at most {} steps, and lasts at most {} s", place,
                                   Tune::max_steps, Tune::max_ms / 1000));
    }
  }
  if (voice.length_ms == 0) throw InputError(place + ": it has no steps");
  tune.length_ms = std::max(tune.length_ms, voice.length_ms);
}

std::size_t samples_in(int ms) { return std::size_t{samples_per_second / 1000} * ms; }

void add_round_the_loop(std::span<const float> note, float gain, std::size_t start,
                        std::vector<float>& loop) {
  while (!note.empty()) {
    const std::size_t count = std::min(note.size(), loop.size() - start);
    for (std::size_t at = 0; at < count; ++at) loop[start + at] += gain * note[at];
    note = note.subspan(count);
    start = 0;
  }
}

void append_little_endian(std::string& bytes, std::uint32_t value, int size) {
  for (int byte = 0; byte < size; ++byte) bytes.push_back(static_cast<char>(value >> (8 * byte)));
}

}  // namespace

Tunes read_tunes(std::span<const EmbeddedFile> recipe_files, const Recipes& recipes) {
  Tunes tunes;
  each_asset_line(recipe_files, [&](const std::string& line, const std::string& place) {
    std::istringstream words(line);
    std::string name;
    std::string kind;
    words >> name >> kind;
    if (kind != "notes") return;
    if (recipes.has(name)) throw InputError(fmt::format("{}: a sound is named {} already", place, name));
    read_notes(words, place, recipes, tunes[name]);
  });
  for (const auto& [name, tune] : tunes) {
    for (const auto& [sound, voice] : tune.voices) {
      if (tune.length_ms % voice.length_ms == 0) continue;
      throw InputError(
          fmt::format("{}: the notes of {} last {} ms, so repeating them does not fill the {} ms of {}",
                      voice.place, sound, voice.length_ms, tune.length_ms, name));
    }
  }
  return tunes;
}

std::vector<float> render_tune(const Tune& tune, const Recipes& recipes) {
  std::vector<float> loop(samples_in(tune.length_ms));
  for (const auto& [sound, voice] : tune.voices) {
    std::vector<float> round(samples_in(voice.length_ms));
    std::map<int, std::vector<float>> by_pitch;
    for (const Tune::Voice::Note& note : voice.notes) {
      std::vector<float>& samples = by_pitch[note.semitones];
      if (samples.empty()) samples = recipes.render(sound, note.semitones);
      add_round_the_loop(samples, note.gain, samples_in(note.start_ms), round);
    }
    for (std::size_t start = 0; start < loop.size(); start += round.size())
      add_round_the_loop(round, 1, start, loop);
  }
  return loop;
}

std::string wav_of(std::span<const float> mono) {
  constexpr int sample_bytes = 2;
  constexpr std::uint32_t pcm_format = 1;
  const auto data_bytes = static_cast<std::uint32_t>(mono.size() * sample_bytes);
  std::string wav = "RIFF";
  wav.reserve(44 + data_bytes);
  append_little_endian(wav, 36 + data_bytes, 4);
  wav += "WAVEfmt ";
  append_little_endian(wav, 16, 4);
  append_little_endian(wav, pcm_format, 2);
  append_little_endian(wav, /*value=*/1, 2);  // channels
  append_little_endian(wav, samples_per_second, 4);
  append_little_endian(wav, samples_per_second * sample_bytes, 4);
  append_little_endian(wav, sample_bytes, 2);
  append_little_endian(wav, 8 * sample_bytes, 2);
  wav += "data";
  append_little_endian(wav, data_bytes, 4);
  float peak = 1;
  for (const float sample : mono) peak = std::max(peak, std::abs(sample));
  for (const float sample : mono)
    append_little_endian(
        wav, static_cast<std::uint16_t>(static_cast<std::int16_t>(sample / peak * INT16_MAX)), sample_bytes);
  return wav;
}

}  // namespace mastaba
