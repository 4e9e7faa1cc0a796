#include "server/fleet/journal.hpp"

#include <atomic>
#include <nlohmann/json.hpp>

#include "server/fleet/postgres/postgres_connection.hpp"
#include "text/formats/json.hpp"

namespace mastaba {
namespace {

std::atomic<std::int64_t> last_journal_file = 0;

class JournalSink final : public RecordSink {
 public:
  JournalSink(std::shared_ptr<Journal> journal, std::unique_ptr<RecordSink> file)
      : journal_(std::move(journal)), file_(std::move(file)) {}

  bool offer(Piece piece, Urgency urgency) override {
    journal_->add(piece, urgency == Urgency::Last);
    return !file_ || file_->offer(std::move(piece), urgency);
  }
  void count_lost_ticks(int count) override {
    if (file_) file_->count_lost_ticks(count);
  }

 private:
  std::shared_ptr<Journal> journal_;
  std::unique_ptr<RecordSink> file_;
};

}  // namespace

void Journal::add(const Piece& piece, bool is_last) {
  if (std::holds_alternative<FailedTickPiece>(piece)) return;
  auto copy = std::make_shared<Piece>(piece);
  auto* const keyframe = std::get_if<KeyframePiece>(copy.get());
  const std::scoped_lock lock(mutex_);
  if (keyframe != nullptr) {
    keyframe->continues = false;  // since the ticks before it may never be taken
    pieces_.clear();
    taken_pieces_ = 0;
  }
  pieces_.push_back(std::move(copy));
  rests_ = is_last && keyframe != nullptr;
  if (rests_) is_due_ = true;
}

std::optional<Journal::Part> Journal::take(bool is_occupied) {
  std::unique_lock lock(mutex_);
  const bool is_wanted = std::exchange(is_due_, is_occupied) || is_occupied;
  if (!is_wanted || taken_pieces_ == pieces_.size()) return std::nullopt;
  const bool is_long =
      encoder_ && encoder_->file_bytes() > first_part_bytes_ + std::max(first_part_bytes_, max_growth_bytes);
  if (is_long && taken_pieces_ == 0) encoder_.reset();
  const std::vector pieces(pieces_.begin() + static_cast<std::ptrdiff_t>(encoder_ ? taken_pieces_ : 0),
                           pieces_.end());
  taken_pieces_ = pieces_.size();
  const bool rests = rests_;
  lock.unlock();

  if (!encoder_) {
    encoder_.emplace();
    file_ = ++last_journal_file;
  }
  Part part{file_, encoder_->file_bytes()};
  for (const auto& piece : pieces) put_bytes(part.bytes, encoder_->add(*piece));
  if (part.start == 0) first_part_bytes_ = part.bytes.size();
  if (rests) encoder_.reset();  // A room may rest for days, and a compressor is large.
  return part;
}

void Journal::abandon_file() {
  encoder_.reset();
  const std::scoped_lock lock(mutex_);
  taken_pieces_ = 0;
  is_due_ = true;
}

std::unique_ptr<RecordSink> Journals::open(const std::string& room_id, std::unique_ptr<RecordSink> file) {
  const auto journal = std::make_shared<Journal>();
  const std::scoped_lock lock(mutex_);
  all_[room_id] = journal;
  return std::make_unique<JournalSink>(journal, std::move(file));
}

std::shared_ptr<Journal> Journals::find(const std::string& room_id) {
  const std::scoped_lock lock(mutex_);
  const auto found = all_.find(room_id);
  return found != all_.end() ? found->second : nullptr;
}

void Journals::prune(const std::set<std::string>& room_ids) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(
      all_, [&](const auto& one) { return one.second.use_count() == 1 && !room_ids.contains(one.first); });
}

// One statement serves all rooms. Its lock on a room's row makes a takeover wait for it, or it for the
// takeover.
void append_to_journals(Connection& connection, std::span<const JournalEntry> entries) {
  if (entries.empty()) return;
  Json parts = Json::array();
  for (const auto& [room_key, fence, part] : entries) {
    const std::string_view bytes(reinterpret_cast<const char*>(part.bytes.data()), part.bytes.size());
    parts.push_back({{"room", room_key},
                     {"fence", fence},
                     {"file", part.file},
                     {"start", part.start},
                     {"bytes", base64_of(bytes)}});
  }
  connection.run(R"(
      WITH part AS (
        SELECT p.* FROM json_to_recordset($1::json) AS p (room TEXT, fence BIGINT, file BIGINT, start BIGINT, bytes TEXT)
        JOIN directory d ON d.key = p.room AND d.fence = p.fence FOR SHARE OF d),
      replaced AS (
        DELETE FROM journal j USING part p WHERE p.start = 0 AND j.room = p.room AND (j.fence, j.file) < (p.fence, p.file))
      INSERT INTO journal SELECT room, fence, file, start, decode(bytes, 'base64') FROM part)",
                 {json_text(parts)});
}

std::string read_journal(Connection& connection, const std::string& room_key) {
  const SqlValue text = connection.value(R"(
      SELECT encode(string_agg(bytes, ''::BYTEA ORDER BY start), 'base64') FROM journal WHERE room = $1
      GROUP BY fence, file ORDER BY fence DESC, file DESC LIMIT 1)",
                                         {room_key});
  return bytes_of_base64(text.text());
}

}  // namespace mastaba
