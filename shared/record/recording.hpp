#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "record/pieces.hpp"

namespace mastaba {

constexpr std::size_t max_recording_bytes = std::size_t{1} << 30;

// A keyframe and the ticks that follow it.
struct Segment {
  Tick first_tick = 0;  // of the keyframe
  Tick last_tick = 0;
  std::uint64_t hash = 0;
  bool continues = false;  // the segment before it ends in this very world
  RoomNote room;
  Bytes stage;
  Bytes packed_world;
  std::size_t ticks_offset = 0;      // in the file
  std::optional<Bytes> failed_tick;  // the commands of the next tick, whose rules threw
};

// The sound parts of a file, in order of time.
class Recording {
 public:
  // Takes any bytes. Throws InputError for another kind of file, or a newer version.
  explicit Recording(std::string file);
  // Reads a file. Its errors name the path.
  static Recording read(const std::filesystem::path& path);

  Bytes file() const { return std::as_bytes(std::span(*file_)); }
  // None if the file breaks off before its first keyframe is whole.
  std::span<const Segment> segments() const { return segments_; }
  // Each match's first segment in this file. In a file without match ids, a retuning counts as a new match.
  std::vector<const Segment*> match_starts() const;
  // Some of it is missing: it is still being written, its writer died, or it is damaged.
  bool truncated() const { return !ended_ || damaged_; }
  // Some of its bytes are wrong, which is worse than being cut short.
  bool damaged() const { return damaged_; }

 private:
  class Scanner;

  std::unique_ptr<const std::string> file_;  // segments point into it, so it stays where it is
  std::vector<Segment> segments_;
  bool ended_ = false;
  bool damaged_ = false;
};

}  // namespace mastaba
