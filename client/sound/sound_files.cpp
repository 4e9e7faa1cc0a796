#include "client/sound/sound_files.hpp"

#include <fmt/core.h>
#include <ogg/ogg.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>

#include "client/sdl.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

using MemoryReader = SdlPointer<SDL_RWops, SDL_RWclose>;

// A file's samples as it stores them.
struct PcmLayout {
  SDL_AudioFormat format = 0;
  int channels = 0;
  std::int64_t rate_hz = 0;
  std::int64_t frames = 0;

  bool is_short() const { return frames <= rate_hz * AudioFile::max_cue_seconds; }
};

MemoryReader reader_of(std::string_view bytes) {
  return MemoryReader(made(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), "read a sound"));
}

void check_layout(const PcmLayout& layout) {
  if (layout.channels > 2)
    throw InputError(fmt::format("it has {} channels. Save it as mono or stereo", layout.channels));
  if (layout.rate_hz < AudioFile::min_rate_hz || layout.rate_hz > AudioFile::max_rate_hz) {
    throw InputError(fmt::format("its sample rate is {} Hz, and must be from {} to {}", layout.rate_hz,
                                 AudioFile::min_rate_hz, AudioFile::max_rate_hz));
  }
  if (layout.frames <= 0) throw InputError("it holds no samples");
}

// SDL_AudioStream would lose the end of the sound, even when it is flushed.
std::vector<float> as_mixer_stereo(const PcmLayout& layout, const void* samples, std::size_t bytes) {
  SDL_AudioCVT conversion{};
  const int planned =
      SDL_BuildAudioCVT(&conversion, layout.format, static_cast<Uint8>(layout.channels),
                        static_cast<int>(layout.rate_hz), AUDIO_F32SYS, 2, samples_per_second);
  if (planned < 0) throw_sdl_error("convert a sound");
  std::vector<float> buffer(bytes * conversion.len_mult / sizeof(float) + 2);
  std::memcpy(buffer.data(), samples, bytes);
  conversion.buf = reinterpret_cast<Uint8*>(buffer.data());
  conversion.len = static_cast<int>(bytes);
  const int failure = SDL_ConvertAudio(&conversion);
  if (failure != 0) throw_sdl_error("convert a sound");
  // A sound of a few samples may be resampled to none, which would pass for music.
  buffer.resize(std::max<std::size_t>(conversion.len_cvt / sizeof(float), 2));
  buffer.shrink_to_fit();
  return buffer;
}

std::vector<float> read_wav(std::string_view bytes) {
  // By default, SDL takes what there is of a file that is cut short.
  SDL_SetHint(SDL_HINT_WAVE_TRUNCATION, "strict");
  SDL_AudioSpec spec{};
  Uint8* first = nullptr;
  Uint32 length = 0;
  const SDL_AudioSpec* loaded = SDL_LoadWAV_RW(reader_of(bytes).get(), 0, &spec, &first, &length);
  if (loaded == nullptr)
    throw InputError(fmt::format("it is damaged or is no WAV file ({})", SDL_GetError()));
  const SdlPointer<Uint8, SDL_FreeWAV> samples(first);
  const int frame_bytes = spec.channels * SDL_AUDIO_BITSIZE(spec.format) / 8;
  const PcmLayout layout{spec.format, spec.channels, spec.freq, std::int64_t{length} / frame_bytes};
  check_layout(layout);
  return layout.is_short() ? as_mixer_stereo(layout, first, length) : std::vector<float>();
}

// A decoder skips damaged pages in silence. Their checksums tell of them, with no need to decode.
void check_ogg_pages(std::string_view bytes) {
  ogg_sync_state state{};
  ogg_sync_init(&state);
  const std::unique_ptr<ogg_sync_state, decltype(&ogg_sync_clear)> release(&state, ogg_sync_clear);
  char* const buffer = ogg_sync_buffer(&state, std::ssize(bytes));
  if (buffer == nullptr) throw std::bad_alloc();
  std::ranges::copy(bytes, buffer);
  ogg_sync_wrote(&state, std::ssize(bytes));
  // What follows the last page, such as a tag, does no harm.
  std::int64_t good_bytes = 0;
  for (bool ended = false; !ended;) {
    ogg_page page{};
    const std::int64_t page_bytes = ogg_sync_pageseek(&state, &page);
    if (page_bytes <= 0 && good_bytes == 0) throw InputError("it is damaged or is no Ogg file");
    if (page_bytes <= 0)
      throw InputError(fmt::format("it is damaged or cut short after {} bytes", good_bytes));
    good_bytes += page_bytes;
    ended = ogg_page_eos(&page) != 0;
  }
}

constexpr ov_callbacks ogg_from_memory{
    .read_func = [](void* into, std::size_t size, std::size_t count,
                    void* reader) { return SDL_RWread(static_cast<SDL_RWops*>(reader), into, size, count); },
    .seek_func =
        [](void* reader, ogg_int64_t offset, int whence) {
          const Sint64 place = SDL_RWseek(static_cast<SDL_RWops*>(reader), offset, whence);
          return place < 0 ? -1 : 0;
        },
    .close_func = nullptr,
    .tell_func = [](void* reader) { return static_cast<long>(SDL_RWtell(static_cast<SDL_RWops*>(reader))); }};

std::vector<float> read_ogg(std::string_view bytes) {
  check_ogg_pages(bytes);
  const MemoryReader reader = reader_of(bytes);
  OggVorbis_File vorbis{};
  const int failure = ov_open_callbacks(reader.get(), &vorbis, nullptr, 0, ogg_from_memory);
  if (failure != 0)
    throw InputError("it holds no Vorbis audio. Save it as Ogg Vorbis, and not as Opus or FLAC");
  const std::unique_ptr<OggVorbis_File, decltype(&ov_clear)> release(&vorbis, ov_clear);
  if (ov_streams(&vorbis) != 1) throw InputError("it is a chain of several streams. Save it as one");
  const vorbis_info& info = *ov_info(&vorbis, -1);
  const PcmLayout layout{AUDIO_S16LSB, info.channels, info.rate, ov_pcm_total(&vorbis, -1)};
  check_layout(layout);
  if (!layout.is_short()) return {};
  constexpr int sample_bytes = 2;
  std::string samples(layout.frames * layout.channels * sample_bytes, '\0');
  for (std::size_t filled = 0; filled < samples.size();) {
    const std::int64_t got = ov_read(&vorbis, &samples[filled], static_cast<int>(samples.size() - filled),
                                     /*bigendianp=*/0, sample_bytes, /*sgned=*/1, nullptr);
    if (got < 0) throw InputError("its Vorbis audio is damaged");
    if (got == 0) break;
    filled += got;
  }
  return as_mixer_stereo(layout, samples.data(), samples.size());
}

std::optional<AudioFile::Format> audio_format_of(std::string_view name) {
  const std::string extension(name.substr(std::min(name.rfind('.'), name.size())));
  if (SDL_strcasecmp(extension.c_str(), ".wav") == 0) return AudioFile::Format::Wav;
  if (SDL_strcasecmp(extension.c_str(), ".ogg") == 0) return AudioFile::Format::Ogg;
  return std::nullopt;
}

AudioFile read_audio_file(const EmbeddedFile& file, AudioFile::Format format) {
  try {
    if (file.bytes.empty()) throw InputError("it is empty");
    if (file.bytes.size() > AudioFile::max_bytes)
      throw InputError(fmt::format("it is larger than {} MiB", AudioFile::max_bytes >> 20));
    return {file, format, format == AudioFile::Format::Wav ? read_wav(file.bytes) : read_ogg(file.bytes)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.name, error.what()));
  }
}

}  // namespace

SoundBank read_sound_files(std::span<const EmbeddedFile> files) {
  std::vector<EmbeddedFile> recipes;
  for (const EmbeddedFile& file : files) {
    if (!audio_format_of(file.name) && holds_recipes(file)) recipes.push_back(file);
  }
  SoundBank bank{.recipes = Recipes(recipes)};
  bank.synthesised = bank.recipes.render_all();
  bank.tunes = read_tunes(recipes, bank.recipes);
  for (const EmbeddedFile& file : files) {
    const std::optional<AudioFile::Format> format = audio_format_of(file.name);
    if (!format) continue;
    const std::string name(file.name.substr(0, file.name.rfind('.')));
    if (bank.synthesised.contains(name) || bank.tunes.contains(name) || bank.recorded.contains(name))
      throw InputError(fmt::format("{}: a second sound is named {}", file.name, name));
    bank.recorded.emplace(name, read_audio_file(file, *format));
  }
  return bank;
}

}  // namespace mastaba
