#pragma once

#include <vector>

#include "mastaba/client/presenter.hpp"
#include "tomb/rules/common.hpp"

namespace tomb::client {

std::span<const EmbeddedFile> sound_files();

// The name of a tune in music.txt, or none.
std::string music_of(const Scene& scene);

// Decides what is heard in each frame.
class Soundtrack {
 public:
  std::vector<Cue> cues(const Scene& scene);

 private:
  // The match is heard from the drawn world and not from its events, so that it agrees with the banner.
  std::string_view match_sound(const Scene& scene);

  const State* phase_ = nullptr;  // in the frame before, if there was one
  std::int64_t seconds_left_ = 0;
};

}  // namespace tomb::client
