#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// The token of the admin API, as the server and `mastaba ctl` both read it.

namespace mastaba {

// Drops white space and invisible characters. Throws InputError, naming `source`, if no HTTP header could
// carry the token.
std::string admin_token_from(std::string_view typed, std::string_view source);
std::string read_admin_token_file(const std::filesystem::path& file);
std::string read_admin_token(const std::filesystem::path& data_folder);
// A missing token is made, readable by its owner alone.
std::string read_or_make_admin_token(const std::filesystem::path& data_folder);

}  // namespace mastaba
