#include "net/transport/enet/resolver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <charconv>
#include <optional>

#include "sim/input_error.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_address_characters = 300;

struct HostAndPort {
  std::string_view host;
  std::optional<std::string_view> port;
};

[[noreturn]] void refuse_address(std::string_view text, std::string_view cause) {
  throw InputError(fmt::format("cannot use the address \"{}\": {}", text, cause));
}

HostAndPort split_address(std::string_view text) {
  if (text.find("://") != std::string_view::npos) refuse_address(text, "write HOST:PORT, not a URL");
  if (text.starts_with('[')) {
    if (text.ends_with(']')) return {text.substr(1, text.size() - 2)};
    const std::size_t end = text.find("]:");
    if (end == std::string_view::npos) refuse_address(text, "write an IPv6 address as [ADDRESS]:PORT");
    return {text.substr(1, end - 1), text.substr(end + 2)};
  }
  if (std::ranges::count(text, ':') != 1) return {text};
  const std::size_t colon = text.find(':');
  return {text.substr(0, colon), text.substr(colon + 1)};
}

std::optional<std::uint16_t> parse_port(std::string_view digits) {
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
  if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  return port;
}

Address address_with_port(const asio::ip::address& ip, std::uint16_t port) {
  return ip.is_v4() ? Address::ipv4(ip.to_v4().to_bytes(), port) : Address{ip.to_v6().to_bytes(), port};
}

asio::ip::address look_up_host(std::string_view text, std::string_view host) {
  asio::error_code error;
  asio::ip::address numeric = asio::ip::make_address(std::string(host), error);
  if (!error) return numeric;
  // The resolver would take "192.168.1" for 192.168.0.1.
  const bool looks_like_ipv4 = host.find_first_not_of("0123456789.") == std::string_view::npos;
  if (looks_like_ipv4 || host.find(':') != std::string_view::npos)
    refuse_address(text, "it is not a valid IP address");

  asio::io_context context;
  const auto found =
      asio::ip::udp::resolver(context).resolve(host, "", asio::ip::resolver_base::flags{}, error);
  if (error) refuse_address(text, fmt::format("its name was not found ({})", error.message()));
  for (const auto& entry : found)
    if (entry.endpoint().address().is_v4()) return entry.endpoint().address();
  return found.begin()->endpoint().address();
}

}  // namespace

Address resolve_address(std::string_view text, std::uint16_t default_port) {
  text = trimmed(text);
  if (text.size() > max_address_characters)
    throw InputError(fmt::format("an address has at most {} characters", max_address_characters));
  if (std::ranges::any_of(text, [](unsigned char c) { return c <= ' ' || c > '~'; }))
    throw InputError("an address holds only ASCII letters, digits and punctuation, with no space inside");

  const HostAndPort parts = split_address(text);
  if (parts.host.empty()) refuse_address(text, "it names no host");
  const std::optional<std::uint16_t> port = parts.port ? parse_port(*parts.port) : default_port;
  if (!port) refuse_address(text, "the port must be a number from 0 to 65535");

  return address_with_port(look_up_host(text, parts.host), *port);
}

}  // namespace mastaba
