#include "server/storage/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "platform/clock.hpp"
#include "record/file_encoder.hpp"
#include "server/storage/file_names.hpp"

namespace mastaba {
namespace {

constexpr Tick sync_interval_ticks = 50;

std::size_t bytes_in(const Piece& piece) {
  return std::visit([](const auto& known) { return known.bytes.size(); }, piece);
}

}  // namespace

// One room's files. All but the atomics belong to the writer.
class Archive::Tape {
 public:
  Tape(Archive& archive, std::string room) : archive_(archive), room_(std::move(room)) {}

  void write(const Piece& piece) {
    const auto* ticks = std::get_if<TicksPiece>(&piece);
    const Tick count = ticks != nullptr ? ticks->count : 0;
    attempt([&] {
      if (const auto* keyframe = std::get_if<KeyframePiece>(&piece)) prepare_for(*keyframe);
      if (!file_) return;
      append(encoder_->add(piece));
      last_tick_ += count;
      if (!std::exchange(holds_keyframe_, true) || last_tick_ - synced_tick_ >= sync_interval_ticks) sync();
      if (std::exchange(warned_, false)) say(LogLevel::Info, "is being recorded again");
    });
    if (!file_) archive_.stats_.lost_ticks += count;
  }

  void end() {
    attempt([&] { end_file(); });
  }

  void say(LogLevel level, std::string_view what) const {
    archive_.log_(level, fmt::format("room {:?} {}", room_, what));
  }

  std::atomic<int> queued_pieces = 0;
  std::atomic<bool> has_failed = false;  // and the tick has yet to hear of it

 private:
  struct File {
    std::unique_ptr<AppendFile> handle;
    std::uint64_t number = 0;
    std::atomic<int> waiting_syncs = 0;
    std::atomic<int> sync_errno = 0;
  };

  template <class Work>
  void attempt(Work work) {
    try {
      if (file_ && file_->sync_errno != 0)
        throw std::system_error(file_->sync_errno, std::generic_category());
      work();
    } catch (const std::exception& error) {
      ++archive_.stats_.disk_errors;
      file_.reset();
      std::error_code ignored;
      if (!holds_keyframe_) std::filesystem::remove(path_, ignored);
      has_failed = true;
      if (std::exchange(warned_, true)) return;
      say(LogLevel::Warning, fmt::format("plays on unrecorded until {:?} can be written again: {}",
                                         archive_.folder_.string(), error.what()));
    }
  }

  void prepare_for(const KeyframePiece& keyframe) {
    const std::uint64_t full_bytes = std::min(max_file_bytes, archive_.options_.budget_bytes / 8);
    if (file_ && (encoder_->file_bytes() >= full_bytes || keyframe.tick < last_tick_)) end_file();
    last_tick_ = keyframe.tick;
    if (file_) return;
    const std::uint64_t number = ++archive_.last_number_;
    const std::filesystem::path path = archive_.folder_ / recording_file_name(room_, number, unix_time_s());
    file_ = std::make_shared<File>(archive_.options_.create_file(path), number);
    path_ = path;
    holds_keyframe_ = false;
    encoder_.emplace();
  }

  void append(Bytes bytes) {
    file_->handle->write(bytes);
    archive_.stats_.written_bytes += bytes.size();
  }

  void end_file() {
    if (!file_) return;
    append(encoder_->end());
    sync();
    file_.reset();
  }

  void sync() {
    synced_tick_ = last_tick_;
    if (file_->waiting_syncs > 0) return;  // that one will cover this too
    ++file_->waiting_syncs;
    archive_.syncer_.post_anyway([&archive = archive_, room = room_, file = file_] {
      --file->waiting_syncs;
      try {
        file->handle->sync();
        archive.budget_.note_synced(room, file->number, archive.stats_.written_bytes);
      } catch (const std::system_error& error) {
        file->sync_errno = error.code().value();
      }
    });
  }

  Archive& archive_;
  const std::string room_;
  std::shared_ptr<File> file_;  // null from a failure until the next keyframe
  std::filesystem::path path_;
  std::optional<FileEncoder> encoder_;
  bool holds_keyframe_ = true;
  bool warned_ = false;
  Tick last_tick_ = 0;
  Tick synced_tick_ = 0;
};

// The tick's side of a tape.
class Archive::Sink final : public RecordSink {
 public:
  Sink(Archive& archive, std::string room)
      : archive_(archive), tape_(std::make_shared<Tape>(archive, std::move(room))) {}
  ~Sink() override {
    archive_.writer_.post_anyway([tape = tape_] { tape->end(); });
  }

  bool offer(Piece piece, Urgency urgency) override {
    if (tape_->has_failed.exchange(false) && !std::holds_alternative<KeyframePiece>(piece)) return false;
    const std::size_t bytes = bytes_in(piece);
    if (urgency == Urgency::Routine && !has_room_for(bytes)) return false;
    ++tape_->queued_pieces;
    archive_.stats_.queued_bytes += bytes;
    archive_.writer_.post_anyway(
        [&archive = archive_, tape = tape_, queued = std::move(piece), bytes, offered = monotonic_now()] {
          archive.writing_offered_us_ = offered.count();
          tape->write(queued);
          archive.writing_offered_us_ = 0;
          archive.stats_.queued_bytes -= bytes;
          --tape->queued_pieces;
        });
    return true;
  }

  void count_lost_ticks(int count) override { archive_.stats_.lost_ticks += count; }

 private:
  // Once it has overflowed, the queue must empty first, or a slow disk would get little but keyframes.
  bool has_room_for(std::size_t bytes) {
    const bool room = tape_->queued_pieces < (overflowed_ ? 1 : max_queued_pieces_of_room) &&
                      archive_.stats_.queued_bytes + bytes <= max_queued_bytes;
    if (room == overflowed_) {
      tape_->say(room ? LogLevel::Info : LogLevel::Warning,
                 room ? "is being recorded again" : "plays on unrecorded until the disk has caught up");
    }
    overflowed_ = !room;
    return room;
  }

  Archive& archive_;
  std::shared_ptr<Tape> tape_;
  bool overflowed_ = false;
};

// Each room limits its own jobs.
Archive::Archive(std::filesystem::path folder, ArchiveOptions options, Log log)
    : folder_(std::move(folder)),
      options_(std::move(options)),
      log_(std::move(log)),
      budget_(folder_, options_.budget_bytes),
      syncer_(0),
      writer_(0) {
  if (const std::vector<RecordingFile> files = list_recordings(folder_); !files.empty())
    last_number_ = files.back().number;
}

std::unique_ptr<RecordSink> Archive::open(std::string room) {
  return std::make_unique<Sink>(*this, std::move(room));
}

// By way of the writer, so that it comes after the room's last sync.
void Archive::release(const std::string& room) {
  writer_.post_anyway([this, room] { syncer_.post_anyway([this, room] { budget_.release(room); }); });
}

void Archive::release_all_but(std::vector<std::string> rooms) {
  syncer_.post_anyway([this, kept = std::move(rooms)] { budget_.release_all_but(kept); });
}

double Archive::lag_seconds() const {
  const std::int64_t offered_us = writing_offered_us_;
  return offered_us == 0 ? 0 : static_cast<double>(monotonic_now().count() - offered_us) / 1e6;
}

void Archive::wait() {
  writer_.wait();
  syncer_.wait();
}

}  // namespace mastaba
