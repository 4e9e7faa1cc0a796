#pragma once

#include <filesystem>

namespace mastaba {

// Space that is set aside on the disk, so that the database can be written after recordings have filled it.
class DiskReserve {
 public:
  static constexpr std::size_t bytes = std::size_t{256} << 10;

  explicit DiskReserve(std::filesystem::path file);

  void release() const;
  // On a full disk the reserve gets as much as fits.
  void fill() const;

 private:
  std::filesystem::path file_;
};

}  // namespace mastaba
