#include "client/sound/audio.hpp"

#include <SDL_mixer.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <numbers>

#include "client/sdl.hpp"
#include "client/sound/music_player.hpp"

namespace mastaba {

std::span<const EmbeddedFile> interface_sound_files();

namespace {

constexpr std::array interface_sound_names{"move", "choose", "back", "chat"};

constexpr double widest_pan = 0.8;  // a sound in one ear alone is tiring on headphones
constexpr double edge_gain = 0.6;   // at the edge of the view
// The distance is measured from the middle of the view, and is 1 at its edge.
constexpr double silent_from_distance = 2;

struct PlacedCue {
  std::string_view sound;
  double gain = 0;
  double pan = 0;  // from -1, the left, to 1
  double rank = 0;
};

PlacedCue place_cue(const Cue& cue, const Rect& view) {
  PlacedCue placed{cue.sound, std::clamp(cue.gain, 0.0, 1.0)};
  if (cue.place) {
    const double across = 2.0 * (cue.place->x - view.centre().x) / std::max(1, view.width);
    const double down = 2.0 * (cue.place->y - view.centre().y) / std::max(1, view.height);
    const double distance = std::max(std::abs(across), std::abs(down));
    const double beyond = std::min(1.0, (distance - 1) / (silent_from_distance - 1));
    placed.gain *= distance <= 1 ? std::lerp(1.0, edge_gain, distance * distance) : edge_gain * (1 - beyond);
    placed.pan = widest_pan * std::clamp(across, -1.0, 1.0);
  }
  placed.rank = placed.gain + (cue.own ? 1 : 0);
  return placed;
}

// Squared, so that the steps of a slider sound about even.
double gain_of_percent(int percent) { return std::pow(std::clamp(percent, 0, 100) / 100.0, 2); }

}  // namespace

// The open device. It mixes in floats, so that the limiter sees sums that have not been clipped.
class Audio::Mixer {
 public:
  // Opens the system's default device. Null if that fails.
  static std::unique_ptr<Mixer> open(const SoundBank& bank, const Sounds& interface, int buffer_frames) {
    if (Mix_OpenAudioDevice(samples_per_second, AUDIO_F32SYS, 2, buffer_frames, nullptr, 0) != 0)
      return nullptr;
    auto mixer = std::make_unique<Mixer>();
    load(bank.synthesised, mixer->effects_);
    for (const auto& [name, audio] : bank.recorded) {
      if (!audio.stereo.empty()) mixer->effects_[name].load(audio.stereo);
    }
    load(interface, mixer->interface_);
    return mixer;
  }

  Mixer() {
    Mix_AllocateChannels(interface_channel + interface_sound_names.size());
    Mix_SetPostMix(finish_mix, this);
  }
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer() {
    Mix_SetPostMix(nullptr, nullptr);
    music_.reset();
    effects_.clear();
    interface_.clear();
    Mix_CloseAudio();
  }

  void set_volumes(const Volumes& volumes) {
    master_gain_ = static_cast<float>(gain_of_percent(volumes.master_percent));
    effects_gain_ = gain_of_percent(volumes.effects_percent);
    interface_gain_ = gain_of_percent(volumes.interface_percent);
    Mix_VolumeMusic(static_cast<int>(std::ceil(MIX_MAX_VOLUME * gain_of_percent(volumes.music_percent))));
  }

  void update_music(const AudioFile* wanted) { music_->update(wanted); }

  // Each interface sound has a channel of its own, and so only ever cuts itself short.
  void play(InterfaceSound sound) {
    const auto position = static_cast<int>(sound);
    start(interface_channel + position, interface_.at(interface_sound_names.at(position)), interface_gain_,
          0);
  }

  // False if the cue is silent, or all voices outrank it.
  bool try_play(const PlacedCue& cue) {
    const auto clip = effects_.find(cue.sound);
    if (clip == effects_.end()) throw std::logic_error("no sound is named " + std::string(cue.sound));
    for (int channel = 0; channel < max_voices; ++channel) {
      if (Mix_Playing(channel) == 0) ranks_[channel] = 0;
    }
    const auto least = std::ranges::min_element(ranks_);
    if (cue.gain * effects_gain_ <= 0 || *least > cue.rank) return false;
    *least = cue.rank;
    start(static_cast<int>(least - ranks_.begin()), clip->second, cue.gain * effects_gain_, cue.pan);
    return true;
  }

 private:
  static constexpr int interface_channel = max_voices;  // the first

  struct Clip {
    void load(std::vector<float> samples) {
      stereo = std::move(samples);
      chunk.reset(made(Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(stereo.data()),
                                         static_cast<Uint32>(stereo.size() * sizeof(float))),
                       "load a sound"));
    }

    std::vector<float> stereo;
    SdlPointer<Mix_Chunk, Mix_FreeChunk> chunk;  // which points into it
  };
  using Clips = std::map<std::string, Clip, std::less<>>;

  static void load(const Sounds& sounds, Clips& clips) {
    for (const auto& [name, mono] : sounds) {
      std::vector<float> stereo(2 * mono.size());
      for (std::size_t at = 0; at < stereo.size(); ++at) stereo[at] = mono[at / 2];
      clips[name].load(std::move(stereo));
    }
  }

  static void start(int channel, const Clip& clip, double gain, double pan) {
    // The end of a sound undoes its channel's panning, so the channel is halted before it is panned.
    Mix_HaltChannel(channel);
    const double angle = (pan + 1) * std::numbers::pi / 4;  // The total power is the same at any angle.
    Mix_SetPanning(channel, static_cast<Uint8>(std::lround(255 * std::cos(angle))),
                   static_cast<Uint8>(std::lround(255 * std::sin(angle))));
    Mix_Volume(channel, static_cast<int>(std::ceil(MIX_MAX_VOLUME * gain)));
    Mix_PlayChannel(channel, clip.chunk.get(), 0);
  }

  // On SDL's audio thread: turns a mix that is too loud down at once, and up again over a tenth of a second.
  static void finish_mix(void* context, Uint8* stream, int bytes) {
    constexpr float ceiling = 0.9F;
    constexpr float recovery_per_frame = 10.0F / samples_per_second;
    Mixer& mixer = *static_cast<Mixer*>(context);
    const std::span samples(reinterpret_cast<float*>(stream), bytes / sizeof(float));
    const float master_gain = mixer.master_gain_;
    for (std::size_t at = 0; at + 1 < samples.size(); at += 2) {
      const float peak = std::max({std::abs(samples[at]), std::abs(samples[at + 1]), ceiling});
      mixer.limiter_gain_ =
          std::min(std::lerp(mixer.limiter_gain_, 1.0F, recovery_per_frame), ceiling / peak);
      samples[at] *= mixer.limiter_gain_ * master_gain;
      samples[at + 1] *= mixer.limiter_gain_ * master_gain;
    }
  }

  Clips effects_;
  Clips interface_;
  std::optional<MusicPlayer> music_{std::in_place};  // it ends before the device closes
  std::array<double, max_voices> ranks_{};           // of what each channel plays
  double effects_gain_ = 1;
  double interface_gain_ = 1;
  std::atomic<float> master_gain_ = 1;
  float limiter_gain_ = 1;  // the audio thread's own
};

// SDL's audio subsystem. It runs without a device too, since it is what tells of a new one.
class Audio::Driver {
 public:
  // Null if the system has none that works.
  static std::unique_ptr<Driver> start() {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return nullptr;
    // SDL announces the devices that are there already.
    SDL_FlushEvent(SDL_AUDIODEVICEADDED);
    return std::make_unique<Driver>();
  }

  Driver() = default;
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  ~Driver() { SDL_QuitSubSystem(SDL_INIT_AUDIO); }
};

Audio::Audio(std::span<const EmbeddedFile> sound_files, int buffer_frames)
    : buffer_frames_(buffer_frames),
      bank_(read_sound_files(sound_files)),
      interface_(synthesise(interface_sound_files())) {
  has_music_ = !bank_.tunes.empty() || std::ranges::any_of(bank_.recorded, [](const auto& entry) {
    return entry.second.stereo.empty();
  });
  open_device();
}

Audio::~Audio() = default;

void Audio::open_device() {
  mixer_.reset();
  // A sound server that has restarted needs a new connection.
  if (device_change_ == DeviceChange::Removed) driver_.reset();
  device_change_ = DeviceChange::None;
  if (!driver_) driver_ = Driver::start();
  if (driver_) mixer_ = Mixer::open(bank_, interface_, buffer_frames_);
  set_volumes(volumes_);
}

void Audio::handle(const SDL_Event& event) {
  const bool added = event.type == SDL_AUDIODEVICEADDED;
  if ((!added && event.type != SDL_AUDIODEVICEREMOVED) || event.adevice.iscapture != 0) return;
  device_change_ = std::max(device_change_, added ? DeviceChange::Added : DeviceChange::Removed);
  retry_wait_ = shortest_wait;
}

void Audio::update(std::chrono::microseconds now) {
  if (mixer_) mixer_->update_music(music_);
  if (!opened_at_) opened_at_ = now;
  // Without any device, each try would only make ALSA write its complaints to the terminal.
  const bool retries = !mixer_ && (!driver_ || SDL_GetNumAudioDevices(0) != 0);
  if ((device_change_ == DeviceChange::None && !retries) || now - *opened_at_ < retry_wait_) return;
  opened_at_ = now;
  open_device();
  retry_wait_ = mixer_ ? shortest_wait : std::min(2 * retry_wait_, longest_wait);
}

void Audio::set_volumes(const Volumes& volumes) {
  volumes_ = volumes;
  if (mixer_) mixer_->set_volumes(volumes);
}

void Audio::play(InterfaceSound sound) {
  if (mixer_) mixer_->play(sound);
}

const AudioFile& Audio::file_of_tune(const std::string& name, const Tune& tune) {
  RenderedTune& rendered = rendered_tunes_[name];
  if (rendered.wav.empty()) {
    rendered.wav = wav_of(render_tune(tune, bank_.recipes));
    rendered.audio.file = {name, rendered.wav};
  }
  return rendered.audio;
}

void Audio::set_music(std::string_view name) {
  music_ = nullptr;
  if (name.empty()) return;
  if (const auto tune = bank_.tunes.find(name); tune != bank_.tunes.end()) {
    if (mixer_) music_ = &file_of_tune(tune->first, tune->second);
    return;
  }
  const auto found = bank_.recorded.find(name);
  if (found == bank_.recorded.end())
    throw std::logic_error(fmt::format(
        "the music needs {0}.ogg or {0}.wav among the presenter's sounds, or a tune of that name", name));
  music_ = &found->second;
  has_music_ = true;
}

int Audio::play(std::span<const Cue> cues, const Rect& view) {
  for (const Cue& cue : cues) {
    const auto found = bank_.recorded.find(cue.sound);
    if (found == bank_.recorded.end() || !found->second.stereo.empty()) continue;
    throw std::logic_error(fmt::format("{} is longer than {} s, so it can be music but no cue",
                                       found->second.file.name, AudioFile::max_cue_seconds));
  }
  if (!mixer_) return 0;
  std::multimap<double, PlacedCue, std::greater<>> by_rank;
  for (const Cue& cue : cues) {
    const PlacedCue placed = place_cue(cue, view);
    by_rank.emplace(placed.rank, placed);
  }
  std::vector<std::string_view> begun;
  for (const auto& [rank, cue] : by_rank) {
    if (std::ssize(begun) == max_voices) break;
    if (std::ranges::count(begun, cue.sound) >= max_copies_per_frame) continue;
    if (mixer_->try_play(cue)) begun.push_back(cue.sound);
  }
  return static_cast<int>(begun.size());
}

}  // namespace mastaba
