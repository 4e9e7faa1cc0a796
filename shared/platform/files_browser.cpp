// A page's files lie in memory, and the page keeps a copy of each that is written. One thread uses them, so a
// write is atomic as it is.

#include <fmt/core.h>

#include <fstream>

#include "platform/files.hpp"
#include "platform/page.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

void write_file_atomically(const std::filesystem::path& path, std::span<const std::byte> content,
                           FileAccess /*access*/) {
  std::error_code shows_when_writing;
  std::filesystem::create_directories(path.parent_path(), shows_when_writing);
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(content.data()), std::ssize(content));
  file.close();
  if (!file) throw InputError(fmt::format("cannot write {}", path.string()));
  page::call("keep_file", path.native());
}

void write_file_if_missing(const std::filesystem::path& path, std::string_view content, FileAccess access) {
  std::error_code unknown;
  if (!std::filesystem::exists(path, unknown))
    write_file_atomically(path, std::as_bytes(std::span(content)), access);
}

void remove_temporary_files(const std::filesystem::path& /*folder*/) {}

}  // namespace mastaba
