#include "server/host/data_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "platform/threads/crash_note.hpp"
#include "record/migration/retuning.hpp"
#include "server/storage/start_decision.hpp"

namespace mastaba {
namespace {

std::shared_ptr<void> make_and_lock(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error)
    throw InputError(fmt::format("cannot make the data folder {:?}: {}", folder.string(), error.message()));
  // A server that was just killed takes a moment to let go.
  for (int attempt = 0; attempt < 50; ++attempt) {
    if (std::shared_ptr<void> lock = try_lock_file(folder / "lock")) return lock;
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
  throw InputError(fmt::format(
      "the data folder {:?} is in use: another server holds its lock, so give each its own --data-dir",
      folder.string()));
}

// Gives "sunday", "Sunday" and "saves/sunday.mrec" one name, under which a match remembers its save.
std::string lineage_name(const std::string& name_or_file) {
  std::string file_name = std::filesystem::path(name_or_file).filename().string();
  try {
    return save_name(file_name);
  } catch (const InputError&) {
    return file_name;
  }
}

StartFacts::Match facts_of(const LastMatch& last, const RoomOptions& room) {
  if (!last.resumption) return {.crashes = last.crashes};
  const Checkpoint& match = last.resumption->checkpoint;
  const Setup& setup = match.world.get<Setup>(world_entity);
  const auto is_like_it = [&](const Round& round) { return round.is_like({match.stage, setup.mode}); };
  return {.is_in_rotation = std::ranges::any_of(room.rotation, is_like_it),
          .endless = setup.endless,
          .from_save = match.room.from_save,
          .loaded_name = lineage_name(match.room.loaded_save),
          .loaded_hash = match.room.loaded_save_hash,
          .at = {match.room.epoch, match.world.tick()},
          .crashes = last.crashes};
}

// A save that cannot be read matters only if it is to be loaded.
struct AskedSave {
  AskedSave(const Saves& saves, const std::string& name_or_file) : facts{lineage_name(name_or_file)} {
    try {
      resumption = saves.read(name_or_file);
      const Checkpoint& save = resumption->checkpoint;
      facts = {
          facts.name, save.world.hash(), save.room.loaded_save_hash, {save.room.epoch, save.world.tick()}};
    } catch (const InputError& error) {
      problem = error.what();
    }
  }

  StartFacts::Save facts;
  std::optional<Resumption> resumption;
  std::string problem;
};

}  // namespace

DataFolder::DataFolder(const Game& game, std::filesystem::path folder, DataFolderOptions options, Log log)
    : game_(game),
      folder_(std::move(folder)),
      records_(options.record),
      log_(std::move(log)),
      lock_(make_and_lock(folder_)),
      reserve_(folder_ / "reserve"),
      bug_reports_(folder_, log_),
      crashes_(folder_ / "crashes", log_, [this] { archive_.wait(); }),
      saves_(game, folder_ / "saves"),
      archive_(folder_ / "recordings", std::move(options.archive), log_) {
  remove_temporary_files(folder_);
  remove_temporary_files(folder_ / "saves");
  for (const RecordingFile& file : archive_.files_at_start()) recorded_ids_.insert(file.room);
  recovery_.emplace(game_, archive_.files_at_start(), crashes_, bug_reports_, log_);
}

void DataFolder::prepare(RoomOptions& room, const RoomStart& start) {
  attach_recording(room);
  std::vector<std::string> ids = start.other_ids;
  ids.push_back(room.file_id());
  const std::vector<RecordingFile> files = records_ ? recovery_->files_of(ids) : std::vector<RecordingFile>();
  std::optional<LastMatch> last;
  if (!start.fresh) last = recovery_->recover(room.name, files);
  std::optional<AskedSave> save;
  if (!start.load.empty()) save.emplace(saves_, start.load);

  StartFacts facts{start.fresh, room.endless, start.names_match, start.asks_otherwise};
  if (save) facts.save = save->facts;
  if (last) facts.last = facts_of(*last, room);
  const StartDecision decision = decide_start(facts);

  // A file under another id may have the room's secret in its name, so the log does not name it.
  const bool has_own_id = !files.empty() && files.back().room == room_in_file_name(room.file_id());
  const std::string last_file =
      last && has_own_id ? fmt::format("{:?}", last->file.string()) : "its last recording";
  if (decision.action == StartDecision::Action::GoOn) {
    const bool is_refitted = fit_stage(room, start, *last->resumption);
    if (is_refitted || !last->is_as_recorded || !has_own_id) room.startup.records_unused = true;
    room.startup.resumed = std::move(last->resumption->checkpoint);
    ++recovered_rooms_;
    log_(LogLevel::Info,
         fmt::format("room {:?} is recovered at tick {} from {}, since {}; --fresh would start anew",
                     room.name, room.startup.resumed->world.tick(), last_file, decision.reason));
    return;
  }

  const bool loads = decision.action == StartDecision::Action::Load;
  if (loads) {
    if (!save->resumption) throw InputError(save->problem);
    Checkpoint& match = save->resumption->checkpoint;
    match.room.loaded_save = save->facts.name;
    match.room.loaded_save_hash = save->facts.hash;
    match.room.from_save = true;
    match.room.match.id.clear();
    match.room.group = {};
    fit_stage(room, start, *save->resumption);
    room.startup.resumed = std::move(match);
  }
  for (const std::string& id : ids) crashes_.forget(id);
  // Without a newer recording, the next start would resume the match that this start has left.
  if (loads || !files.empty()) room.startup.records_unused = true;
  log_(LogLevel::Info,
       fmt::format(
           "room {:?} {}, since {}{}", room.name,
           loads ? fmt::format("loads {:?}", start.load) : "starts anew", decision.reason,
           last && last->resumption ? fmt::format("; --load {} continues its last match", last_file) : ""));
}

// A match keeps its level to the end. Its tuning is the room's, unless it came with a save that has its own.
bool DataFolder::fit_stage(const RoomOptions& room, const RoomStart& start, Resumption& match) const {
  Checkpoint& checkpoint = match.checkpoint;
  const Level& level = checkpoint.stage->level();
  const bool keeps_tuning = checkpoint.room.from_save && !start.retunes_save;
  const Tuning& tuning = (keeps_tuning ? checkpoint.stage : room.rotation.at(0).stage)->tuning();
  const bool is_retuned = tuning != checkpoint.stage->tuning();

  std::shared_ptr<const Stage> stage;
  bool map_has_changed = false;
  for (const Round& round : room.rotation) {
    if (round.stage->level().name != level.name) continue;
    map_has_changed = round.stage->level() != level;
    if (!map_has_changed && round.stage->tuning() == tuning) stage = round.stage;
  }
  if (map_has_changed && !stage && !checkpoint.room.from_save) {
    log_(LogLevel::Warning, fmt::format("the map {:?} has changed; the match goes on with it as it was, "
                                        "unless you give --fresh or --watch",
                                        level.name));
  }
  log_dropped(room.name, match.dropped);
  if (is_retuned) {
    if (!stage) stage = std::make_shared<const Stage>(game_, level, tuning);
    const CrashSite site = CrashSite::of(checkpoint.room, checkpoint.world.tick(), checkpoint.world.now());
    const CrashNote note(site.bytes(), room.name);
    log_dropped(room.name, retune_match(checkpoint, stage));
  } else if (stage) {
    checkpoint.stage = stage;
  }
  // A save's match goes on whatever the settings say, so an endless one has to be told that it may end.
  bool& endless = checkpoint.world.get<Setup>(world_entity).endless;
  const bool gets_an_end = endless && start.was_endless && !room.endless;
  if (gets_an_end) endless = false;
  return is_retuned || gets_an_end;
}

void DataFolder::log_dropped(const std::string& room, const std::vector<std::string>& dropped) const {
  for (const std::string& loss : dropped) log_(LogLevel::Warning, fmt::format("room {:?}: {}", room, loss));
}

void DataFolder::attach_recording(RoomOptions& room) {
  if (!records_ && !mirror) return;
  room.startup.open_recording = [this, is_players = room.opened_by_player](const std::string& id) {
    const std::scoped_lock lock(mutex_);
    if (!is_players && recorded_ids_.size() < max_recorded_ids) recorded_ids_.insert(room_in_file_name(id));
    std::unique_ptr<RecordSink> file = records_ ? archive_.open(id) : nullptr;
    return mirror ? mirror(id, std::move(file)) : std::move(file);
  };
}

void DataFolder::resume(RoomOptions& room, Resumption match, bool retunes_save) {
  attach_recording(room);
  fit_stage(room, {.retunes_save = retunes_save}, match);
  room.startup.resumed = std::move(match.checkpoint);
  room.startup.records_unused = true;
}

void DataFolder::record(RoomOptions& room, std::vector<std::string> other_ids) {
  attach_recording(room);
  const std::scoped_lock lock(mutex_);
  other_ids.push_back(room.file_id());
  // Without a newer recording, the next start would resume the match of an earlier room of that name.
  const auto has_files = [&](const std::string& id) { return recorded_ids_.contains(room_in_file_name(id)); };
  if (recorded_ids_.size() >= max_recorded_ids || std::ranges::any_of(other_ids, has_files))
    room.startup.records_unused = true;
}

void DataFolder::finish_start() {
  archive_.wait();
  const std::vector<std::filesystem::path> damaged_files = recovery_->damaged_files();
  recovery_.reset();
  // Until the new recording is written, a damaged one is the best that recovery has.
  if (archive_.stats().disk_errors > 0) return;
  for (const std::filesystem::path& file : damaged_files) {
    const std::filesystem::path aside = folder_ / "damaged" / file.filename();
    std::error_code error;
    std::filesystem::create_directories(aside.parent_path(), error);
    std::filesystem::rename(file, aside, error);
    log_(LogLevel::Warning, error
                                ? fmt::format("cannot move {:?} aside: {}", file.string(), error.message())
                                : fmt::format("moved the damaged recording aside, to {:?}", aside.string()));
  }
}

std::filesystem::path DataFolder::report_failure(const std::string& room_id, const std::string& room) {
  archive_.wait();
  const std::vector<RecordingFile> files = list_recordings(archive_.folder());
  const auto newest =
      std::ranges::find(files.rbegin(), files.rend(), room_in_file_name(room_id), &RecordingFile::room);
  const bool has_recording = records_ && newest != files.rend();
  return bug_reports_.keep(has_recording ? newest->path : "", fmt::format("room {:?} has failed", room));
}

}  // namespace mastaba
