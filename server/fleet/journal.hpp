#pragma once

#include <map>
#include <mutex>
#include <set>

#include "record/file_encoder.hpp"
#include "server/database/connection.hpp"

namespace mastaba {

// A second recording of a room, which goes into the fleet's database in parts. It begins a new file now and
// then, and that replaces the old one. So it holds little more than another server needs to go on.
class Journal {
 public:
  // A file is replaced when it has grown by this much, or by the size of its beginning if that is more.
  static constexpr std::size_t max_growth_bytes = std::size_t{256} << 10;

  struct Part {
    std::int64_t file = 0;  // rises with each file
    std::size_t start = 0;
    Buffer bytes;
  };

  // From the tick. It keeps only the latest keyframe and what follows it.
  void add(const Piece& piece, bool is_last);

  // One other thread at a time may call these two. A room that nobody is in gives a part only when it goes to
  // rest, and once after the last has left.
  std::optional<Part> take(bool is_occupied);
  // The last part may not have been stored, so the next begins a new file.
  void abandon_file();

 private:
  std::mutex mutex_;
  std::vector<std::shared_ptr<const Piece>> pieces_;
  std::size_t taken_pieces_ = 0;
  bool is_due_ = false;
  bool rests_ = false;

  std::optional<FileEncoder> encoder_;
  std::int64_t file_ = 0;
  std::size_t first_part_bytes_ = 0;
};

// The journals of a server's rooms, by the rooms' ids. Any thread may use it.
class Journals {
 public:
  // The sink gives each piece to the room's journal, and then to `file`, which may be null.
  std::unique_ptr<RecordSink> open(const std::string& room_id, std::unique_ptr<RecordSink> file);
  // Null if the room has recorded nothing.
  std::shared_ptr<Journal> find(const std::string& room_id);
  // Forgets those whose sink is gone, unless their room is among these.
  void prune(const std::set<std::string>& room_ids);

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Journal>> all_;
};

struct JournalEntry {
  std::string room_key;
  std::int64_t fence = 0;
  Journal::Part part;
};

// An entry whose fencing number is no longer its room's is left out.
void append_to_journals(Connection& connection, std::span<const JournalEntry> entries);
// A whole recording, or nothing.
std::string read_journal(Connection& connection, const std::string& room_key);

}  // namespace mastaba
