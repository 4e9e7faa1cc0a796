#include "server/storage/recovery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "platform/files.hpp"
#include "platform/threads/crash_note.hpp"
#include "server/storage/start_decision.hpp"
#include "sim/players.hpp"

namespace mastaba {

Recovery::Recovery(const Game& game, const std::vector<RecordingFile>& files, const CrashHistory& crashes,
                   BugReports& bug_reports, Log log)
    : game_(game), crashes_(crashes), bug_reports_(bug_reports), log_(std::move(log)) {
  for (const RecordingFile& file : files) files_[file.room].push_back(file);
}

std::vector<RecordingFile> Recovery::files_of(const std::vector<std::string>& room_ids) const {
  std::set<std::string> rooms;
  for (const std::string& id : room_ids) rooms.insert(room_in_file_name(id));
  std::vector<RecordingFile> files;
  for (const std::string& room : rooms) {
    if (files_.contains(room)) std::ranges::copy(files_.at(room), std::back_inserter(files));
  }
  std::ranges::sort(files, {}, &RecordingFile::number);
  return files;
}

std::optional<LastMatch> Recovery::recover(const std::string& room, const std::vector<RecordingFile>& files) {
  const std::size_t damaged_before = damaged_files_.size();
  for (auto file = files.rbegin(); file != files.rend(); ++file) {
    const auto set_aside = [&](std::string_view cause) {
      log_(LogLevel::Warning, fmt::format("the recording {:?} {}", file->path.string(), cause));
      if (damaged_files_.empty() || damaged_files_.back() != file->path) damaged_files_.push_back(file->path);
    };
    try {
      const Recording recording(read_file(file->path, max_recording_bytes));
      if (recording.damaged()) set_aside("is damaged, so only its sound parts are used");
      if (recording.segments().empty()) continue;
      LastMatch last = recover_from(room, file->path, recording);
      if (damaged_files_.size() > damaged_before) last.is_as_recorded = false;
      return last;
    } catch (const UnfitRecording& error) {
      log_(LogLevel::Warning, fmt::format("cannot go on with {:?}: {}", file->path.string(), error.what()));
      return std::nullopt;
    } catch (const InputError& error) {
      set_aside(fmt::format("is damaged: {}", error.what()));
    }
  }
  return std::nullopt;
}

LastMatch Recovery::recover_from(const std::string& room, const std::filesystem::path& file,
                                 const Recording& recording) {
  const Segment& segment = recording.segments().back();
  const CrashHistory::Streak streak = crashes_.streak_of(segment.room);
  // A streak that the match has left behind is no reason to act.
  LastMatch last{.file = file, .crashes = segment.first_tick <= streak.tick ? streak.crashes : 0};
  if (last.crashes >= crashes_to_start_anew) {
    bug_reports_.keep(
        file, fmt::format("room {:?} has crashed the server {} times at tick {}, and starts anew", room,
                          last.crashes, streak.tick + 1));
    return last;
  }
  const bool sets_tick_aside = last.crashes >= crashes_to_set_tick_aside;
  if (sets_tick_aside || segment.failed_tick) {
    const Tick last_good_tick = segment.failed_tick ? segment.last_tick : streak.tick;
    bug_reports_.keep(file, fmt::format("room {:?} crashed the server at tick {}, which is set aside", room,
                                        last_good_tick + 1));
  }

  CrashSite site = CrashSite::of(segment.room, segment.first_tick, {});
  CrashNote note(site.bytes(), room);
  last.resumption = resume_from(game_, recording, [&](const WorldState& world) {
    site = CrashSite::of(segment.room, world.tick(), world.now());
    note.renew();
    return !sets_tick_aside || world.tick() < streak.tick;
  });
  if (last.crashes > 0 || segment.failed_tick) drop_commands_in_flight(last.resumption->checkpoint.world);
  const Resumption& resumption = *last.resumption;
  if (resumption.other_rules) {
    log_(LogLevel::Info,
         fmt::format("room {:?} was recorded under other rules, and goes on from its last keyframe", room));
  }
  if (resumption.diverged_at) {
    bug_reports_.keep(file,
                      fmt::format("room {:?} gives another hash at tick {} than was recorded, so the rules "
                                  "are not deterministic, or have changed without a new rules_revision",
                                  room, *resumption.diverged_at));
  }
  last.is_as_recorded =
      !sets_tick_aside && !segment.failed_tick && !resumption.other_rules && !resumption.diverged_at;
  return last;
}

}  // namespace mastaba
