#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "net/transport/transport.hpp"

// Asking a server what it hosts, without a connection.
namespace mastaba {

// A query is padded to one of two lengths, and its answer is no longer. The short one passes any IPv4 path.
constexpr std::size_t long_query_bytes = max_datagram_bytes;
constexpr std::size_t short_query_bytes = 508;

struct RoomListing {
  static constexpr std::size_t max_text_bytes = 64;

  std::string name;
  std::string map;
  std::string mode;
  std::string phase;
  std::uint16_t players = 0;  // places that are taken
  std::uint16_t places = 0;
  std::uint16_t bots = 0;  // the server's own, which take no place
  bool asks_password = false;

  friend bool operator==(const RoomListing&, const RoomListing&) = default;
};

struct RoomQuery {
  std::uint32_t nonce = 0;  // echoed, so that an answer cannot be forged blindly
  std::uint32_t first_room = 0;

  std::vector<std::byte> encode(std::size_t bytes = long_query_bytes) const;
  static std::optional<RoomQuery> decode(std::span<const std::byte> datagram);

  friend bool operator==(const RoomQuery&, const RoomQuery&) = default;
};

// What a server says of itself, in lists and to those who join.
struct ServerFace {
  static constexpr std::size_t max_name_bytes = 64;
  static constexpr std::size_t max_motd_bytes = 300;

  std::string name;
  std::string motd;  // the message of the day
};

// The answer to one query.
struct RoomPage {
  std::uint32_t nonce = 0;
  std::uint32_t protocol_version = 0;
  std::string game;
  bool asks_password = false;
  std::uint32_t total_rooms = 0;
  std::uint32_t first_room = 0;
  std::vector<RoomListing> rooms;  // filled by decode
  bool opens_rooms = false;        // players may open their own
  ServerFace face;                 // only on the first page, and only if the query was long

  // Asks for the rooms by index, from first_room on, until the datagram is full. Long texts are cut.
  std::vector<std::byte> encode(const std::function<RoomListing(std::size_t)>& room_at,
                                std::size_t max_bytes = long_query_bytes) const;
  // Its texts are as the server sent them, and may be any bytes.
  static std::optional<RoomPage> decode(std::span<const std::byte> datagram);
};

// Asks for the maps on which players may open a room.
struct MapQuery {
  std::uint32_t nonce = 0;
  std::uint32_t first_map = 0;

  std::vector<std::byte> encode(std::size_t bytes = long_query_bytes) const;
  static std::optional<MapQuery> decode(std::span<const std::byte> datagram);
};

struct MapPage {
  // As long as a file's name can be, since a client opens a room by the whole name.
  static constexpr std::size_t max_name_bytes = 255;

  std::uint32_t nonce = 0;
  std::uint32_t total_maps = 0;
  std::uint32_t first_map = 0;
  std::vector<std::string> names;  // as the server sent them, and so any bytes

  // The answer that holds as many of all the names as fit, from the query's first one on.
  static std::vector<std::byte> encode(const MapQuery& query, std::span<const std::string_view> all_names,
                                       std::size_t max_bytes);
  static std::optional<MapPage> decode(std::span<const std::byte> datagram);
};

}  // namespace mastaba
