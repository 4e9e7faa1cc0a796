#include "net/query.hpp"

#include <algorithm>
#include <array>

#include "mastaba/sim/bounded.hpp"
#include "net/transport/query_mark.hpp"
#include "query_generated.h"
#include "schemas/tables.hpp"

namespace mastaba {
namespace {

enum class QueryKind : std::uint8_t { Query, Page };

constexpr std::size_t query_header_bytes = query_mark.size() + 1;
// Upper bounds on what FlatBuffers adds: lengths, terminators, padding, fields and vtables.
constexpr std::size_t text_overhead_bytes = 8;
constexpr std::size_t room_overhead_bytes = 56;
constexpr std::size_t page_overhead_bytes = 80;

std::vector<std::byte> query_datagram(QueryKind kind, Bytes table) {
  std::vector<std::byte> bytes(query_header_bytes + table.size());
  std::ranges::copy(std::as_bytes(std::span(query_mark)), bytes.begin());
  bytes[query_mark.size()] = static_cast<std::byte>(kind);
  std::ranges::copy(table, bytes.begin() + query_header_bytes);
  return bytes;
}

// A datagram's table, copied to where it is aligned.
class QueryBody {
 public:
  template <class Table>
  const Table* open(QueryKind kind, std::span<const std::byte> datagram) {
    if (datagram.size() <= query_header_bytes || datagram.size() > max_datagram_bytes ||
        !has_query_mark(datagram) || datagram[query_mark.size()] != static_cast<std::byte>(kind)) {
      return nullptr;
    }
    const auto table = datagram.subspan(query_header_bytes);
    std::ranges::copy(table, bytes_.begin());
    return verified_table<Table>(Bytes(bytes_).first(table.size()), /*max_depth=*/2, /*max_tables=*/64);
  }

 private:
  alignas(8) std::array<std::byte, max_datagram_bytes> bytes_{};
};

std::string listed_text(std::string_view text) {
  return std::string(utf8_prefix(text, RoomListing::max_text_bytes));
}

}  // namespace

std::vector<std::byte> RoomQuery::encode() const {
  flatbuffers::FlatBufferBuilder builder;
  const auto query = query_wire::CreateQuery(builder, nonce, first_room);
  std::vector<std::byte> bytes = query_datagram(QueryKind::Query, finish_table(builder, query));
  bytes.resize(max_datagram_bytes);
  return bytes;
}

std::optional<RoomQuery> RoomQuery::decode(std::span<const std::byte> datagram) {
  if (datagram.size() != max_datagram_bytes) return std::nullopt;
  QueryBody body;
  const auto* query = body.open<query_wire::Query>(QueryKind::Query, datagram);
  if (query == nullptr) return std::nullopt;
  return RoomQuery{query->nonce(), query->first_room()};
}

std::vector<std::byte> RoomPage::encode(const std::function<RoomListing(std::size_t)>& room_at) const {
  flatbuffers::FlatBufferBuilder builder;
  const auto add = [&](const std::string& text) { return builder.CreateSharedString(listed_text(text)); };
  const auto game_name = add(game);
  std::vector<flatbuffers::Offset<query_wire::Room>> listed;
  for (std::size_t index = first_room; index < total_rooms; ++index) {
    const RoomListing room = room_at(index);
    std::size_t bytes = query_header_bytes + page_overhead_bytes + builder.GetSize() + room_overhead_bytes +
                        (listed.size() + 1) * sizeof(flatbuffers::uoffset_t);
    for (const std::string* text : {&room.name, &room.map, &room.mode, &room.phase})
      bytes += std::min(text->size(), RoomListing::max_text_bytes) + text_overhead_bytes;
    if (bytes > max_datagram_bytes) break;
    const std::array texts{add(room.name), add(room.map), add(room.mode), add(room.phase)};
    listed.push_back(query_wire::CreateRoom(builder, texts[0], texts[1], texts[2], texts[3], room.players,
                                            room.places, room.bots, room.asks_password));
  }
  const auto page =
      query_wire::CreatePage(builder, nonce, protocol_version, game_name, asks_password, total_rooms,
                             first_room, builder.CreateVector(listed), opens_rooms);
  return query_datagram(QueryKind::Page, finish_table(builder, page));
}

std::optional<RoomPage> RoomPage::decode(std::span<const std::byte> datagram) {
  QueryBody body;
  const auto* sent = body.open<query_wire::Page>(QueryKind::Page, datagram);
  if (sent == nullptr) return std::nullopt;
  const auto text = [](const flatbuffers::String* whole) { return listed_text(whole->string_view()); };
  RoomPage page{sent->nonce(),         sent->protocol_version(), text(sent->game()),
                sent->asks_password(), sent->total_rooms(),      sent->first_room()};
  for (const query_wire::Room* room : *sent->rooms()) {
    page.rooms.push_back({text(room->name()), text(room->map()), text(room->mode()), text(room->phase()),
                          room->players(), room->places(), room->bots(), room->asks_password()});
  }
  page.opens_rooms = sent->opens_rooms();
  return page;
}

}  // namespace mastaba
