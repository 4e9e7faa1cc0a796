#pragma once

#include <filesystem>

#include "net/secure/keys.hpp"

namespace mastaba {

struct KeyChoice {
  std::filesystem::path file;  // by default server.key in the data folder, made if missing
  bool starts_over = false;    // a used folder may go on with another key than it had
};

// The server's secret. Throws InputError if the folder has been used with a key that is now missing or
// another, since its seats, bans and invitations all follow from that key.
Key read_server_key(const std::filesystem::path& data_folder, const KeyChoice& choice);

}  // namespace mastaba
