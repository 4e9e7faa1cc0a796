#pragma once

#include "server/host/data_folder.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace mastaba::test {

// A data folder, and one server's use of it after another's.
class TestFolder {
 public:
  // Ends the present use, and begins the next.
  DataFolder& reopen(const Game& game) { return data_folder_.emplace(game, path(), options, log.log()); }
  void close() { data_folder_.reset(); }
  // The next use finds the files as they are now, whatever this one goes on to write.
  void freeze_as_if_killed() {
    archive().wait();
    const std::filesystem::path live = path();
    ++generation_;
    std::filesystem::copy(live, path(), std::filesystem::copy_options::recursive);
  }

  DataFolder& data_folder() { return *data_folder_; }
  Archive& archive() { return data_folder_->archive(); }
  std::filesystem::path path() const { return root_ / std::to_string(generation_); }
  std::vector<RecordingFile> recordings() const { return list_recordings(path() / "recordings"); }

  DataFolderOptions options;
  SharedLog log;

 private:
  TempFolder root_;
  int generation_ = 0;
  std::optional<DataFolder> data_folder_;
};

inline RoomOptions room_of_bots(int count) {
  return {.rotation = {round_on(tomb_level())}, .endless = true, .bots = {count}};
}

// A harness whose server uses a data folder.
struct Hosting {
  explicit Hosting(RoomOptions room, const LinkConditions& link = {}, DataFolderOptions options = {})
      : harness(std::move(room), link) {
    data.options = std::move(options);
    harness.prepare_room = [this](RoomOptions& next) {
      if (reconfigure) reconfigure(next);
      data.reopen(tomb::game()).prepare(next, start);
    };
    stop_and_restart();
  }

  void run(int ticks) {
    run_paced(data.archive(), ticks, [&] { harness.tick(); });
  }
  void kill_and_restart() {
    data.freeze_as_if_killed();
    harness.check_views = false;  // the lost ticks come again, while their snapshots are still on the way
    harness.restart_server();
    data.data_folder().finish_start();
  }
  void stop_and_restart() {
    harness.server->shut_down();
    harness.restart_server();
    data.data_folder().finish_start();
  }

  TestFolder data;
  RoomStart start;
  std::function<void(RoomOptions&)> reconfigure;
  Harness harness;
};

}  // namespace mastaba::test
