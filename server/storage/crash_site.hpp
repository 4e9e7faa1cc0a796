#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "platform/log.hpp"
#include "record/pieces.hpp"

namespace mastaba {

// FNV-1a.
constexpr std::uint64_t hash_of_room(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char letter : name) hash = (hash ^ letter) * 0x100000001b3;
  return hash;
}

// The step in which the process crashed, as the file `crashes` holds it.
struct CrashSite {
  std::uint64_t room = 0;  // a hash of its name
  std::uint64_t epoch = 0;
  // These two are of the world before the step.
  Tick tick = 0;
  std::int64_t play_tick = 0;

  static CrashSite of(const RoomNote& room, Tick tick, PlayTick now) {
    return {hash_of_room(room.name), room.epoch, tick, now.count};
  }
  Bytes bytes() const { return std::as_bytes(std::span(this, 1)); }
};

// The latest crashes in one data folder.
class CrashHistory {
 public:
  // From now on, crashes within a CrashNote are added to the file, and a step of the calling thread that
  // hangs ends the process. Before that, another thread logs the hang, has every recorder hand over its
  // ticks, and calls `wait_for_disk`.
  explicit CrashHistory(std::filesystem::path file, Log log = {}, std::function<void()> wait_for_disk = {});
  CrashHistory(const CrashHistory&) = delete;
  CrashHistory& operator=(const CrashHistory&) = delete;
  ~CrashHistory();

  struct Streak {
    int crashes = 0;
    Tick tick = 0;  // of the latest
  };
  // The room's latest crashes that came at about the same moment of this match's play.
  Streak streak_of(const RoomNote& room) const;
  void forget(std::string_view room);

 private:
  void store() const;

  std::filesystem::path file_;
  std::vector<CrashSite> sites_;
};

}  // namespace mastaba
