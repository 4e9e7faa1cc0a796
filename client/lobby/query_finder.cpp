#include "client/lobby/query_finder.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "net/protocol/message.hpp"
#include "net/secure/keys.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

constexpr Time query_retry_interval = std::chrono::milliseconds{500};
constexpr Time page_interval = std::chrono::milliseconds{40};  // keeps within what a server will answer
constexpr std::size_t max_answers_in_update = 256;

std::string shown_text(std::string_view sent) { return clean_text(sent, RoomListing::max_text_bytes); }

}  // namespace

QueryFinder::QueryFinder(std::string_view game, const Lan& lan, std::unique_ptr<QueryChannel> channel)
    : game_(game), channel_(std::move(channel)) {
  for (const Address& first : lan.search)
    std::ranges::copy(Lan::with_each_port(first), std::back_inserter(search_));
}

QueryFinder::Entry* QueryFinder::entry_of(const Address& server) {
  const auto found = std::ranges::find(entries_, server, [](const Entry& one) { return one.server.address; });
  return found == entries_.end() ? nullptr : &*found;
}

bool QueryFinder::ask(const Address& server, Wanted wanted) {
  const std::optional<Address> address = channel_->way_to(server);
  if (!address) return false;
  Entry* entry = entry_of(*address);
  const bool is_new = entry == nullptr || !entry->asked_for;
  if (is_new && std::cmp_greater_equal(std::ranges::count_if(entries_, &Entry::asked_for), max_asked_servers))
    return false;
  if (entry == nullptr) entry = &entries_.emplace_back(Entry{{*address}});
  entry->asked_for = true;
  entry->wanted = wanted;
  return true;
}

std::vector<const FoundServer*> QueryFinder::servers() const {
  std::vector<const FoundServer*> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(&entry.server);
  return all;
}

const FoundServer* QueryFinder::find(const Address& server) const {
  const std::optional<Address> address = channel_->way_to(server);
  for (const Entry& entry : entries_) {
    if (entry.server.address == address) return &entry.server;
  }
  return nullptr;
}

void QueryFinder::update(Time now) {
  std::erase_if(sent_queries_,
                [&](const auto& asked) { return now - asked.second.sent_at > answer_timeout; });
  for (std::size_t count = 0; count < max_answers_in_update; ++count) {
    const std::optional<QueryChannel::Answer> datagram = channel_->receive();
    if (!datagram) break;
    if (const auto page = RoomPage::decode(datagram->bytes)) take(datagram->from, *page, now);
    if (const auto page = MapPage::decode(datagram->bytes)) take(datagram->from, *page, now);
  }
  if (now >= search_at_) {
    search_at_ = now + refresh_interval;
    for (const Address& address : search_)
      channel_->send(address, RoomQuery{note_query({std::nullopt, now})}.encode());
  }
  for (Entry& entry : entries_) {
    if (!entry.heard_at) entry.heard_at = now;
    const bool silent = now - *entry.heard_at > answer_timeout;
    if (silent) {
      entry.server.state = FoundServer::State::Silent;
      entry.next_map.reset();  // what answers next may be another server
    }
    if (now < entry.ask_at) continue;
    entry.ask_at = now + (silent ? refresh_interval : query_retry_interval);
    send_next_query(entry, now);
  }
  std::erase_if(entries_, [](const Entry& entry) {
    return !entry.asked_for && entry.server.state == FoundServer::State::Silent;
  });
}

// Returns the nonce that the answer must carry.
std::uint32_t QueryFinder::note_query(const SentQuery& query) {
  std::uint32_t nonce = 0;
  std::memcpy(&nonce, random_key().data(), sizeof nonce);
  sent_queries_[nonce] = query;
  return nonce;
}

void QueryFinder::send_next_query(Entry& entry, Time now) {
  // Some paths drop long datagrams, so the two lengths take turns until one is answered.
  if (!entry.answered)
    entry.query_bytes = entry.query_bytes == long_query_bytes ? short_query_bytes : long_query_bytes;
  entry.answered = false;
  const Address& server = entry.server.address;
  const std::uint32_t nonce = note_query({server, now, entry.query_bytes});
  channel_->send(server, entry.next_map ? MapQuery{nonce, *entry.next_map}.encode(entry.query_bytes)
                                        : RoomQuery{nonce, entry.next_room}.encode(entry.query_bytes));
}

void QueryFinder::note_answer(Entry& entry, const SentQuery& query, Time now) {
  entry.heard_at = now;
  entry.answered = true;
  entry.query_bytes = query.bytes;
  entry.server.state = FoundServer::State::Answered;
}

void QueryFinder::take(const Address& from, const MapPage& page, Time now) {
  const auto asked = sent_queries_.find(page.nonce);
  Entry* entry = entry_of(from);
  if (asked == sent_queries_.end() || asked->second.to != from || entry == nullptr) return;
  note_answer(*entry, asked->second, now);
  sent_queries_.erase(asked);
  if (entry->next_map != page.first_map) return;

  std::vector<std::string>& maps = entry->arriving_maps;
  if (page.first_map == 0) maps.clear();
  for (const std::string& name : page.names) {
    if (maps.size() < max_maps && !name.empty() && std::ranges::count(maps, name) == 0) maps.push_back(name);
  }
  const std::size_t next_map = page.first_map + page.names.size();
  const bool whole = page.names.empty() || next_map >= std::min<std::size_t>(page.total_maps, max_maps);
  if (whole || maps.size() > entry->server.maps.size()) entry->server.maps = maps;
  entry->next_map = static_cast<std::uint32_t>(next_map);
  if (whole) entry->next_map.reset();
  entry->ask_at = now + (whole ? refresh_interval : page_interval);
}

void QueryFinder::take(const Address& from, const RoomPage& page, Time now) {
  const auto asked = sent_queries_.find(page.nonce);
  if (asked == sent_queries_.end() || asked->second.to.value_or(from) != from) return;
  const SentQuery query = asked->second;
  Entry* entry = entry_of(from);
  if (query.to) {
    sent_queries_.erase(asked);
    if (entry == nullptr) return;
  } else if (entry != nullptr) {
    entry->server.on_lan = true;
    return;  // it is asked directly from its first answer on
  } else {
    if (entries_.size() - std::ranges::count_if(entries_, &Entry::asked_for) >= max_lan_servers) return;
    entry = &entries_.emplace_back(Entry{{.address = from, .on_lan = true}});
  }
  note_answer(*entry, query, now);
  FoundServer& server = entry->server;
  server.ping = now - query.sent_at;
  server.game = shown_text(page.game);
  if (page.first_room == 0)
    server.face = {clean_text(page.face.name, ServerFace::max_name_bytes),
                   clean_text(page.face.motd, ServerFace::max_motd_bytes)};
  server.compatible = page.game == game_ && page.protocol_version == protocol_version;
  server.asks_password = page.asks_password;
  server.opens_rooms = page.opens_rooms;
  server.total_rooms = page.total_rooms;
  if (!entry->next_map && page.first_room == entry->next_room) add_rooms(*entry, page, now);
}

// The list that is shown gives way to a whole new one, so that it never shrinks while pages are under way.
void QueryFinder::add_rooms(Entry& entry, const RoomPage& page, Time now) {
  std::vector<RoomListing>& rooms = entry.arriving_rooms;
  for (RoomListing room : page.rooms) {
    for (std::string* text : {&room.name, &room.map, &room.mode, &room.phase}) *text = shown_text(*text);
    // A room comes twice if the server's list has shifted between two pages.
    if (rooms.size() < max_rooms && std::ranges::find(rooms, room.name, &RoomListing::name) == rooms.end())
      rooms.push_back(std::move(room));
  }
  entry.next_room += static_cast<std::uint32_t>(page.rooms.size());
  if (page.rooms.empty() || entry.next_room >= std::min<std::size_t>(page.total_rooms, max_rooms)) {
    entry.server.rooms = std::move(rooms);
    rooms.clear();
    entry.next_room = 0;
    const bool asks_for_maps =
        entry.wanted == Wanted::RoomsAndMaps && page.opens_rooms && entry.server.compatible;
    if (asks_for_maps) entry.next_map = 0;
    entry.ask_at = now + (asks_for_maps ? page_interval : refresh_interval);
    return;
  }
  if (rooms.size() > entry.server.rooms.size()) entry.server.rooms = rooms;
  entry.ask_at = now + page_interval;
}

}  // namespace mastaba
