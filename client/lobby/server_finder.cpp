#include "client/lobby/server_finder.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "net/protocol/message.hpp"
#include "net/secure/keys.hpp"
#include "net/transport/udp_socket.hpp"
#include "server/access/user_text.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr Time query_retry_interval = std::chrono::milliseconds{500};
constexpr Time page_interval = std::chrono::milliseconds{40};  // keeps within what a server will answer
constexpr std::size_t max_answers_in_update = 256;

std::string shown_text(std::string_view sent) { return clean_text(sent, RoomListing::max_text_bytes); }

int sum_over(const std::vector<RoomListing>& rooms, std::uint16_t RoomListing::*count) {
  int sum = 0;
  for (const RoomListing& room : rooms) sum += room.*count;
  return sum;
}

std::optional<Address> reachable(const Address& server) {
  try {
    return server_destination(server);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

int FoundServer::players() const { return sum_over(rooms, &RoomListing::players); }
int FoundServer::places() const { return sum_over(rooms, &RoomListing::places); }

ServerFinder::ServerFinder(std::string_view game, const Lan& lan)
    : game_(game), socket_(std::make_unique<UdpSocket>(Address::ipv4({0, 0, 0, 0}, 0))) {
  for (const Address& first : lan.search)
    std::ranges::copy(Lan::with_each_port(first), std::back_inserter(search_));
  socket_->allow_broadcast();
}

ServerFinder::~ServerFinder() = default;

ServerFinder::Entry* ServerFinder::entry_of(const Address& server) {
  const auto found = std::ranges::find(entries_, server, [](const Entry& one) { return one.server.address; });
  return found == entries_.end() ? nullptr : &*found;
}

bool ServerFinder::ask(const Address& server) {
  const std::optional<Address> address = reachable(server);
  if (!address) return false;
  Entry* entry = entry_of(*address);
  if (entry != nullptr && entry->asked_for) return true;
  if (std::cmp_greater_equal(std::ranges::count_if(entries_, &Entry::asked_for), max_asked_servers))
    return false;
  if (entry == nullptr) entry = &entries_.emplace_back(Entry{{*address}});
  entry->asked_for = true;
  return true;
}

std::vector<const FoundServer*> ServerFinder::servers() const {
  std::vector<const FoundServer*> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) all.push_back(&entry.server);
  return all;
}

const FoundServer* ServerFinder::find(const Address& server) const {
  const std::optional<Address> address = reachable(server);
  for (const Entry& entry : entries_) {
    if (entry.server.address == address) return &entry.server;
  }
  return nullptr;
}

void ServerFinder::update(Time now) {
  std::erase_if(questions_, [&](const auto& asked) { return now - asked.second.sent_at > patience; });
  for (std::size_t count = 0; count < max_answers_in_update; ++count) {
    const std::optional<UdpSocket::Datagram> datagram = socket_->receive();
    if (!datagram) break;
    if (const auto page = RoomPage::decode(datagram->bytes)) take(datagram->from, *page, now);
  }
  if (now >= search_at_) {
    search_at_ = now + refresh_interval;
    for (const Address& address : search_) send(address, 0, {std::nullopt, now});
  }
  for (Entry& entry : entries_) {
    if (!entry.heard_at) entry.heard_at = now;
    const bool silent = now - *entry.heard_at > patience;
    if (silent) entry.server.state = FoundServer::State::Silent;
    if (now < entry.ask_at) continue;
    entry.ask_at = now + (silent ? refresh_interval : query_retry_interval);
    send(entry.server.address, entry.next_room, {entry.server.address, now});
  }
  std::erase_if(entries_, [](const Entry& entry) {
    return !entry.asked_for && entry.server.state == FoundServer::State::Silent;
  });
}

void ServerFinder::send(const Address& to, std::uint32_t first_room, const Question& question) {
  std::uint32_t nonce = 0;
  std::memcpy(&nonce, random_key().data(), sizeof nonce);
  questions_[nonce] = question;
  socket_->send(to, RoomQuery{nonce, first_room}.encode());
}

void ServerFinder::take(const Address& from, const RoomPage& page, Time now) {
  const auto asked = questions_.find(page.nonce);
  if (asked == questions_.end() || asked->second.to.value_or(from) != from) return;
  const Question question = asked->second;
  Entry* entry = entry_of(from);
  if (question.to) {
    questions_.erase(asked);
    if (entry == nullptr) return;
  } else if (entry != nullptr) {
    entry->server.on_lan = true;
    return;  // it is asked directly from its first answer on
  } else {
    if (entries_.size() - std::ranges::count_if(entries_, &Entry::asked_for) >= max_lan_servers) return;
    entry = &entries_.emplace_back(Entry{{.address = from, .on_lan = true}});
  }
  entry->heard_at = now;
  FoundServer& server = entry->server;
  server.state = FoundServer::State::Answered;
  server.ping = now - question.sent_at;
  server.game = shown_text(page.game);
  server.protocol_version = page.protocol_version;
  server.compatible = page.game == game_ && page.protocol_version == protocol_version;
  server.asks_password = page.asks_password;
  server.opens_rooms = page.opens_rooms;
  server.total_rooms = page.total_rooms;
  if (page.first_room == entry->next_room) add_rooms(*entry, page, now);
}

// The list that is shown gives way to a whole new one, so that it never shrinks while pages are under way.
void ServerFinder::add_rooms(Entry& entry, const RoomPage& page, Time now) {
  std::vector<RoomListing>& rooms = entry.arriving;
  for (RoomListing room : page.rooms) {
    for (std::string* text : {&room.name, &room.map, &room.mode, &room.phase}) *text = shown_text(*text);
    // A room comes twice if the server's list has shifted between two pages.
    if (rooms.size() < max_rooms && std::ranges::find(rooms, room.name, &RoomListing::name) == rooms.end())
      rooms.push_back(std::move(room));
  }
  entry.next_room += static_cast<std::uint32_t>(page.rooms.size());
  if (page.rooms.empty() || entry.next_room >= std::min<std::size_t>(page.total_rooms, max_rooms)) {
    entry.server.rooms = std::exchange(rooms, {});
    entry.next_room = 0;
    entry.ask_at = now + refresh_interval;
    return;
  }
  if (rooms.size() > entry.server.rooms.size()) entry.server.rooms = rooms;
  entry.ask_at = now + page_interval;
}

}  // namespace mastaba
