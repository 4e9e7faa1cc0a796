#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/system/lan.hpp"
#include "client/system/server_finder.hpp"

namespace mastaba {

// Carries queries and their answers, which may be lost.
class QueryChannel {
 public:
  struct Answer {
    Address from;
    std::vector<std::byte> bytes;
  };

  virtual ~QueryChannel() = default;

  // Where to send in order to reach that server. Nothing if no server can have the address.
  virtual std::optional<Address> way_to(const Address& server) const = 0;
  virtual void send(const Address& to, std::span<const std::byte> query) = 0;
  virtual std::optional<Answer> receive() = 0;
};

// Finds servers by the queries of net/protocol/query.hpp.
class QueryFinder : public ServerFinder {
 public:
  static constexpr std::size_t max_asked_servers = 64;
  static constexpr std::size_t max_lan_servers = 64;
  static constexpr std::size_t max_rooms = 1024;  // of one server
  static constexpr std::size_t max_maps = 256;    // of one server
  static constexpr Time refresh_interval = std::chrono::seconds{2};
  // After this long without an answer, a server that was asked for is Silent, and one that was only found is
  // forgotten.
  static constexpr Time answer_timeout = std::chrono::seconds{5};

  // Searches at `lan.search`, if it has any.
  QueryFinder(std::string_view game, const Lan& lan, std::unique_ptr<QueryChannel> channel);

  bool ask(const Address& server, Wanted wanted) override;
  void update(Time now) override;
  std::vector<const FoundServer*> servers() const override;
  const FoundServer* find(const Address& server) const override;

 private:
  struct Entry {
    FoundServer server;
    bool asked_for = false;
    std::optional<Time> heard_at;  // or when it was first asked
    Time ask_at = Time::min();
    std::uint32_t next_room = 0;
    std::vector<RoomListing> arriving_rooms;
    Wanted wanted = Wanted::Rooms;
    std::optional<std::uint32_t> next_map;  // while its maps are asked for, which follows its rooms
    std::vector<std::string> arriving_maps;
    std::size_t query_bytes = long_query_bytes;
    bool answered = true;  // whether its last query was
  };
  struct SentQuery {
    std::optional<Address> to;  // none for a search, which anyone may answer
    Time sent_at{};
    std::size_t bytes = long_query_bytes;
  };

  Entry* entry_of(const Address& server);
  std::uint32_t note_query(const SentQuery& query);
  void send_next_query(Entry& entry, Time now);
  static void note_answer(Entry& entry, const SentQuery& query, Time now);
  void take(const Address& from, const MapPage& page, Time now);
  void take(const Address& from, const RoomPage& page, Time now);
  static void add_rooms(Entry& entry, const RoomPage& page, Time now);

  std::string game_;
  std::vector<Address> search_;
  std::unique_ptr<QueryChannel> channel_;
  std::vector<Entry> entries_;
  std::map<std::uint32_t, SentQuery> sent_queries_;  // by nonce
  Time search_at_ = Time::min();
};

}  // namespace mastaba
