#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/lobby/lan.hpp"
#include "net/protocol/query.hpp"
#include "net/transport/transport.hpp"

namespace mastaba {

class UdpSocket;

// What a server says of itself. Its texts are cleaned as names are, but nothing proves them true.
struct FoundServer {
  enum class State : std::uint8_t { Asking, Answered, Silent };

  Address address;
  State state = State::Asking;  // all below is from its last answer
  bool on_lan = false;          // the search found it
  Time ping{};
  std::string game;
  std::uint32_t protocol_version = 0;
  bool compatible = false;  // it has this program's game and protocol version
  bool asks_password = false;
  bool opens_rooms = false;
  std::vector<RoomListing> rooms;  // a long list grows as its first pages come
  std::size_t total_rooms = 0;     // more than `rooms` has, past ServerFinder::max_rooms
  // For private rooms, if they were asked for. Each is once here, exactly as the server spells it.
  std::vector<std::string> maps;

  // In the rooms that are known.
  int players() const;
  int places() const;
};

// Asks servers for their rooms, again and again for as long as it is updated. It never blocks.
class ServerFinder {
 public:
  static constexpr std::size_t max_asked_servers = 64;
  static constexpr std::size_t max_lan_servers = 64;
  static constexpr std::size_t max_rooms = 1024;  // of one server
  static constexpr std::size_t max_maps = 256;    // the same
  static constexpr Time refresh_interval = std::chrono::seconds{2};
  // A server that was asked for is then Silent, and one that was only found is forgotten.
  static constexpr Time patience = std::chrono::seconds{5};

  // Searches at `lan.search`, if it has any. Throws InputError if no socket is to be had.
  ServerFinder(std::string_view game, const Lan& lan);
  ~ServerFinder();

  enum class Wanted : std::uint8_t { Rooms, RoomsAndMaps };

  // Adds a server to ask. False past the limit, and for an address that no server can have.
  bool ask(const Address& server, Wanted wanted = Wanted::Rooms);
  // Call in every frame while the list is shown. A ping includes the wait for this call.
  void update(Time now);

  // Both are good until the next change. In the order in which they were added.
  std::vector<const FoundServer*> servers() const;
  // Null unless it was asked for or found.
  const FoundServer* find(const Address& server) const;

 private:
  struct Entry {
    FoundServer server;
    bool asked_for = false;
    std::optional<Time> heard_at;  // or first asked
    Time ask_at = Time::min();
    std::uint32_t next_room = 0;
    std::vector<RoomListing> arriving;
    Wanted wanted = Wanted::Rooms;
    std::optional<std::uint32_t> next_map;  // while its maps are asked for, which follows its rooms
    std::vector<std::string> arriving_maps;
    std::size_t query_bytes = long_query_bytes;
    bool answered = true;  // its last query
  };
  struct Question {
    std::optional<Address> to;  // none for a search, which anyone may answer
    Time sent_at{};
    std::size_t bytes = long_query_bytes;
  };

  Entry* entry_of(const Address& server);
  std::uint32_t nonce_for(const Question& question);
  void send_next_query(Entry& entry, Time now);
  static void note_answer(Entry& entry, const Question& question, Time now);
  void take(const Address& from, const MapPage& page, Time now);
  void take(const Address& from, const RoomPage& page, Time now);
  static void add_rooms(Entry& entry, const RoomPage& page, Time now);

  std::string game_;
  std::vector<Address> search_;
  std::unique_ptr<UdpSocket> socket_;
  std::vector<Entry> entries_;
  std::map<std::uint32_t, Question> questions_;  // by nonce
  Time search_at_ = Time::min();
};

// A name that a server has sent, cleaned for the screen.
std::string shown_map_name(std::string_view sent);

}  // namespace mastaba
