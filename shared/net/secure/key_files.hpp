#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "net/secure/keys.hpp"

// A key file holds 64 hexadecimal digits. A damaged one is reported with InputError, and never replaced.

namespace mastaba {

Key read_key_file(const std::filesystem::path& path);
// A missing file is made with a new secret, readable by its owner alone.
Key read_or_make_key_file(const std::filesystem::path& path);

// Trust on first use. Notes the key of a server that is new in `folder`, and returns the key that is noted.
// `server` is the address as the user gave it.
Key pin_first_key(const std::filesystem::path& folder, std::string_view server, const Key& key);
// Call it when the user has decided to trust a server's new key.
void replace_pinned_key(const std::filesystem::path& folder, std::string_view server, const Key& key);
std::string warning_of_changed_key(const std::filesystem::path& folder, std::string_view server,
                                   const Key& key);

}  // namespace mastaba
