#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <vector>

#include "client/system/own_server.hpp"
#include "net/transport/memory/memory_link.hpp"
#include "platform/log.hpp"

namespace mastaba {

// Hosts a match for as long as it is updated, from a frame or by a ThreadedHost. Without guests it opens no
// socket. Without a folder it starts no thread, records nothing, and has a new key each time.
class LocalHost final : public OwnServer {
 public:
  static constexpr int max_windows = 8;  // that host from one folder at once
  static constexpr int max_players_or_bots = 256;
  static constexpr std::uint64_t recordings_budget_bytes = std::uint64_t{256} << 20;  // for each window

  // The first two must outlive it. `folder` is for its key and recordings, and all windows may give the same.
  LocalHost(const Game& game, const BotSupport& bots, OwnServerOptions options,
            std::filesystem::path folder = {});
  // Unless it has stopped, it tells the guests once, and cannot repeat that if it is lost.
  ~LocalHost() override;

  // The first call starts the server. Each call runs the ticks that are due.
  void update(Time now) override;
  Time next_tick_at() const;
  bool has_stopped() const { return phase_ == Phase::Stopped; }

  // Any thread may call these four.
  OwnServerStatus status() const override;
  void want_pause(bool wanted) override { wants_pause_ = wanted; }
  std::unique_ptr<Transport> make_transport(std::shared_ptr<const LinkConditions> conditions) override {
    return link_.make_client_end(std::move(conditions));
  }
  // Has the next ticks finish the recording and send the guests away. Update it until it has stopped.
  void stop() { wants_stop_ = true; }

  // Throws InputError if a match with those options could not start, for its map or its tuning file.
  static void check_files(const Game& game, const OwnServerOptions& options);
  // The existing folders in which the hosts with that `folder` keep their *.mrec files.
  static std::vector<std::filesystem::path> recording_folders(const std::filesystem::path& folder);

 private:
  enum class Phase : std::uint8_t { NotStarted, Serving, SayingFarewell, Stopped };
  struct Running;

  void start(Time now);
  void tick(Time now);
  void close();
  void note_log_line(LogLevel level, std::string_view line);
  void fail(std::string cause);

  const Game& game_;
  const BotSupport& bots_;
  OwnServerOptions options_;
  std::filesystem::path folder_;
  MemoryLink link_{address};
  std::atomic<bool> wants_pause_ = false;
  std::atomic<bool> wants_stop_ = false;
  mutable std::mutex status_mutex_;
  OwnServerStatus status_;
  Phase phase_ = Phase::NotStarted;
  std::unique_ptr<Running> running_;  // while it is Serving or SayingFarewell
};

}  // namespace mastaba
