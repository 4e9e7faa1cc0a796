#pragma once

#include "net/protocol/invitation.hpp"
#include "net/secure/secure_transport.hpp"
#include "server/host/hosted_room.hpp"

namespace mastaba {

// One client, from its handshake until it is gone.
struct PeerConnection {
  PeerId peer{};
  Tick connected_at = 0;
  Address address;
  std::string title;             // what the log calls it
  Person person;                 // known once its Hello is read
  bool is_screened = false;      // its Hello waits for the game's backend or the fleet
  HostedRoom* hosted = nullptr;  // this and the rest are set when it is admitted
  ClientLink* link = nullptr;
  Speaker speaker;
  Attendee attendee;
  RateLimiter rankings{/*per_second=*/2, /*burst=*/10};

  bool is_admitted() const { return link != nullptr; }
  // A player's name is that of its seat, which a loaded save can change.
  std::string name() const;
};

// A server's connections. It ties each to its room, and it is the only place where one ends.
class ConnectionTable {
 public:
  static constexpr Tick hello_timeout_ticks = Tick{20} * ticks_per_second;

  ConnectionTable(SecureServer& transport, ServerStats& stats, const Log& log)
      : transport_(transport), stats_(stats), log_(log) {}

  void add(PeerId peer);
  // Tells the client that its Hello waits for the game's backend or the fleet.
  void begin_screening(PeerConnection& client);
  // Links a connection to the room, and welcomes it. A player must have its seat already.
  void admit(PeerConnection& client, HostedRoom& hosted, std::optional<PlayerId> player);

  // Null if that connection has ended.
  PeerConnection* find(PeerId peer) { return all_.find(peer); }
  const PeerConnection& at(PeerId peer) const { return all_.at(peer); }
  PeerConnection& of(const ClientLink& link) { return *all_.find(link.peer()); }
  std::string_view carrier_of(PeerId peer) const { return transport_.carrier_of(peer); }
  std::size_t size() const { return all_.size(); }
  std::size_t admitted() const { return admitted_; }
  // A hint that most clients' messages are about to be read.
  void prefetch_links() const;

  // Ends a connection that the transport has lost. A player's seat is kept for a while.
  void forget(PeerId peer);
  // Tells the client why, and closes its connection. A player's seat is kept for a while.
  void dismiss(PeerId peer, const Refusal& why);
  // Closes the connection of an admitted client, and frees its seat. One that has quit needs no `why`.
  void remove_with_seat(PeerId peer, const std::optional<Refusal>& why);
  // Dismisses those who take too long to say Hello, or to load the level.
  void dismiss_overdue();
  // Dismisses everyone, and whoever connects later.
  void shut_down(const Refusal& farewell);
  bool is_shut_down() const { return farewell_.has_value(); }

  void notify(const PeerConnection& client, std::string_view text);
  void tell_of_fleet(const PeerConnection& client, const std::string& room,
                     std::span<const ServerPlace> others);
  void tell(const PeerConnection& client, const WebAddresses& web);
  void notify_room(const HostedRoom& hosted, std::string_view text);
  // Tells the others that the client has come or gone, unless a crowd would drown the chat in that.
  void announce_presence(const PeerConnection& client, std::string_view what);

  // Every line that a client can cause goes through here, so that clients cannot flood the log.
  void log_about(const PeerConnection& client, std::string_view what);
  // Logs how many lines and packets have been dropped since the last call.
  void log_summary();

  std::function<void(const Visit&)> on_visit = [](const Visit& /*visit*/) {};

 private:
  SecureServer& transport_;
  ServerStats& stats_;
  const Log& log_;
  PeerTable<PeerConnection> all_;
  std::size_t admitted_ = 0;
  std::optional<Refusal> farewell_;
  MessageWriter writer_;
  std::vector<TickInput> fresh_inputs_;
  RateLimiter log_limiter_{/*per_second=*/5, /*burst=*/200};
  std::uint64_t unlogged_lines_ = 0;
  std::uint64_t logged_bad_packets_ = 0;
};

}  // namespace mastaba
