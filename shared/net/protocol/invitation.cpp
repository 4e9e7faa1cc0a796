#include "net/protocol/invitation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::string_view invitation_scheme = "mastaba://";
constexpr std::size_t private_name_digits = 16;

}  // namespace

std::string Invitation::text() const {
  return fmt::format("{}{}/{}#{}", invitation_scheme, address, room, key_text(server_key));
}

std::optional<Invitation> Invitation::find_in(std::string_view text) {
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  const auto scheme = std::ranges::search(text, invitation_scheme, {}, lower);
  if (scheme.empty()) return std::nullopt;
  text = {scheme.end(), text.end()};
  const std::size_t slash = text.find('/');
  const std::size_t hash = text.find('#', slash);
  const std::optional<Key> key =
      hash == std::string_view::npos ? std::nullopt : parse_key(text.substr(hash + 1, 2 * sizeof(Key)));
  if (!key || slash == 0 || hash == slash + 1)
    throw InputError("the invitation is cut short or mistyped: copy the whole of it");
  return Invitation{std::string(text.substr(0, slash)), std::string(text.substr(slash + 1, hash - slash - 1)),
                    *key};
}

std::string new_private_room_name() { return key_text(random_key()).substr(0, private_name_digits); }

bool is_private_room_name(std::string_view name) {
  return name.size() == private_name_digits &&
         name.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace mastaba
