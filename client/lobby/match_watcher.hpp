#pragma once

#include <future>

#include "server/host/server.hpp"
#include "server/settings/stage_watcher.hpp"

namespace mastaba {

// Keeps a hosted room on the latest versions of its map and its tuning file.
class MatchWatcher {
 public:
  static constexpr std::size_t max_notice_bytes = 400;

  // With std::launch::async the files are read on another thread. With deferred, `update` reads them.
  MatchWatcher(const Game& game, RotationFiles files, std::launch reading);

  // Call between two ticks. Returns what the user should be told, or nothing.
  std::string update(Server& server, const std::string& room_name, Time now);

 private:
  struct Change {
    std::vector<Round> rotation;
    std::shared_ptr<const Stage> from;
    std::optional<Round> to;
  };

  std::optional<Change> look(const std::vector<Round>& rotation, const Round& match);
  void apply(Server& server, const std::string& room_name, const Change& change);
  void note_line(LogLevel level, std::string_view line);
  std::string take_notice();

  std::launch reading_;
  Time next_look_at_{};
  // While a look is under way, it alone uses all of these.
  RotationFiles files_;
  std::vector<std::string> warnings_;
  std::vector<std::string> remarks_;
  bool is_behind_ = false;  // a change came too late for the match that it was made for
  StageLibrary library_;
  StageWatcher stages_;
  std::future<std::optional<Change>> look_;  // last, since destroying it waits for the look
};

}  // namespace mastaba
