#include "server/storage/server_key.hpp"

#include <fmt/core.h>

#include "net/secure/key_files.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

[[noreturn]] void refuse_key(std::string_view problem) {
  throw InputError(fmt::format(
      "{}. With another key every client objects, and bans, saves and seats know their players no more. "
      "Restore the key from a backup, or name it with --key-file. To start over with a new key, give "
      "--new-key once",
      problem));
}

}  // namespace

Key read_server_key(const std::filesystem::path& data_folder, const KeyChoice& choice) {
  const std::filesystem::path own_file = data_folder / "server.key";
  const std::filesystem::path public_file = data_folder / "server.pub";
  const bool has_public_key = std::filesystem::exists(public_file);
  const bool is_used = has_public_key || std::filesystem::exists(data_folder / "database") ||
                       std::filesystem::exists(data_folder / "rooms.json");
  if (choice.file.empty() && is_used && !choice.starts_over && !std::filesystem::exists(own_file))
    refuse_key(fmt::format("the data folder has been used, but {:?} is missing", own_file.string()));

  const Key secret = choice.file.empty() ? read_or_make_key_file(own_file) : read_key_file(choice.file);
  const Key public_key = ExchangeKeys::from_secret(secret).public_key;
  if (has_public_key && !choice.starts_over) {
    const Key used_key = read_key_file(public_file);
    if (used_key == public_key) return secret;
    refuse_key(
        fmt::format("the data folder {:?} has been used with the key whose public half is {}, and "
                    "this one is another",
                    data_folder.string(), key_text(used_key)));
  }
  try {
    write_file_atomically(public_file, key_text(public_key) + "\n");
  } catch (const InputError&) {
    // A full disk must not keep a server from starting, but the old key must not stay on record.
    std::error_code ignored;
    std::filesystem::remove(public_file, ignored);
  }
  return secret;
}

}  // namespace mastaba
