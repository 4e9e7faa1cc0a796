#pragma once

#include <SDL_mixer.h>

#include "client/sdl.hpp"
#include "client/sound/sound_files.hpp"

namespace mastaba {

// Streams one file at a time, in a loop. It must not outlive the open audio device.
class MusicPlayer {
 public:
  static constexpr int fade_ms = 400;  // out, and then in

  MusicPlayer() = default;
  MusicPlayer(const MusicPlayer&) = delete;
  MusicPlayer& operator=(const MusicPlayer&) = delete;
  ~MusicPlayer();

  // Call it in every frame, with null for silence. It never waits for a fade. Throws InputError if the file
  // cannot be streamed.
  void update(const AudioFile* wanted);

 private:
  void start(const AudioFile& audio);

  const AudioFile* playing_ = nullptr;  // null once it fades out
  SdlPointer<Mix_Music, Mix_FreeMusic> stream_;
};

}  // namespace mastaba
