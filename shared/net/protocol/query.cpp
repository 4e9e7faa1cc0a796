#include "net/protocol/query.hpp"

#include <algorithm>
#include <array>

#include "mastaba/sim/bounded.hpp"
#include "net/transport/query_mark.hpp"
#include "query_generated.h"
#include "schemas/tables.hpp"

namespace mastaba {
namespace {

enum class QueryKind : std::uint8_t { Query, Page, MapQuery, MapPage };

constexpr std::size_t query_header_bytes = query_mark.size() + 1;
// Upper bounds on what FlatBuffers adds: lengths, terminators, padding, fields and vtables.
constexpr std::size_t text_overhead_bytes = 8;
constexpr std::size_t room_overhead_bytes = 56;
constexpr std::size_t page_overhead_bytes = 80;
constexpr std::size_t face_overhead_bytes = 16;

// Pads it with zeros to `min_bytes`.
std::vector<std::byte> query_datagram(QueryKind kind, Bytes table, std::size_t min_bytes = 0) {
  std::vector<std::byte> bytes(std::max(query_header_bytes + table.size(), min_bytes));
  std::ranges::copy(std::as_bytes(std::span(query_mark)), bytes.begin());
  bytes[query_mark.size()] = static_cast<std::byte>(kind);
  std::ranges::copy(table, bytes.begin() + query_header_bytes);
  return bytes;
}

// A datagram's table has to be copied to where it is aligned.
struct alignas(8) QueryBody : std::array<std::byte, max_datagram_bytes> {};

template <class Table>
const Table* open_query(QueryKind kind, Bytes datagram, QueryBody& body) {
  if (datagram.size() <= query_header_bytes || datagram.size() > max_datagram_bytes) return nullptr;
  if (!has_query_mark(datagram) || datagram[query_mark.size()] != static_cast<std::byte>(kind))
    return nullptr;
  const bool is_question = kind == QueryKind::Query || kind == QueryKind::MapQuery;
  if (is_question && datagram.size() != long_query_bytes && datagram.size() != short_query_bytes)
    return nullptr;
  const Bytes table = datagram.subspan(query_header_bytes);
  std::ranges::copy(table, body.begin());
  return verified_table<Table>({body.data(), table.size()}, /*max_depth=*/2, /*max_tables=*/64);
}

std::string listed_text(std::string_view text) {
  return std::string(utf8_prefix(text, RoomListing::max_text_bytes));
}

}  // namespace

std::vector<std::byte> RoomQuery::encode(std::size_t bytes) const {
  flatbuffers::FlatBufferBuilder builder;
  const auto query = query_wire::CreateQuery(builder, nonce, first_room);
  return query_datagram(QueryKind::Query, finish_table(builder, query), bytes);
}

std::optional<RoomQuery> RoomQuery::decode(std::span<const std::byte> datagram) {
  QueryBody body;
  const auto* query = open_query<query_wire::Query>(QueryKind::Query, datagram, body);
  if (query == nullptr) return std::nullopt;
  return RoomQuery{query->nonce(), query->first_room()};
}

std::vector<std::byte> RoomPage::encode(const std::function<RoomListing(std::size_t)>& room_at,
                                        std::size_t max_bytes) const {
  flatbuffers::FlatBufferBuilder builder;
  const auto add = [&](const std::string& text) { return builder.CreateSharedString(listed_text(text)); };
  const auto game_name = add(game);
  const auto add_face = [&](std::string_view text,
                            std::size_t most_bytes) -> flatbuffers::Offset<flatbuffers::String> {
    if (text.empty() || first_room > 0 || max_bytes < long_query_bytes) return {};
    return builder.CreateString(std::string(utf8_prefix(text, most_bytes)));
  };
  const auto server_name = add_face(face.name, ServerFace::max_name_bytes);
  const auto motd = add_face(face.motd, ServerFace::max_motd_bytes);
  std::vector<flatbuffers::Offset<query_wire::Room>> listed;
  for (std::size_t index = first_room; index < total_rooms; ++index) {
    const RoomListing room = room_at(index);
    std::size_t bytes = query_header_bytes + page_overhead_bytes + builder.GetSize() + room_overhead_bytes +
                        (listed.size() + 1) * sizeof(flatbuffers::uoffset_t);
    for (const std::string* text : {&room.name, &room.map, &room.mode, &room.phase})
      bytes += std::min(text->size(), RoomListing::max_text_bytes) + text_overhead_bytes;
    if (!server_name.IsNull() || !motd.IsNull()) bytes += face_overhead_bytes;
    if (bytes > max_bytes) break;
    const std::array texts{add(room.name), add(room.map), add(room.mode), add(room.phase)};
    listed.push_back(query_wire::CreateRoom(builder, texts[0], texts[1], texts[2], texts[3], room.players,
                                            room.places, room.bots, room.asks_password));
  }
  const auto page =
      query_wire::CreatePage(builder, nonce, protocol_version, game_name, asks_password, total_rooms,
                             first_room, builder.CreateVector(listed), opens_rooms, server_name, motd);
  return query_datagram(QueryKind::Page, finish_table(builder, page));
}

std::optional<RoomPage> RoomPage::decode(std::span<const std::byte> datagram) {
  QueryBody body;
  const auto* sent = open_query<query_wire::Page>(QueryKind::Page, datagram, body);
  if (sent == nullptr) return std::nullopt;
  const auto text = [](const flatbuffers::String* whole) { return listed_text(whole->string_view()); };
  RoomPage page{sent->nonce(),         sent->protocol_version(), text(sent->game()),
                sent->asks_password(), sent->total_rooms(),      sent->first_room()};
  for (const query_wire::Room* room : *sent->rooms()) {
    page.rooms.push_back({text(room->name()), text(room->map()), text(room->mode()), text(room->phase()),
                          room->players(), room->places(), room->bots(), room->asks_password()});
  }
  page.opens_rooms = sent->opens_rooms();
  page.face = {flatbuffers::GetString(sent->server_name()), flatbuffers::GetString(sent->motd())};
  return page;
}

std::vector<std::byte> MapQuery::encode(std::size_t bytes) const {
  flatbuffers::FlatBufferBuilder builder;
  const auto query = query_wire::CreateMapQuery(builder, nonce, first_map);
  return query_datagram(QueryKind::MapQuery, finish_table(builder, query), bytes);
}

std::optional<MapQuery> MapQuery::decode(std::span<const std::byte> datagram) {
  QueryBody body;
  const auto* query = open_query<query_wire::MapQuery>(QueryKind::MapQuery, datagram, body);
  if (query == nullptr) return std::nullopt;
  return MapQuery{query->nonce(), query->first_map()};
}

std::vector<std::byte> MapPage::encode(const MapQuery& query, std::span<const std::string_view> all_names,
                                       std::size_t max_bytes) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<flatbuffers::String>> listed;
  std::size_t bytes = query_header_bytes + page_overhead_bytes;
  for (std::size_t index = query.first_map; index < all_names.size(); ++index) {
    const std::string_view name = utf8_prefix(all_names[index], max_name_bytes);
    bytes += name.size() + text_overhead_bytes + sizeof(flatbuffers::uoffset_t);
    if (bytes > max_bytes) break;
    listed.push_back(builder.CreateString(name.data(), name.size()));
  }
  const auto page =
      query_wire::CreateMapPage(builder, query.nonce, static_cast<std::uint32_t>(all_names.size()),
                                query.first_map, builder.CreateVector(listed));
  return query_datagram(QueryKind::MapPage, finish_table(builder, page));
}

std::optional<MapPage> MapPage::decode(std::span<const std::byte> datagram) {
  QueryBody body;
  const auto* sent = open_query<query_wire::MapPage>(QueryKind::MapPage, datagram, body);
  if (sent == nullptr) return std::nullopt;
  MapPage page{sent->nonce(), sent->total_maps(), sent->first_map()};
  for (const flatbuffers::String* name : *sent->names())
    page.names.emplace_back(utf8_prefix(name->string_view(), max_name_bytes));
  return page;
}

}  // namespace mastaba
