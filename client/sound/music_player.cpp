#include "client/sound/music_player.hpp"

#include <fmt/core.h>

#include "sim/input_error.hpp"

namespace mastaba {

// Freeing music would wait for the end of its fade, which never comes on a device that has gone.
MusicPlayer::~MusicPlayer() { Mix_HaltMusic(); }

void MusicPlayer::update(const AudioFile* wanted) {
  if (wanted == playing_) return;
  if (playing_ != nullptr) Mix_FadeOutMusic(fade_ms);
  playing_ = nullptr;
  if (wanted != nullptr && Mix_PlayingMusic() == 0) start(*wanted);
}

void MusicPlayer::start(const AudioFile& audio) {
  constexpr int for_ever = -1;
  const std::string_view bytes = audio.file.bytes;
  stream_.reset(Mix_LoadMUSType_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())),
                                   audio.format == AudioFile::Format::Ogg ? MUS_OGG : MUS_WAV, SDL_TRUE));
  const int failure = stream_ ? Mix_FadeInMusic(stream_.get(), for_ever, fade_ms) : -1;
  if (failure != 0) {
    throw InputError(fmt::format("{}: it cannot be played as music ({}). Save it as Ogg Vorbis",
                                 audio.file.name, Mix_GetError()));
  }
  playing_ = &audio;
}

}  // namespace mastaba
