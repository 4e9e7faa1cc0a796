#include "net/secure/key_files.hpp"

#include <fmt/core.h>

#include <cctype>

#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_key_file_bytes = 4096;

// Two programs that start together end up with the same key.
Key keep_first_key(const std::filesystem::path& path, const Key& key, FileAccess access) {
  write_file_if_missing(path, key_text(key) + "\n", access);
  return read_key_file(path);
}

// Host names know no letter case, and no character may act as part of a path.
std::string pin_file_name(std::string_view server) {
  std::string name;
  for (const char letter : server) {
    const auto code = static_cast<unsigned char>(letter);
    const bool plain = std::isalnum(code) != 0 || letter == '.' || letter == '-';
    if (plain) {
      name += static_cast<char>(std::tolower(code));
    } else {
      name += letter == ':' ? "_" : fmt::format("%{:02x}", code);
    }
  }
  return name + ".pub";
}

}  // namespace

Key read_key_file(const std::filesystem::path& path) {
  const auto key = parse_key(read_file(path, max_key_file_bytes));
  if (!key) throw InputError(fmt::format("{} holds no key: a key is 64 hexadecimal digits", path.string()));
  return *key;
}

Key read_or_make_key_file(const std::filesystem::path& path) {
  return keep_first_key(path, random_key(), FileAccess::OwnerOnly);
}

Key pin_first_key(const std::filesystem::path& folder, std::string_view server, const Key& key) {
  return keep_first_key(folder / pin_file_name(server), key, FileAccess::Default);
}

void replace_pinned_key(const std::filesystem::path& folder, std::string_view server, const Key& key) {
  write_file_atomically(folder / pin_file_name(server), key_text(key) + "\n");
}

std::string warning_of_changed_key(const std::filesystem::path& folder, std::string_view server,
                                   const Key& key) {
  return fmt::format(
      "the key of {} has changed from the one in {}. Someone may be posing as the server. If its operator "
      "confirms the new key, trust it in the window, or connect with --trust-new-key {}",
      server, (folder / pin_file_name(server)).string(), key_text(key));
}

}  // namespace mastaba
