#include "server/storage/archive.hpp"

#include <mutex>
#include <optional>
#include <utility>

#include "platform/clock.hpp"
#include "server/storage/recording_writer.hpp"

namespace mastaba {
namespace {

std::size_t bytes_in(const Piece& piece) {
  return std::visit([](const auto& known) { return known.bytes.size(); }, piece);
}

}  // namespace

// The tick's side of a recording. It queues pieces for the writer, and refuses them when the queue is full.
class Archive::Sink final : public RecordSink {
 public:
  Sink(Archive& archive, std::string room)
      : archive_(archive), writer_(std::make_shared<RecordingWriter>(archive, std::move(room))) {}
  ~Sink() override {
    archive_.writer_.post_anyway([writer = writer_] { writer->end(); });
  }

  bool offer(Piece piece, Urgency urgency) override {
    const bool needs_keyframe = writer_->needs_keyframe.exchange(false);
    if (needs_keyframe && !std::holds_alternative<KeyframePiece>(piece)) return false;
    const std::size_t bytes = bytes_in(piece);
    if (urgency == Urgency::Routine && !has_room_for(bytes)) return false;
    archive_.stats_.queued_bytes += bytes;
    const bool is_last_keyframe = urgency == Urgency::Last && std::holds_alternative<KeyframePiece>(piece);
    if (is_last_keyframe && overflowed_ && last_keyframe_) {
      // The keyframe replaces the one that waits, or a room that wakes and rests again and again would fill
      // the memory while the disk hangs.
      const std::scoped_lock lock(last_keyframe_->mutex);
      if (std::optional<Piece>& waiting = last_keyframe_->piece) {
        archive_.stats_.queued_bytes -= bytes_in(*waiting);
        waiting = std::move(piece);
        return true;
      }
    }
    const auto queued = std::make_shared<QueuedPiece>();
    queued->piece = std::move(piece);
    last_keyframe_ = is_last_keyframe ? queued : nullptr;
    post(queued, urgency);
    return true;
  }

  void count_lost_ticks(int count) override { archive_.stats_.lost_ticks += count; }

 private:
  // The tick may replace the piece until the writer takes it.
  struct QueuedPiece {
    Piece take() {
      const std::scoped_lock lock(mutex);
      return std::exchange(piece, std::nullopt).value();
    }

    std::mutex mutex;
    std::optional<Piece> piece;
  };

  void post(const std::shared_ptr<QueuedPiece>& queued, Urgency urgency) {
    ++writer_->queued_pieces;
    archive_.writer_.post_anyway(
        [&archive = archive_, writer = writer_, queued, urgency, offered = monotonic_now()] {
          const Piece piece = queued->take();
          archive.writing_offered_us_ = offered.count();
          writer->write(piece, urgency);
          archive.writing_offered_us_ = 0;
          archive.stats_.queued_bytes -= bytes_in(piece);
          --writer->queued_pieces;
        });
  }

  // Once it has overflowed, the queue must empty first, or a slow disk would get little but keyframes.
  bool has_room_for(std::size_t bytes) {
    const bool fits = writer_->queued_pieces < (overflowed_ ? 1 : max_queued_pieces_of_room) &&
                      archive_.stats_.queued_bytes + bytes <= max_queued_bytes;
    if (fits == overflowed_) {
      writer_->say(fits ? LogLevel::Info : LogLevel::Warning,
                   fits ? "is being recorded again" : "plays on unrecorded until the disk has caught up");
    }
    overflowed_ = !fits;
    return fits;
  }

  Archive& archive_;
  std::shared_ptr<RecordingWriter> writer_;
  std::shared_ptr<QueuedPiece> last_keyframe_;  // if nothing has been queued after it
  bool overflowed_ = false;
};

// The queues have no limit of their own, since each sink limits what it posts.
Archive::Archive(std::filesystem::path folder, ArchiveOptions options, Log log)
    : folder_(std::move(folder)),
      options_(std::move(options)),
      log_(std::move(log)),
      files_at_start_(list_recordings(folder_)),
      budget_(folder_, options_.budget_bytes, files_at_start_),
      syncer_(0),
      writer_(0) {
  if (!files_at_start_.empty()) last_number_ = files_at_start_.back().number;
  writer_.repeat(options_.check_interval, [this] { check_rooms(); });
}

void Archive::check_rooms() {
  for (const auto& [name, room] : open_rooms_) room.writers.rbegin()->second->drop_file_unless_usable();
  // One failure shows that the disk is still full. The next round begins after that room, so that a room
  // which is too large for the space that is left keeps no other from it.
  auto next = open_rooms_.upper_bound(last_room_that_failed_);
  for (std::size_t left = open_rooms_.size(); left > 0; --left, ++next) {
    if (next == open_rooms_.end()) next = open_rooms_.begin();
    const bool stored = next->second.writers.rbegin()->second->store_if_only_in_memory();
    if (stored) continue;
    last_room_that_failed_ = next->first;
    return;
  }
}

std::unique_ptr<RecordSink> Archive::open(std::string room) {
  return std::make_unique<Sink>(*this, std::move(room));
}

// The release goes by way of the writer, so that it comes after the room's last sync.
void Archive::release(const std::string& room) {
  writer_.post_anyway([this, room] { syncer_.post_anyway([this, room] { budget_.release(room); }); });
}

void Archive::release_all_but(std::vector<std::string> rooms) {
  writer_.post_anyway([this, kept = std::move(rooms)] {
    syncer_.post_anyway([this, kept] { budget_.release_all_but(kept); });
  });
}

void Archive::between_pieces(std::string room, std::function<void(const std::string&)> job) {
  writer_.post_anyway([this, name = std::move(room), run = std::move(job)] {
    const auto open = open_rooms_.find(name);
    run(open != open_rooms_.end() ? open->second.writers.rbegin()->second->file_name() : "");
  });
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
