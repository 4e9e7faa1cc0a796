#pragma once

#include <map>
#include <optional>

#include "record/resume.hpp"
#include "server/storage/bug_reports.hpp"
#include "server/storage/crash_site.hpp"
#include "server/storage/file_names.hpp"

namespace mastaba {

// What a room's recordings say of the match that it was playing.
struct LastMatch {
  std::filesystem::path file;
  int crashes = 0;                       // at one tick
  std::optional<Resumption> resumption;  // none if it is too dangerous to run, or unfit for this build
  bool is_as_recorded = false;           // the room's newest file would give this very match again
};

// Finds each room's last match, when a server starts.
class Recovery {
 public:
  // The files are the folder's, oldest first.
  Recovery(const Game& game, const std::vector<RecordingFile>& files, const CrashHistory& crashes,
           BugReports& bug_reports, Log log);

  // The files of a room that has had any of these ids, oldest first.
  std::vector<RecordingFile> files_of(const std::vector<std::string>& room_ids) const;
  // Uses the newest of the files that has a keyframe. `room` is the name for the log.
  std::optional<LastMatch> recover(const std::string& room, const std::vector<RecordingFile>& files);
  const std::vector<std::filesystem::path>& damaged_files() const { return damaged_files_; }

 private:
  LastMatch recover_from(const std::string& room, const std::filesystem::path& file,
                         const Recording& recording);

  const Game& game_;
  std::map<std::string, std::vector<RecordingFile>> files_;  // by room
  const CrashHistory& crashes_;
  BugReports& bug_reports_;
  Log log_;
  std::vector<std::filesystem::path> damaged_files_;
};

}  // namespace mastaba
