#include "tests/server/storage/hosting.hpp"

namespace mastaba::test {

DataFolder& TestFolder::reopen(const Game& game) {
  return data_folder_.emplace(game, path(), options, log.log());
}

void TestFolder::freeze_as_if_killed() {
  archive().wait();
  const std::filesystem::path live = path();
  ++generation_;
  std::filesystem::copy(live, path(), std::filesystem::copy_options::recursive);
}

Hosting::Hosting(RoomOptions room, const LinkConditions& link, DataFolderOptions options)
    : harness(std::move(room), link) {
  data.options = std::move(options);
  harness.prepare_room = [this](RoomOptions& next) {
    if (reconfigure) reconfigure(next);
    data.reopen(tomb::game()).prepare(next, start);
  };
  stop_and_restart();
}

void Hosting::run(int ticks) {
  for (int tick = 1; tick <= ticks; ++tick) {
    harness.tick();
    if (tick % ticks_per_second == 0 || tick == ticks) data.archive().wait();
  }
}

void Hosting::kill_and_restart() {
  data.freeze_as_if_killed();
  harness.check_views = false;  // the lost ticks come again, while snapshots of them are still on their way
  harness.restart_server();
  data.data_folder().finish_start();
}

void Hosting::stop_and_restart() {
  harness.server->shut_down();
  harness.restart_server();
  data.data_folder().finish_start();
}

}  // namespace mastaba::test
