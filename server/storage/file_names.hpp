#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace mastaba {

// A file named ROOM-NUMBER-DATE-TIME.mrec. One that a user has renamed is none of the server's business.
struct RecordingFile {
  std::filesystem::path path;
  std::string room;          // as room_in_file_name gives it
  std::uint64_t number = 0;  // rises with each file in the folder, whatever the clock does
  std::uintmax_t bytes = 0;
  std::int64_t started_unix_s = 0;
};

// Lower case, with all but letters, digits, _ and - written as %XX. So is a - that comes first, which would
// make the file look like an option.
std::string room_in_file_name(std::string_view room);
std::string recording_file_name(std::string_view room, std::uint64_t number, std::int64_t unix_time_s);
// The oldest come first. There are none if the folder cannot be read.
std::vector<RecordingFile> list_recordings(const std::filesystem::path& folder);

// The name trimmed and composed, in lower case, and without ".mrec". Throws InputError if it cannot name a
// file.
std::string save_name(std::string_view typed);

}  // namespace mastaba
