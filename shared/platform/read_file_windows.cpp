#include <fmt/core.h>

#include <array>

#include "platform/files.hpp"
#include "platform/open_file_windows.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) try {
  const OpenFile file(path, GENERIC_READ, OPEN_EXISTING);
  if (::GetFileType(file.handle()) != FILE_TYPE_DISK)
    throw InputError("it is a device or a pipe, not a file");
  if ((file.information().dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0)
    throw std::system_error(std::make_error_code(std::errc::is_a_directory));
  std::string text;
  std::array<char, 16384> block;
  while (true) {
    DWORD count = 0;
    if (::ReadFile(file.handle(), block.data(), block.size(), &count, nullptr) == 0) throw_last_error();
    if (count == 0) return text;
    if (text.size() + count > max_bytes)
      throw InputError(fmt::format("it is larger than {} bytes", max_bytes));
    text.append(block.data(), count);
  }
} catch (const InputError& error) {
  throw InputError(fmt::format("cannot read {}: {}", path.string(), error.what()));
} catch (const std::system_error& error) {
  throw InputError(fmt::format("cannot read {}: {}", path.string(), error.code().message()));
}

}  // namespace mastaba
