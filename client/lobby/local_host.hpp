#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "client/lobby/lan.hpp"
#include "mastaba/bots.hpp"
#include "net/secure/keys.hpp"

namespace mastaba {

struct LocalHostOptions {
  std::filesystem::path folder;  // for its key and recordings; all windows may give the same
  std::string map;               // built in, or a Tiled file; empty for the game's default
  std::string mode;              // empty for the map's own
  int bots = 0;
  Skill bot_skill = Skill::Normal;
  int max_players = 16;
  std::optional<Lan> guests;  // where others may join; without it, nobody outside this machine can
  std::string password;       // the host's own session must give it too
};

struct LocalHostStatus {
  enum class State : std::uint8_t { Starting, Running, Failed };

  State state = State::Starting;
  std::string message;  // for the user: why it failed, or else its last warning, such as a full disk
  // From Running on. Connect with objection_unless(key), and pin nothing: the port varies.
  Address address;
  Key key{};
  std::size_t connections = 0;
};

// A whole server, with the room "main", on a thread of the client. Keep one at a time.
class LocalHost {
 public:
  static constexpr int max_windows = 8;  // that host from one folder at once
  static constexpr int max_players_or_bots = 256;
  static constexpr std::uint64_t recordings_budget_bytes = std::uint64_t{256} << 20;  // for each of them

  // Returns at once, and leaves all failures to status(). The first two must outlive it.
  LocalHost(const Game& game, const BotSupport& bots, LocalHostOptions options);
  // Tells the guests and finishes the recording, which takes a moment.
  ~LocalHost();

  LocalHostStatus status() const;
  // Holds the match while it is wanted and no second client is connected.
  void want_pause(bool wanted) { wants_pause_ = wanted; }

  // Those that exist of the folders in which hosts with that `folder` keep their *.mrec files.
  static std::vector<std::filesystem::path> recording_folders(const std::filesystem::path& folder);

 private:
  void serve(const Game& game, const BotSupport& bots, const LocalHostOptions& options);
  template <class Change>
  void change_status(Change change);

  mutable std::mutex mutex_;
  LocalHostStatus status_;
  std::atomic<bool> wants_pause_ = false;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace mastaba
