#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/access/person.hpp"

namespace mastaba {

struct AddressRange {
  Address first;
  int prefix_bits = 128;  // of the IPv6 form

  // "192.0.2.7", "192.0.2.0/24" or "2001:db8::/32". Throws InputError.
  static AddressRange parse(std::string_view text);
  std::string text() const;
  bool contains(const Address& address) const;

  friend auto operator<=>(const AddressRange&, const AddressRange&) = default;
};

// A ban or a mute, of a person, of a range of addresses, or of both.
struct Sanction {
  enum class Kind : std::uint8_t { Ban, Mute };

  std::int64_t id = 0;
  Kind kind = Kind::Ban;
  std::optional<PlayerId> player;   // the seat that was named
  std::optional<PlayerId> account;  // of that seat, once it is known
  std::optional<AddressRange> addresses;
  std::optional<std::int64_t> expires_unix_s;
  std::string name;  // under which the player went, for the operator
  std::string reason;

  bool has_expired(std::int64_t now_unix_s) const { return expires_unix_s && now_unix_s >= *expires_unix_s; }
  bool names(const Person& person) const;
};

// The sanctions in force, indexed so that a tick can look a client up however many there are.
class Sanctions {
 public:
  Sanctions() = default;
  explicit Sanctions(const std::vector<Sanction>& all);

  bool empty() const { return by_player_.empty() && by_range_.empty(); }
  // Null if none of that kind holds against the person now.
  const Sanction* find(Sanction::Kind kind, const Person& person, std::int64_t now_unix_s) const;

 private:
  std::multimap<PlayerId, Sanction> by_player_;  // and by account
  std::multimap<AddressRange, Sanction> by_range_;
  std::set<int> prefixes_;
};

}  // namespace mastaba
