#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Where a server and `mastaba ctl` find each other.

namespace mastaba {

constexpr std::string_view default_http_address = "127.0.0.1:27601";
constexpr std::uint16_t default_http_port = 27601;

// The default, if none was chosen.
std::filesystem::path data_folder(const std::string& chosen);

// Without white space around it, or a byte-order mark. Throws InputError if no header could carry it.
std::string admin_token_from(std::string_view typed, std::string_view source);
std::string read_admin_token_file(const std::filesystem::path& file);
std::string read_admin_token(const std::filesystem::path& data_folder);
// A missing one is made, readable by its owner alone.
std::string read_or_make_admin_token(const std::filesystem::path& data_folder);

}  // namespace mastaba
