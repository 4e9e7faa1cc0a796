#include "server/storage/file_names.hpp"

#include <fmt/chrono.h>
#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>
#include <cinttypes>
#include <cstdio>

#include "server/access/user_text.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_save_name_bytes = 64;
constexpr std::string_view recording_extension = ".mrec";

}  // namespace

std::string room_in_file_name(std::string_view room) {
  std::string name;
  for (const unsigned char letter : room) {
    const bool plain = std::isalnum(letter) != 0 || letter == '_';
    name += plain ? std::string(1, static_cast<char>(std::tolower(letter))) : fmt::format("%{:02X}", letter);
  }
  return name;
}

std::string recording_file_name(std::string_view room, std::uint64_t number, std::int64_t unix_time_s) {
  return fmt::format("{}-{:06}-{:%Y%m%d-%H%M%S}{}", room_in_file_name(room), number, fmt::gmtime(unix_time_s),
                     recording_extension);
}

std::vector<RecordingFile> list_recordings(const std::filesystem::path& folder) {
  std::vector<RecordingFile> files;
  std::error_code error;
  for (std::filesystem::directory_iterator next(folder, error), end; next != end; next.increment(error)) {
    const std::string name = next->path().filename().string();
    RecordingFile file{next->path(), name.substr(0, name.find('-'))};
    const char* rest = name.c_str() + file.room.size();
    int length = 0;
    const bool named_so = std::sscanf(rest, "-%18" SCNu64 "-%*8u-%*6u%n", &file.number, &length) == 1 &&
                          length > 0 && rest + length == recording_extension;
    file.bytes = next->file_size(error);
    if (named_so && !error) files.push_back(std::move(file));
  }
  std::ranges::sort(files, {}, &RecordingFile::number);
  return files;
}

std::string save_name(std::string_view typed) {
  std::string name;
  icu::UnicodeString::fromUTF8(clean_text(typed, 4 * max_save_name_bytes))
      .toLower(icu::Locale::getRoot())
      .toUTF8String(name);
  if (name.ends_with(recording_extension)) name.resize(name.size() - recording_extension.size());
  if (name.empty() || name.size() > max_save_name_bytes || name.starts_with('.') ||
      name.find_first_of("/\\") != std::string::npos) {
    throw InputError(
        fmt::format("{:?} cannot name a save: it takes 1 to {} bytes, with no slash and no dot first", typed,
                    max_save_name_bytes));
  }
  return name;
}

}  // namespace mastaba
