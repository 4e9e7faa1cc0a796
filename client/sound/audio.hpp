#pragma once

#include <memory>
#include <span>

#include "client/sound/volumes.hpp"
#include "mastaba/client/cue.hpp"
#include "mastaba/sim/embedded_file.hpp"

namespace mastaba {

enum class InterfaceSound : std::uint8_t { Move, Choose, Back, Chat };

// Plays sounds, or does nothing if there is no device. Make only one, and destroy it before SDL_Quit.
//   Audio audio(presenter.sounds());
//   audio.set_volumes(settings.volumes);
//   audio.play(presenter.cues(scene), scene.view);  // once a frame
class Audio {
 public:
  // Past this a sound replaces a lesser one or is dropped. The player's own outrank all others, and then the
  // nearer outrank the farther.
  static constexpr int max_voices = 16;
  static constexpr int max_copies_per_frame = 2;  // of one sound; more would only be louder

  // The game's sounds, in the format of client/sound/synth.hpp.
  explicit Audio(std::span<const EmbeddedFile> sound_files);
  Audio(const Audio&) = delete;
  Audio& operator=(const Audio&) = delete;
  ~Audio();

  bool has_device() const { return mixer_ != nullptr; }
  void set_volumes(const Volumes& volumes);

  void play(InterfaceSound sound);
  // Placed left and right in the view, and fading outside it. Returns how many began. With a device, a
  // sound that the game lacks throws.
  int play(std::span<const Cue> cues, const Rect& view);

 private:
  class Mixer;

  std::unique_ptr<Mixer> mixer_;
};

}  // namespace mastaba
