#pragma once

#include "server/host/data_folder.hpp"
#include "tests/server/storage/recorded_match.hpp"

namespace mastaba::test {

// A data folder, and one server's use of it after another's.
class TestFolder {
 public:
  // Ends the present use, and begins the next.
  DataFolder& reopen(const Game& game);
  void close() { data_folder_.reset(); }
  // The next use finds the files as they are now, whatever this one goes on to write.
  void freeze_as_if_killed();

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

// A harness whose server uses a data folder.
struct Hosting {
  explicit Hosting(RoomOptions room, const LinkConditions& link = {}, DataFolderOptions options = {});

  // Waits for the writer once a second, since at full speed the ticks would outrun it.
  void run(int ticks);
  void kill_and_restart();
  void stop_and_restart();

  TestFolder data;
  RoomStart start;
  std::function<void(RoomOptions&)> reconfigure;
  Harness harness;
};

}  // namespace mastaba::test
