#include "server/storage/recording_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "platform/clock.hpp"

namespace mastaba {
namespace {

constexpr Tick sync_interval_ticks = 50;

}  // namespace

Archive::RecordingWriter::RecordingWriter(Archive& archive, std::string room)
    : archive_(archive), room_(std::move(room)), order_(++archive.opened_sinks_) {}

void Archive::RecordingWriter::write(const Piece& piece, RecordSink::Urgency urgency) {
  const auto* keyframe = std::get_if<KeyframePiece>(&piece);
  const auto* ticks = std::get_if<TicksPiece>(&piece);
  const Tick count = ticks != nullptr ? ticks->count : 0;
  const bool is_last = urgency == RecordSink::Urgency::Last;
  if (keyframe != nullptr && is_last) {
    resting_keyframe_ = *keyframe;
    store_resting_keyframe();
    return;
  }
  // Ticks are compressed against the keyframe before them, so after a rest that one is written again.
  const std::optional<KeyframePiece> woken_from = std::exchange(resting_keyframe_, std::nullopt);
  if (keyframe != nullptr || woken_from)
    attempt([&] { write_keyframe(keyframe != nullptr ? *keyframe : *woken_from); });
  if (keyframe == nullptr && file_) {
    attempt([&] {
      append(file_->encoder.add(piece));
      last_tick_ += count;
    });
  }
  if (!file_) {
    archive_.stats_.lost_ticks += count;
    return;
  }
  if (is_last || last_tick_ - synced_tick_ >= sync_interval_ticks) sync();
}

bool Archive::RecordingWriter::store_if_only_in_memory() {
  if (file_ || !resting_keyframe_) return true;
  store_resting_keyframe();
  return file_.has_value();
}

void Archive::RecordingWriter::end() {
  const auto room = archive_.open_rooms_.find(room_);
  if (room == archive_.open_rooms_.end() || !room->second.writers.contains(order_)) return;
  drop_file_unless_usable();
  store_if_only_in_memory();
  if (file_ && file_->handle) attempt([&] { close_file(); });
  if (!file_ && resting_keyframe_ && !is_superseded())
    say(LogLevel::Error,
        fmt::format("has stopped at tick {}, which could not be stored", resting_keyframe_->tick));
  room->second.writers.erase(order_);
  if (room->second.writers.empty()) {
    archive_.open_rooms_.erase(room);
  } else {
    RecordingWriter& remaining = *room->second.writers.rbegin()->second;
    remaining.drop_file_unless_usable();
    remaining.store_if_only_in_memory();
  }
}

void Archive::RecordingWriter::say(LogLevel level, std::string_view what) const {
  archive_.log_(level, fmt::format("room {:?} {}", room_, what));
}

void Archive::RecordingWriter::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    ++archive_.stats_.disk_errors;
    std::error_code ignored;
    if (file_ && !file_->holds_keyframe) std::filesystem::remove(file_->listing.path, ignored);
    drop_file();
    if (warned_) return;
    warned_ = true;
    say(LogLevel::Warning, fmt::format("{} until {:?} can be written again: {}",
                                       resting_keyframe_ ? "is kept only in memory" : "plays on unrecorded",
                                       archive_.folder_.string(), error.what()));
  }
}

void Archive::RecordingWriter::drop_file() {
  file_.reset();
  if (!resting_keyframe_) needs_keyframe = true;
}

// Empty if the file is as it was written.
std::string_view Archive::RecordingWriter::what_happened_to_file() const {
  FileStatus now;
  try {
    now = file_status(file_->listing.path);
  } catch (const std::system_error&) {
    return "removed or moved";
  }
  if (now.device != file_->status.device || now.inode != file_->status.inode) return "replaced";
  if (now.bytes < file_->encoder.file_bytes()) return "cut short";
  const bool touched_in_rest = !file_->handle && now.modified != file_->status.modified;
  return now.bytes > file_->encoder.file_bytes() || touched_in_rest ? "changed" : "";
}

void Archive::RecordingWriter::drop_file_unless_usable() {
  if (!file_) return;
  if (const std::string_view event = what_happened_to_file(); !event.empty()) {
    if (!is_superseded()) {
      say(LogLevel::Warning,
          fmt::format("begins a new recording, since {:?} has been {}", file_->listing.path.string(), event));
    }
    drop_file();
    return;
  }
  if (const int error = file_->sync->error; error != 0) {
    attempt([&] { throw std::system_error(error, std::generic_category()); });
    return;
  }
  // Recovery takes a room's newest file, and another recording of this room has come and gone since.
  if (!is_superseded() && file_->listing.number != archive_.open_rooms_.at(room_).newest_number) {
    if (file_->handle) attempt([&] { close_file(); });
    drop_file();
  }
}

bool Archive::RecordingWriter::is_superseded() const {
  return archive_.open_rooms_.at(room_).writers.rbegin()->first != order_;
}

// Levels count apart, since the next file would have to hold them again.
bool Archive::RecordingWriter::is_full() const {
  const FileEncoder& encoder = file_->encoder;
  const std::uint64_t full_bytes = std::min(max_file_bytes, archive_.options_.budget_bytes / 8);
  return encoder.file_bytes() - encoder.stage_bytes() >= full_bytes ||
         encoder.stage_bytes() >= max_stage_bytes_in_file;
}

void Archive::RecordingWriter::write_keyframe(const KeyframePiece& keyframe) {
  archive_.open_rooms_[room_].writers.emplace(order_, this);
  drop_file_unless_usable();
  // A room that is going to rest stays in its file, which saves storing the level for one keyframe.
  if (file_ && (keyframe.tick < last_tick_ || (is_full() && !resting_keyframe_))) {
    if (file_->handle) close_file();
    file_.reset();
  }
  if (!file_ && is_superseded()) return;
  if (!file_) begin_file();
  if (!file_->handle) file_->handle = archive_.options_.reopen_file(file_->listing.path);
  append(file_->encoder.add(keyframe));
  last_tick_ = keyframe.tick;
  needs_keyframe = false;
  if (!file_->holds_keyframe) {
    file_->holds_keyframe = true;
    archive_.open_rooms_.at(room_).newest_number = file_->listing.number;
    sync();
  }
  if (warned_) say(LogLevel::Info, "is being recorded again");
  warned_ = false;
}

void Archive::RecordingWriter::store_resting_keyframe() {
  needs_keyframe = false;  // whatever comes next can build on the kept one
  attempt([&] {
    write_keyframe(*resting_keyframe_);
    if (file_) close_file();
  });
}

void Archive::RecordingWriter::begin_file() {
  const std::uint64_t number = ++archive_.last_number_;
  const std::int64_t now_unix_s = unix_time_s();
  const std::filesystem::path path = archive_.folder_ / recording_file_name(room_, number, now_unix_s);
  file_ = File{.listing = {path, room_in_file_name(room_), number, 0, now_unix_s},
               .handle = archive_.options_.create_file(path)};
  file_->status = file_status(path);
}

void Archive::RecordingWriter::append(Bytes bytes) {
  file_->handle->write(bytes);
  file_->sync->written_bytes += bytes.size();
  archive_.stats_.written_bytes += bytes.size();
}

void Archive::RecordingWriter::close_file() {
  append(file_->encoder.end());
  sync();
  file_->handle.reset();
  file_->encoder.free_memory();
  file_->status.modified = file_status(file_->listing.path).modified;
}

void Archive::RecordingWriter::sync() {
  synced_tick_ = last_tick_;
  if (file_->sync->waiting_syncs > 0) return;  // the waiting sync will cover these bytes too
  ++file_->sync->waiting_syncs;
  archive_.syncer_.post_anyway([&budget = archive_.budget_, listing = file_->listing, handle = file_->handle,
                                state = file_->sync]() mutable {
    --state->waiting_syncs;
    listing.bytes = state->written_bytes;
    try {
      handle->sync();
      budget.note_synced(listing);
    } catch (const std::system_error& error) {
      state->error = error.code().value();
    }
  });
}

}  // namespace mastaba
