#include "platform/system_files.hpp"

#include <fmt/core.h>

#include "mastaba/detail/scope_exit.hpp"
#include "platform/open_file_windows.hpp"
#include "sim/input_error.hpp"

// These need windows.h before them.
#include <sddl.h>
#include <shlobj.h>

namespace mastaba {
namespace {

// A virus scanner, or any other reader, keeps a file from being replaced while it looks at it.
constexpr int max_rename_attempts = 50;
constexpr DWORD rename_pause_ms = 10;

using LocalMemory = std::unique_ptr<void, decltype(&::LocalFree)>;

class GrowingFile final : public AppendFile {
 public:
  GrowingFile(const std::filesystem::path& path, DWORD creation) : file_(path, GENERIC_WRITE, creation) {}

  void write(std::span<const std::byte> bytes) override { file_.append(bytes); }
  void sync() override { file_.sync(); }

 private:
  OpenFile file_;
};

// A security descriptor that admits this user alone, and inherits nothing from the folder.
LocalMemory owner_only_descriptor() {
  HANDLE token = nullptr;
  if (::OpenProcessToken(::GetCurrentProcess(), TOKEN_QUERY, &token) == 0) throw_last_error();
  const std::unique_ptr<void, decltype(&::CloseHandle)> token_owner(token, ::CloseHandle);
  struct {
    TOKEN_USER user;
    std::byte sid[SECURITY_MAX_SID_SIZE];
  } found{};
  DWORD bytes = 0;
  if (::GetTokenInformation(token, TokenUser, &found, sizeof found, &bytes) == 0) throw_last_error();
  char* sid = nullptr;
  if (::ConvertSidToStringSidA(found.user.User.Sid, &sid) == 0) throw_last_error();
  const LocalMemory sid_owner(sid, ::LocalFree);
  const std::string rule = fmt::format("D:P(A;;FA;;;{})", sid);
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (::ConvertStringSecurityDescriptorToSecurityDescriptorA(rule.c_str(), SDDL_REVISION_1, &descriptor,
                                                             nullptr) == 0)
    throw_last_error();
  return {descriptor, ::LocalFree};
}

void rename_file(const std::filesystem::path& from, const std::filesystem::path& to, bool replaces) {
  const DWORD flags = MOVEFILE_WRITE_THROUGH | (replaces ? MOVEFILE_REPLACE_EXISTING : 0);
  for (int attempt = 1; ::MoveFileExW(from.c_str(), to.c_str(), flags) == 0; ++attempt) {
    const DWORD error = ::GetLastError();
    if (error == ERROR_ALREADY_EXISTS && !replaces) return;
    const bool may_pass = error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION;
    if (!may_pass || attempt == max_rename_attempts) throw_last_error();
    ::Sleep(rename_pause_ms);
  }
}

std::filesystem::path known_folder(const KNOWNFOLDERID& id) {
  wchar_t* path = nullptr;
  const HRESULT result = ::SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &path);
  const std::unique_ptr<wchar_t, decltype(&::CoTaskMemFree)> owner(path, ::CoTaskMemFree);
  if (FAILED(result)) throw InputError("Windows names no folder for this user's application data");
  return path;
}

std::chrono::nanoseconds since_unix_epoch(LARGE_INTEGER time) {
  constexpr std::int64_t unix_epoch = 116'444'736'000'000'000;  // in steps of 100 ns since 1601
  return std::chrono::nanoseconds((std::max<std::int64_t>(time.QuadPart, unix_epoch) - unix_epoch) * 100);
}

}  // namespace

std::unique_ptr<AppendFile> system_files::open_to_append(const std::filesystem::path& path,
                                                         Creation creation) {
  return std::make_unique<GrowingFile>(path, creation == Creation::Always ? CREATE_NEW : OPEN_EXISTING);
}

void system_files::write_and_rename(const std::filesystem::path& temporary, const std::filesystem::path& path,
                                    std::span<const std::byte> content, FileAccess access,
                                    IfPresent if_present) {
  const auto remove_temporary = [&] { ::DeleteFileW(temporary.c_str()); };
  remove_temporary();  // A crashed process with the same id may have left one.
  const detail::ScopeExit at_the_end(remove_temporary);
  const LocalMemory descriptor =
      access == FileAccess::OwnerOnly ? owner_only_descriptor() : LocalMemory(nullptr, ::LocalFree);
  SECURITY_ATTRIBUTES security{sizeof security, descriptor.get(), FALSE};
  // It stays open until it has its name, which tells remove_if_abandoned that its writer is alive.
  const OpenFile file(temporary, GENERIC_WRITE, CREATE_NEW, OpenFile::share_all, &security);
  file.append(content);
  file.sync();
  rename_file(temporary, path, if_present == IfPresent::Replace);
}

void system_files::remove_if_abandoned(const std::filesystem::path& temporary) {
  const OpenFile without_writers(temporary, GENERIC_READ, OPEN_EXISTING, FILE_SHARE_READ | FILE_SHARE_DELETE);
  ::DeleteFileW(temporary.c_str());
}

std::shared_ptr<void> system_files::try_lock(const std::filesystem::path& path) try {
  return std::make_shared<OpenFile>(path, GENERIC_WRITE, OPEN_ALWAYS, FILE_SHARE_READ);
} catch (const std::system_error& error) {
  if (error.code().value() == ERROR_SHARING_VIOLATION) return nullptr;
  throw;
}

// Settings and keys follow a user from one machine of a domain to another. Recordings and maps are too large
// for that.
std::filesystem::path system_files::user_folder(UserFolder kind, const std::string& name) {
  if (kind == UserFolder::Config) return known_folder(FOLDERID_RoamingAppData) / name;
  return known_folder(FOLDERID_LocalAppData) / name / (kind == UserFolder::Cache ? "cache" : "data");
}

FileStatus file_status(const std::filesystem::path& path) {
  const OpenFile file(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  const BY_HANDLE_FILE_INFORMATION status = file.information();
  FILE_BASIC_INFO times{};
  if (::GetFileInformationByHandleEx(file.handle(), FileBasicInfo, &times, sizeof times) == 0)
    throw_last_error();
  return {status.dwVolumeSerialNumber, joined_words(status.nFileIndexHigh, status.nFileIndexLow),
          joined_words(status.nFileSizeHigh, status.nFileSizeLow), since_unix_epoch(times.LastWriteTime),
          since_unix_epoch(times.ChangeTime)};
}

}  // namespace mastaba
