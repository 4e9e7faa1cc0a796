#pragma once

#include <functional>
#include <map>
#include <optional>

#include "platform/files.hpp"

namespace mastaba {

// Decides when to read again something that is made of files, such as a map with its tilesets. It looks at
// each file by its path, so it follows renames and links, and needs no notices from the file system. It has
// no thread and no clock: its owner polls it, with a pause of poll_interval in between.
class FileWatch {
 public:
  static constexpr std::chrono::milliseconds poll_interval{100};
  // For how many polls all files must have been still. An editor may empty or remove a file as it saves it,
  // and a file that cannot be parsed may be half written, so those get longer.
  static constexpr int polls_to_read = 2;
  static constexpr int polls_to_read_emptied = 7;
  static constexpr int polls_to_report = 7;
  static constexpr int polls_to_read_vanished = 20;
  // Some file systems keep times to 2 s, so for this long after a change the content is compared too.
  static constexpr int polls_to_trust_status = 30;
  static constexpr std::size_t max_compared_bytes = std::size_t{128} << 20;

  using NoteFile = std::function<void(const std::filesystem::path&)>;
  // Reads the files, and notes each one just before it opens it. It throws if they are broken.
  using Reader = std::function<void(const NoteFile&)>;

  enum class News : std::uint8_t { None, Read, Broken };

  // Calls `read` if the files have changed and settled, and at the start to learn which they are. Each
  // version of the files gives one piece of news.
  News poll(const Reader& read);
  // Whether the last call of the reader succeeded, and read the files as they were at the last poll.
  bool is_current() const { return state_ == State::Read; }
  // The cause, after the news Broken.
  const std::string& problem() const { return problem_; }

 private:
  enum class State : std::uint8_t { New, Changing, Failing, Broken, Read };

  struct File {
    std::optional<FileStatus> status;  // none while it is missing
    std::size_t content_hash = 0;
    int quiet_polls = 0;
    std::optional<std::uint64_t> bytes_when_read;

    // Returns whether the file differs from the last look.
    bool look(const std::filesystem::path& path);
  };

  void look_at_files();
  void note_change();
  int polls_to_settle() const;
  void read_files(const Reader& read);

  std::map<std::filesystem::path, File> files_;
  State state_ = State::New;
  int quiet_polls_ = 0;
  std::string problem_;
};

}  // namespace mastaba
