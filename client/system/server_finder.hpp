#pragma once

#include <string>
#include <vector>

#include "net/protocol/query.hpp"
#include "net/transport/transport.hpp"

namespace mastaba {

// What a server says of itself. Its texts are cleaned as names are, but nothing proves them true.
struct FoundServer {
  enum class State : std::uint8_t { Asking, Answered, Silent };

  Address address;
  State state = State::Asking;
  bool on_lan = false;  // the search found it
  // The rest is from its last answer.
  Time ping{};
  std::string game;
  ServerFace face;
  bool compatible = false;  // it has this program's game and protocol version
  bool asks_password = false;
  bool opens_rooms = false;
  std::vector<RoomListing> rooms;  // a long list grows as its first pages come
  std::size_t total_rooms = 0;     // more than `rooms` has, if the finder has cut the list
  // The maps for private rooms, if they were asked for. Each is here once, exactly as the server spells it.
  std::vector<std::string> maps;

  // Adds up a count, such as &RoomListing::players, over the rooms that are known.
  int total(std::uint16_t RoomListing::*count) const {
    int sum = 0;
    for (const RoomListing& room : rooms) sum += room.*count;
    return sum;
  }
};

// Asks servers for their rooms, again and again for as long as it is updated. It never blocks.
class ServerFinder {
 public:
  enum class Wanted : std::uint8_t { Rooms, RoomsAndMaps };

  virtual ~ServerFinder() = default;

  // Adds a server to ask. Returns false if there are too many, or if no server can have that address.
  virtual bool ask(const Address& server, Wanted wanted) = 0;
  // Call it in every frame while the list is shown. A ping includes the wait for this call.
  virtual void update(Time now) = 0;

  // In the order in which they were added. These pointers are good until the next `ask` or `update`.
  virtual std::vector<const FoundServer*> servers() const = 0;
  // Null unless that server was asked for or found.
  virtual const FoundServer* find(const Address& server) const = 0;
};

}  // namespace mastaba
