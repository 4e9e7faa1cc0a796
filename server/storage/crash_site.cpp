#include "server/storage/crash_site.hpp"

#include <fmt/core.h>

#include <cstring>

#include "platform/files.hpp"
#include "platform/threads/crash_note.hpp"
#include "record/recorder.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_kept_crashes = 256;
// Crashes this close together count as the same one, since returning players and restarted bots shift the
// tick at which a world crashes.
constexpr std::uint64_t same_crash_ticks = std::uint64_t{2} * ticks_per_second;

std::string describe_hang(const CrashNote& note) {
  CrashSite site;
  std::memcpy(&site, note.bytes().data(), std::min(sizeof site, note.bytes().size()));
  const std::string room = note.subject().empty() ? "a room" : fmt::format("room {:?}", note.subject());
  return fmt::format("{} has been stuck in tick {} for {:g} s; that counts as a crash, so the server exits",
                     room, site.tick + 1, std::chrono::duration<double>(hang_limit()).count());
}

}  // namespace

CrashHistory::CrashHistory(std::filesystem::path file, Log log, std::function<void()> wait_for_disk)
    : file_(std::move(file)) {
  if (std::filesystem::exists(file_)) {
    const std::string stored = read_file(file_, std::size_t{16} << 20);
    sites_.resize(stored.size() / sizeof(CrashSite));
    stored.copy(reinterpret_cast<char*>(sites_.data()), sites_.size() * sizeof(CrashSite));
    if (sites_.size() > max_kept_crashes) sites_.erase(sites_.begin(), sites_.end() - max_kept_crashes);
    if (stored.size() != sites_.size() * sizeof(CrashSite)) store();
  }
  keep_crash_notes_in(file_, [say = std::move(log), wait = std::move(wait_for_disk)](const CrashNote& note) {
    if (say) say(LogLevel::Error, describe_hang(note));
    Recorder::flush_all();
    if (wait) wait();
  });
}

CrashHistory::~CrashHistory() { keep_crash_notes_in({}); }

CrashHistory::Streak CrashHistory::streak_of(const RoomNote& room) const {
  const std::uint64_t hash = hash_of_room(room.name);
  Streak streak;
  std::uint64_t last_play_tick = 0;
  for (const CrashSite& site : sites_) {
    if (site.room != hash) continue;
    const std::uint64_t play_tick = site.play_tick;
    const bool repeats =
        std::max(last_play_tick, play_tick) - std::min(last_play_tick, play_tick) <= same_crash_ticks;
    streak = site.epoch == room.epoch ? Streak{repeats ? streak.crashes + 1 : 1, site.tick} : Streak{};
    last_play_tick = play_tick;
  }
  return streak;
}

void CrashHistory::forget(std::string_view room) {
  const std::uint64_t hash = hash_of_room(room);
  const std::size_t forgotten =
      std::erase_if(sites_, [&](const CrashSite& site) { return site.room == hash; });
  if (forgotten > 0) store();
}

void CrashHistory::store() const {
  try {
    write_file_atomically(file_, std::as_bytes(std::span(sites_)));
  } catch (const InputError&) {
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);  // a full disk must not keep the server from starting
  }
}

}  // namespace mastaba
