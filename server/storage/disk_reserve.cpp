#include "server/storage/disk_reserve.hpp"

#include <fstream>
#include <string>

namespace mastaba {

DiskReserve::DiskReserve(std::filesystem::path file) : file_(std::move(file)) { fill(); }

void DiskReserve::release() const {
  std::error_code missing;
  std::filesystem::resize_file(file_, 0, missing);
}

void DiskReserve::fill() const {
  std::error_code missing;
  if (std::filesystem::file_size(file_, missing) != bytes)
    std::ofstream(file_, std::ios::binary) << std::string(bytes, '\n');
}

}  // namespace mastaba
