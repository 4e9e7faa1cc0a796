#include "server/settings/admin_token.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "net/secure/keys.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_admin_token_bytes = 1024;
constexpr std::string_view admin_token_file = "admin.token";

}  // namespace

std::string admin_token_from(std::string_view typed, std::string_view source) {
  std::string token = clean_text(typed, 2 * max_admin_token_bytes);
  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
  if (token.empty() || token.size() > max_admin_token_bytes || !std::ranges::all_of(token, is_plain))
    throw InputError(
        fmt::format("{} must hold from 1 to {} ASCII characters", source, max_admin_token_bytes));
  return token;
}

std::string read_admin_token_file(const std::filesystem::path& file) {
  return admin_token_from(read_file(file, 4 * max_admin_token_bytes), file.string());
}

std::string read_admin_token(const std::filesystem::path& data_folder) {
  return read_admin_token_file(data_folder / admin_token_file);
}

std::string read_or_make_admin_token(const std::filesystem::path& data_folder) {
  if (!std::filesystem::exists(data_folder / admin_token_file))
    write_file_if_missing(data_folder / admin_token_file, key_text(random_key()) + "\n",
                          FileAccess::OwnerOnly);
  return read_admin_token(data_folder);
}

}  // namespace mastaba
