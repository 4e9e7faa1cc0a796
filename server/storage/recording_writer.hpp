#pragma once

#include <optional>

#include "record/file_encoder.hpp"
#include "server/storage/archive.hpp"

namespace mastaba {

// Writes one recording of a room, file after file. All but the atomics belong to the archive's writer thread.
class Archive::RecordingWriter {
 public:
  RecordingWriter(Archive& archive, std::string room);

  void write(const Piece& piece, RecordSink::Urgency urgency);
  // Notices a file that is no longer as it was written. The next keyframe then begins another.
  void drop_file_unless_usable();
  // Stores a resting room that is in no file. False if it tried and failed.
  bool store_if_only_in_memory();
  void end();

  // Empty while it has no file.
  std::string file_name() const { return file_ ? file_->listing.path.filename().string() : ""; }
  void say(LogLevel level, std::string_view what) const;

  std::atomic<int> queued_pieces = 0;
  std::atomic<bool> needs_keyframe = false;  // set after a loss, and cleared when the sink reads it

 private:
  // What the thread that syncs a file shares with the one that writes it.
  struct SyncState {
    std::atomic<int> waiting_syncs = 0;
    std::atomic<int> error = 0;
    std::atomic<std::uint64_t> written_bytes = 0;
  };

  struct File {
    RecordingFile listing;
    FileStatus status;                   // from when it was made, or last closed
    std::shared_ptr<AppendFile> handle;  // null while the room rests
    std::shared_ptr<SyncState> sync = std::make_shared<SyncState>();
    FileEncoder encoder;
    bool holds_keyframe = false;
  };

  // Runs work that uses the disk. If that throws, the file is given up.
  void attempt(const std::function<void()>& work);
  void drop_file();
  std::string_view what_happened_to_file() const;
  // Whether a later recording of this room is open.
  bool is_superseded() const;
  bool is_full() const;
  void write_keyframe(const KeyframePiece& keyframe);
  void store_resting_keyframe();
  void begin_file();
  void append(Bytes bytes);
  void close_file();
  void sync();

  Archive& archive_;
  const std::string room_;
  const std::uint64_t order_;                      // in which the sinks were opened
  std::optional<File> file_;                       // none from a failure until the next keyframe
  std::optional<KeyframePiece> resting_keyframe_;  // kept to go on from, and to store again
  bool warned_ = false;
  Tick last_tick_ = 0;
  Tick synced_tick_ = 0;
};

}  // namespace mastaba
