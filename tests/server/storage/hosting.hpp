#pragma once

#include <mutex>

#include "server/host/data_folder.hpp"
#include "server/storage/file_names.hpp"
#include "tests/support/harness/harness.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba::test {

// A data folder, and one server's use of it after another's.
class TestFolder {
 public:
  // Ends the present use, and begins the next.
  DataFolder& reopen(const Game& game);
  void close() { storage_.reset(); }
  // The next use finds the files as they are now, whatever this one goes on to write.
  void freeze_as_if_killed();

  DataFolder& data_folder() { return *storage_; }
  std::filesystem::path path() const { return root_ / std::to_string(generation_); }
  std::vector<RecordingFile> recordings() const { return list_recordings(path() / "recordings"); }
  std::string log();

  DataFolderOptions options;

 private:
  TempFolder root_;
  int generation_ = 0;
  std::mutex log_mutex_;
  std::string log_;
  std::optional<DataFolder> storage_;
};

// A harness whose server uses a data folder.
struct Hosting {
  explicit Hosting(RoomOptions room, const LinkConditions& link = {}, DataFolderOptions options = {});

  // At full speed the ticks would outrun the writer.
  void run(int ticks);
  void kill_and_restart();
  void stop_and_restart();

  TestFolder data;
  RoomStart start;
  std::function<void(RoomOptions&)> reconfigure;
  Harness harness;
};

}  // namespace mastaba::test
