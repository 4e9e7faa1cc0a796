#include "server/access/sanctions.hpp"

#include <fmt/core.h>

#include <charconv>

#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr int ipv4_prefix_bits = 96;

Address masked(Address address, int prefix_bits) {
  for (int bit = prefix_bits; bit < 128; ++bit)
    address.ip.at(bit / 8) &= static_cast<std::uint8_t>(~(0x80 >> bit % 8));
  address.port = 0;
  return address;
}

}  // namespace

AddressRange AddressRange::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::optional<Address> address = parse_ip(text.substr(0, slash));
  const int skipped_bits = text.find(':') == std::string_view::npos ? ipv4_prefix_bits : 0;
  int bits = 128 - skipped_bits;
  bool has_bits = true;
  if (slash != std::string_view::npos) {
    const char* end = text.data() + text.size();
    const std::from_chars_result parsed = std::from_chars(text.data() + slash + 1, end, bits);
    has_bits = parsed == std::from_chars_result{end, {}};
  }
  if (!address || !has_bits || bits < 0 || bits > 128 - skipped_bits) {
    throw InputError(fmt::format("{:?} is not an address or a range, such as 192.0.2.7 or 192.0.2.0/24",
                                 utf8_prefix(text, 64)));
  }
  // A player on IPv6 is known by the first 64 bits, so a longer prefix would match nobody.
  if (!address->is_ipv4() && !address->is_loopback()) bits = std::min(bits, 64);
  return {masked(*address, skipped_bits + bits), skipped_bits + bits};
}

std::string AddressRange::text() const {
  if (prefix_bits == 128) return first.ip_text();
  return fmt::format("{}/{}", first.ip_text(), prefix_bits - (first.is_ipv4() ? ipv4_prefix_bits : 0));
}

bool AddressRange::contains(const Address& address) const { return masked(address, prefix_bits) == first; }

bool Sanction::names(const Person& person) const {
  // An admin who typed an id that the server had never seen may have meant an account.
  return player == person.id || player == person.account || account == person.account;
}

Sanctions::Sanctions(const std::vector<Sanction>& all) {
  for (const Sanction& sanction : all) {
    if (sanction.player) by_player_.emplace(*sanction.player, sanction);
    if (sanction.account && sanction.account != sanction.player)
      by_player_.emplace(*sanction.account, sanction);
    if (!sanction.addresses) continue;
    by_range_.emplace(*sanction.addresses, sanction);
    prefixes_.insert(sanction.addresses->prefix_bits);
  }
}

const Sanction* Sanctions::find(Sanction::Kind kind, const Person& person, std::int64_t now_unix_s) const {
  const auto in_force = [&](auto entries) -> const Sanction* {
    for (auto [entry, end] = entries; entry != end; ++entry) {
      if (entry->second.kind == kind && !entry->second.has_expired(now_unix_s)) return &entry->second;
    }
    return nullptr;
  };
  for (const PlayerId id : {person.id, person.account}) {
    if (const Sanction* found = in_force(by_player_.equal_range(id))) return found;
  }
  if (!person.address) return nullptr;
  for (const int bits : prefixes_) {
    const AddressRange range{masked(*person.address, bits), bits};
    if (const Sanction* found = in_force(by_range_.equal_range(range))) return found;
  }
  return nullptr;
}

}  // namespace mastaba
