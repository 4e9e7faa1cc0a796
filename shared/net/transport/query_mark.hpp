#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "net/transport/transport.hpp"

// A query is a datagram that belongs to no connection. net/protocol/query.hpp says what is in one.
namespace mastaba {

// Like a cookie, it starts with two bytes that ENet never sends.
constexpr std::array<std::uint8_t, 7> query_mark{0xFF, 0xFF, 'M', 'S', 'T', 'Q', 1};

inline bool has_query_mark(std::span<const std::byte> datagram) {
  return datagram.size() >= query_mark.size() &&
         std::ranges::equal(datagram.first(query_mark.size()), std::as_bytes(std::span(query_mark)));
}

// Returns the datagram to send back, or an empty one. The sender's address may be forged.
using AnswerQuery =
    std::function<std::vector<std::byte>(const Address& from, std::span<const std::byte> query)>;

}  // namespace mastaba
