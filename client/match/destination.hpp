#pragma once

#include <future>
#include <optional>
#include <string>
#include <string_view>

#include "net/secure/keys.hpp"
#include "net/transport/address.hpp"

namespace mastaba {

// Where the user wants to go.
struct Destination {
  static constexpr std::size_t max_text_bytes = 1024;

  std::string server;      // HOST, HOST:PORT or its page's URL, as it was written
  std::string room;        // if empty, the menus ask, and a server chooses
  std::optional<Key> key;  // without it, the server must have the key that it had the first time
  std::string page = {};   // the URL of its page, from an invitation
};

// Reads whatever was typed or pasted into the join field, without using the network. Throws InputError with
// the cause.
Destination parse_destination(std::string_view text);

// Polls the result of ClientSystem::look_up.
class AddressLookup {
 public:
  explicit AddressLookup(std::future<Address> result) : result_(std::move(result)) {}

  // Nothing while it runs, or if it has failed.
  const std::optional<Address>& address();
  // Why `address` gave nothing. Empty while it runs.
  const std::string& problem() const { return problem_; }

 private:
  std::future<Address> result_;
  std::optional<Address> address_;
  std::string problem_;
};

}  // namespace mastaba
