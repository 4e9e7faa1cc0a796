#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "codec/bits.hpp"
#include "mastaba/sim/bounded.hpp"
#include "mastaba/sim/leaderboard.hpp"
#include "net/protocol/chat_line.hpp"
#include "net/protocol/ranking.hpp"
#include "net/protocol/server_place.hpp"
#include "net/secure/version.hpp"
#include "protocol_generated.h"
#include "schemas/tables.hpp"

// A message is a FlatBuffers table and then its type, in one byte. Coming last, that byte leaves the table
// aligned, and it costs 19 bytes less than a union. Inputs and snapshots are most of all traffic, so their
// root is a vector of bytes, which costs 16 less than a table that holds it.

namespace mastaba {

constexpr std::size_t max_farewell_bytes = 512;
// With its own bots, a room holds at most this many.
constexpr int max_players_in_room = 8000;

inline wire::Type type_of(Bytes message) {
  return message.empty() ? wire::Type{} : static_cast<wire::Type>(message.back());
}

// Null unless the message holds a sound table of this kind.
template <class Table>
const Table* open_message(Bytes message, std::uint32_t max_tables = 2) {
  return message.empty()
             ? nullptr
             : verified_table<Table>(message.first(message.size() - 1), /*max_depth=*/2, max_tables);
}

inline BitReader bits_of(const flatbuffers::Vector<std::uint8_t>& vector) {
  return BitReader({vector.data(), vector.size()});
}

// For Inputs and Snapshot. Nothing unless the message holds a sound vector.
inline std::optional<BitReader> open_bits(Bytes message) {
  const auto* vector = message.empty() ? nullptr : verified_vector(message.first(message.size() - 1));
  return vector == nullptr ? std::nullopt : std::optional(bits_of(*vector));
}

// Makes one message after another in the same memory. Each is good until the next is finished.
class MessageWriter {
 public:
  flatbuffers::FlatBufferBuilder& builder() { return builder_; }

  template <class Table>
  Bytes finish(wire::Type type, flatbuffers::Offset<Table> table) {
    return with_type(type, finish_table(builder_, table));
  }
  Bytes finish(wire::Type type, const BitWriter& bits) {
    const Bytes built = finish_table(builder_, builder_.CreateVector(bits.bytes().data(), bits.size_bytes()));
    // The padding after the vector is left out.
    return with_type(type, built.first(2 * sizeof(flatbuffers::uoffset_t) + bits.size_bytes()));
  }

  auto add(const BitWriter& bits) { return builder_.CreateVector(bits.bytes().data(), bits.bytes().size()); }
  // Cuts a longer text between two characters.
  auto add(std::string_view text, std::size_t max_bytes) {
    return builder_.CreateString(std::string(utf8_prefix(text, max_bytes)));
  }
  auto add(const Standing& standing) {
    return wire::CreateStanding(builder_, standing.rank, standing.entity.index, standing.entity.generation,
                                builder_.CreateString(standing.name), standing.points, standing.server_bot,
                                standing.connected, static_cast<std::int8_t>(standing.team), standing.badge);
  }
  Bytes said(const ChatLine& line, std::uint64_t voice = 0) {
    return finish(wire::Type::Said, wire::CreateSaidDirect(builder_, line.name.c_str(), line.text.c_str(),
                                                           line.spectator, line.team, voice));
  }
  Bytes notice(std::string_view text) {
    constexpr std::size_t max_notice_bytes = 512;
    return finish(wire::Type::Notice, wire::CreateNotice(builder_, add(text, max_notice_bytes)));
  }
  Bytes ranking(const Ranking& board) {
    std::vector<flatbuffers::Offset<wire::RankingRow>> rows;
    for (const Ranking::Row& row : board.rows)
      rows.push_back(wire::CreateRankingRow(builder_, row.rank, add(row.name, Ranking::max_text_bytes),
                                            row.value, row.is_own));
    const auto title = add(board.title, Ranking::max_text_bytes);
    const auto map = add(board.map, Ranking::max_text_bytes);
    return finish(wire::Type::Ranking,
                  wire::CreateRanking(builder_, static_cast<std::uint8_t>(board.board),
                                      static_cast<std::uint8_t>(board.board_count), title, map, board.is_time,
                                      board.players, builder_.CreateVector(rows)));
  }
  Bytes farewell(wire::Reason reason, std::string_view text, const std::optional<ServerPlace>& place = {}) {
    const auto added = place ? add(*place) : flatbuffers::Offset<wire::Place>();
    return finish(wire::Type::Farewell,
                  wire::CreateFarewell(builder_, reason, add(text, max_farewell_bytes), added));
  }
  Bytes fleet_servers(const std::string& room, std::span<const ServerPlace> others) {
    std::vector<flatbuffers::Offset<wire::Place>> places;
    for (const ServerPlace& place : others) places.push_back(add(place));
    return finish(wire::Type::FleetServers, wire::CreateFleetServersDirect(builder_, room.c_str(), &places));
  }

 private:
  flatbuffers::Offset<wire::Place> add(const ServerPlace& place) {
    return wire::CreatePlaceDirect(builder_, place.address.ip_text().c_str(), place.address.port,
                                   place.page_url.c_str());
  }

  Bytes with_type(wire::Type type, Bytes built) {
    message_.assign(built.begin(), built.end());
    message_.push_back(static_cast<std::byte>(type));
    builder_.Clear();
    return message_;
  }

  flatbuffers::FlatBufferBuilder builder_;
  std::vector<std::byte> message_;
};

}  // namespace mastaba
