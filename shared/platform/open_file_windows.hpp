#pragma once

#include <windows.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <system_error>

namespace mastaba {

[[noreturn]] inline void throw_last_error() {
  throw std::system_error(static_cast<int>(::GetLastError()), std::system_category());
}

// Owns a handle, for the sources of this folder. Everything throws std::system_error.
class OpenFile {
 public:
  // Others may read, write, rename and remove the file meanwhile, as they may on Linux.
  static constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

  // A folder opens too, so that it can be told from a file that is forbidden.
  OpenFile(const std::filesystem::path& path, DWORD access, DWORD creation, DWORD sharing = share_all,
           SECURITY_ATTRIBUTES* security = nullptr)
      : handle_(::CreateFileW(path.c_str(), access, sharing, security, creation,
                              creation == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL,
                              nullptr)) {
    if (handle_ == INVALID_HANDLE_VALUE) throw_last_error();
  }
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() { ::CloseHandle(handle_); }

  HANDLE handle() const { return handle_; }

  void append(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
      OVERLAPPED at_the_end{};
      at_the_end.Offset = at_the_end.OffsetHigh = MAXDWORD;
      const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), MAXLONG));
      DWORD written = 0;
      if (::WriteFile(handle_, bytes.data(), wanted, &written, &at_the_end) == 0) throw_last_error();
      bytes = bytes.subspan(written);
    }
  }

  void sync() const {
    if (::FlushFileBuffers(handle_) == 0) throw_last_error();
  }

  BY_HANDLE_FILE_INFORMATION information() const {
    BY_HANDLE_FILE_INFORMATION found{};
    if (::GetFileInformationByHandle(handle_, &found) == 0) throw_last_error();
    return found;
  }

 private:
  HANDLE handle_;
};

constexpr std::uint64_t joined_words(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

}  // namespace mastaba
