#pragma once

#include "server/storage/archive.hpp"

namespace mastaba::test {

// Real files, whose writes and syncs a test can make fail or hang.
struct FaultyDisk {
  class File final : public AppendFile {
   public:
    File(FaultyDisk& disk, std::unique_ptr<AppendFile> real) : disk_(disk), real_(std::move(real)) {}

    void write(Bytes bytes) override {
      disk_.writes_hang.wait(true);
      const bool fails = disk_.full;
      real_->write(fails ? bytes.first(bytes.size() / 2) : bytes);
      ++disk_.writes;
      if (fails) throw std::system_error(ENOSPC, std::generic_category());
    }
    void sync() override {
      disk_.syncs_hang.wait(true);
      disk_.synced_writes = disk_.writes.load();
      if (disk_.syncs_fail) throw std::system_error(EIO, std::generic_category());
    }

   private:
    FaultyDisk& disk_;
    std::unique_ptr<AppendFile> real_;
  };

  ArchiveOptions options(std::chrono::milliseconds check_interval = ArchiveOptions().check_interval) {
    return {
        .create_file = [this](auto& path) { return std::make_unique<File>(*this, create_append_file(path)); },
        .reopen_file = [this](auto& path) { return std::make_unique<File>(*this, reopen_append_file(path)); },
        .check_interval = check_interval};
  }
  void end_hangs() {
    writes_hang = false;
    writes_hang.notify_all();
    syncs_hang = false;
    syncs_hang.notify_all();
  }

  std::atomic<bool> full = false;
  std::atomic<bool> syncs_fail = false;
  std::atomic<bool> writes_hang = false;
  std::atomic<bool> syncs_hang = false;
  std::atomic<int> writes = 0;
  std::atomic<int> synced_writes = 0;
};

}  // namespace mastaba::test
