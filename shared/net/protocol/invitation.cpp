#include "net/protocol/invitation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::string_view invitation_scheme = "mastaba://";
constexpr std::size_t private_name_digits = 16;

// The URL whose fragment begins at the end of the text, or nothing.
std::string page_before(std::string_view text) {
  if (!text.ends_with('#')) return {};
  text.remove_suffix(1);
  const std::size_t scheme_end = text.rfind("://");
  const std::size_t start =
      scheme_end == std::string_view::npos ? scheme_end : text.rfind("http", scheme_end);
  if (start == std::string_view::npos) return {};
  const std::string_view url = text.substr(start, text.find('?', start) - start);
  return std::string(is_page_url(url) ? url : "");
}

// With its brackets, if it is an IPv6 address.
std::string_view host_in(std::string_view authority) {
  return authority.substr(0, authority.starts_with('[') ? authority.find(']') + 1 : authority.find(':'));
}

}  // namespace

bool is_page_url(std::string_view text) {
  const auto is_foreign = [](unsigned char letter) {
    return letter <= ' ' || letter > '~' || letter == '#' || letter == '?';
  };
  return (text.starts_with("http://") || text.starts_with("https://")) && !text.ends_with("://") &&
         text.size() <= WebAddresses::max_url_bytes && std::ranges::none_of(text, is_foreign);
}

std::string_view authority_in(std::string_view server) {
  if (!is_page_url(server)) return server;
  server.remove_prefix(server.find("://") + 3);
  return server.substr(0, server.find('/'));
}

Invitation invitation_to(const std::string& server, const WebAddresses& web, std::string room,
                         const Key& key) {
  if (web.port == 0) return {server, std::move(room), key};
  const std::string_view authority = authority_in(server);
  // The inviter's own port is right even where a container's is mapped, unless it is a proxy's.
  const bool knows_port = host_in(authority) != authority && (!is_page_url(server) || web.page_url.empty());
  const std::string address =
      knows_port ? std::string(authority) : fmt::format("{}:{}", host_in(authority), web.port);
  const std::string page = is_page_url(server) ? server : fmt::format("http://{}/", address);
  return {address, std::move(room), key, web.page_url.empty() ? page : web.page_url};
}

std::string Invitation::text() const {
  return fmt::format("{}{}{}{}/{}#{}", page, page.empty() ? "" : "#", invitation_scheme, address, room,
                     key_text(server_key));
}

std::optional<Invitation> Invitation::find_in(std::string_view text) {
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  const auto scheme = std::ranges::search(text, invitation_scheme, {}, lower);
  if (scheme.empty()) return std::nullopt;
  std::string page = page_before({text.begin(), scheme.begin()});
  text = {scheme.end(), text.end()};
  const std::size_t slash = text.find('/');
  // Some programs escape a second # in a link.
  const std::size_t hash = std::min(text.find('#', slash), text.find("%23", slash));
  const std::optional<Key> key =
      hash == std::string_view::npos
          ? std::nullopt
          : parse_key(text.substr(hash + (text[hash] == '#' ? 1 : 3), 2 * sizeof(Key)));
  if (!key || slash == 0 || hash == slash + 1)
    throw InputError("the invitation is cut short or mistyped: copy the whole of it");
  return Invitation{std::string(text.substr(0, slash)), std::string(text.substr(slash + 1, hash - slash - 1)),
                    *key, std::move(page)};
}

std::string new_private_room_name() { return key_text(random_key()).substr(0, private_name_digits); }

bool is_private_room_name(std::string_view name) {
  return name.size() == private_name_digits &&
         name.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace mastaba
