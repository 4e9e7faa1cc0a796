#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>

#include "client/sound/sound_files.hpp"
#include "mastaba/client/cue.hpp"
#include "mastaba/sim/embedded_file.hpp"

union SDL_Event;

namespace mastaba {

// Each runs from 0 to 100.
struct Volumes {
  int master_percent = 80;
  int effects_percent = 100;    // of the game
  int interface_percent = 100;  // of menus and chat
  int music_percent = 100;

  friend bool operator==(const Volumes&, const Volumes&) = default;
};

enum class InterfaceSound : std::uint8_t { Move, Choose, Back, Chat };

// Plays sounds, or does nothing while there is no device. Make only one, and destroy it before SDL_Quit.
//   Audio audio(presenter.sounds());
//   audio.set_volumes(settings.volumes);
//   audio.play(presenter.cues(scene), scene.view);  // once a frame
class Audio {
 public:
  // Past this a sound replaces a lesser one or is dropped. The player's own outrank all others, and then the
  // nearer outrank the farther.
  static constexpr int max_voices = 16;
  static constexpr int max_copies_per_frame = 2;  // of one sound; more would only be louder
  // The wait between two tries to open a device doubles with each failure.
  static constexpr std::chrono::seconds shortest_wait{1};
  static constexpr std::chrono::seconds longest_wait{16};
  static constexpr int usual_buffer_frames = 512;
  static constexpr int page_buffer_frames = 2048;  // a browser mixes between two frames, on the same thread

  // The game's sounds and music, as read_sound_files takes them.
  explicit Audio(std::span<const EmbeddedFile> sound_files, int buffer_frames = usual_buffer_frames);
  Audio(const Audio&) = delete;
  Audio& operator=(const Audio&) = delete;
  ~Audio();

  // Call these for every event and every frame. When a device comes or goes, the default one takes over.
  void handle(const SDL_Event& event);
  void update(std::chrono::microseconds now);

  bool has_device() const { return mixer_ != nullptr; }
  void set_volumes(const Volumes& volumes);

  void play(InterfaceSound sound);
  // Pans each cue by its place in the view, and fades those outside it. Returns how many began. With a
  // device, a sound that the game lacks throws.
  int play(std::span<const Cue> cues, const Rect& view);
  // Names the music that should be playing, or with an empty name none. `update` fades over to it. Throws if
  // the game has no such file or tune.
  void set_music(std::string_view name);
  // Whether the game is known to have music: it has asked for some, or has a tune or a file too long for a
  // cue.
  bool has_music() const { return has_music_; }

 private:
  class Driver;
  class Mixer;
  enum class DeviceChange : std::uint8_t { None, Added, Removed };  // each outranks the one before

  struct RenderedTune {
    std::string wav;
    AudioFile audio;  // which points into it
  };

  void open_device();
  // A tune is rendered when it is first played.
  const AudioFile& file_of_tune(const std::string& name, const Tune& tune);

  int buffer_frames_;
  SoundBank bank_;
  std::map<std::string, RenderedTune> rendered_tunes_;
  Sounds interface_;
  Volumes volumes_;
  const AudioFile* music_ = nullptr;
  bool has_music_ = false;
  DeviceChange device_change_ = DeviceChange::None;
  std::optional<std::chrono::microseconds> opened_at_;
  std::chrono::seconds retry_wait_ = shortest_wait;
  std::unique_ptr<Driver> driver_;
  std::unique_ptr<Mixer> mixer_;
};

}  // namespace mastaba
