#include "server/storage/file_names.hpp"

#include <fmt/chrono.h>
#include <unicode/locid.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>
#include <cinttypes>
#include <cstdio>
#include <optional>

#include "sim/input_error.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_save_name_bytes = 64;
constexpr std::string_view recording_extension = ".mrec";
constexpr std::size_t recording_date_length = std::string_view("-YYYYMMDD-hhmmss").size();

// Nothing unless room_in_file_name could have written it. A hyphen may also be spelt %2D.
std::optional<std::string> parse_room_in_file_name(std::string text) {
  if (text.empty() ||
      text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-%ABCDEF") != std::string::npos)
    return std::nullopt;
  for (std::size_t at = text.find("%2D", 1); at != std::string::npos; at = text.find("%2D", at))
    text.replace(at, 3, 1, '-');
  return text;
}

// It reads from the end, since the room may hold hyphens and digits too.
std::optional<RecordingFile> parse_recording_name(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  const std::size_t tail_length = recording_date_length + recording_extension.size();
  if (!name.ends_with(recording_extension) || name.size() <= tail_length) return std::nullopt;
  const std::size_t room_length = name.rfind('-', name.size() - tail_length - 1);
  if (room_length == std::string::npos) return std::nullopt;
  const char* rest = name.c_str() + room_length;
  std::uint64_t number = 0;
  std::tm date{};
  int length = 0;
  std::sscanf(rest, "-%18" SCNu64 "-%4d%2d%2d-%2d%2d%2d%n", &number, &date.tm_year, &date.tm_mon,
              &date.tm_mday, &date.tm_hour, &date.tm_min, &date.tm_sec, &length);
  std::optional<std::string> room = parse_room_in_file_name(name.substr(0, room_length));
  if (!room || rest + length != recording_extension) return std::nullopt;
  const std::chrono::sys_days day = std::chrono::year(date.tm_year) / date.tm_mon / date.tm_mday;
  const std::chrono::seconds time = day.time_since_epoch() + std::chrono::hours(date.tm_hour) +
                                    std::chrono::minutes(date.tm_min) + std::chrono::seconds(date.tm_sec);
  return RecordingFile{path, std::move(*room), number, 0, time.count()};
}

}  // namespace

std::string room_in_file_name(std::string_view room) {
  std::string name;
  for (const unsigned char letter : room) {
    const bool plain = std::isalnum(letter) != 0 || letter == '_' || (letter == '-' && !name.empty());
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
    std::optional<RecordingFile> file = parse_recording_name(next->path());
    if (!file) continue;
    file->bytes = next->file_size(error);
    if (!error) files.push_back(std::move(*file));
  }
  std::ranges::sort(files, {}, &RecordingFile::number);
  return files;
}

std::string save_name(std::string_view typed) {
  std::string name;
  icu::UnicodeString::fromUTF8(clean_text(typed, 4 * max_save_name_bytes))
      .toLower(icu::Locale::getRoot())
      .toUTF8String(name);
  while (name.ends_with(recording_extension)) name.resize(name.size() - recording_extension.size());
  if (name.empty() || name.size() > max_save_name_bytes || name.starts_with('.') ||
      name.find_first_of("/\\") != std::string::npos) {
    throw InputError(
        fmt::format("{:?} cannot name a save: it takes 1 to {} bytes, with no slash and no dot first", typed,
                    max_save_name_bytes));
  }
  return name;
}

}  // namespace mastaba
