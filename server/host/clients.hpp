#pragma once

#include <unordered_map>

#include "net/secure/secure_transport.hpp"
#include "server/access/sanctions.hpp"
#include "server/host/rooms.hpp"

namespace mastaba {

// A server's connections: who is let in, what each says, and who is sent away.
class Clients {
 public:
  static constexpr Tick hello_timeout_ticks = Tick{20} * ticks_per_second;

  Clients(const Game& game, SecureServer& transport, Access access, Rooms& rooms, ServerStats& stats,
          Log log);

  void handle(const TransportEvent& event);
  void dismiss_overdue();
  void summarise_log();

  // Of one room, or all if it is null.
  void dismiss_all(const HostedRoom* hosted, const Refusal& why);
  void dismiss_spectators(const HostedRoom& hosted, const Refusal& why);
  void announce(const HostedRoom& hosted, std::string_view text);
  // The player and the spectators with that id.
  void kick(HostedRoom& hosted, PlayerId id, std::string_view reason);
  Sanctions set_sanctions(Sanctions sanctions);
  void free_seats_of_banned(HostedRoom& hosted);

  void complete(RoomReport& report, const HostedRoom& hosted) const;
  std::size_t count() const { return connections_.size(); }
  const std::string& password_of(const HostedRoom* hosted) const;

  Admission admission;
  std::function<void(const RoomNews&)> tell = [](const RoomNews& /*news*/) {};
  std::function<void(const Visit&)> tell_of_visit = [](const Visit& /*visit*/) {};
  bool draining = false;
  bool overloaded = false;
  std::optional<Refusal> farewell;  // once the server is shutting down

 private:
  struct Connection {
    Tick connected_at = 0;
    Address address;
    std::string title;             // for the log
    Person person;                 // from its Hello on
    HostedRoom* hosted = nullptr;  // these are set once it is admitted
    ClientLink* link = nullptr;
    Speaker speaker;
  };

  Tick ticks() const { return static_cast<Tick>(stats_.ticks); }
  bool is_gateway(const Address& address) const;
  const Sanction* sanction_on(const Person& person, Sanction::Kind kind) const;
  std::optional<Refusal> ban_on(const Person& person) const;
  // A player's is its seat's, which a loaded save can change.
  static std::string name_of(const Connection& connection);

  bool receive(PeerId peer, Connection& connection, Bytes message);
  bool hear(PeerId peer, Connection& connection, const wire::Say* say);
  bool greet(PeerId peer, Connection& connection, Bytes hello);
  std::variant<HostedRoom*, Refusal> find_place(const Connection& connection, const Applicant& applicant);
  std::optional<Refusal> refusal_of_newcomer(const Connection& connection, const Applicant& applicant) const;
  void admit(PeerId peer, Connection& connection, HostedRoom& hosted, const Applicant& applicant);
  void hide_gateway(Connection& connection);

  void refuse(PeerId peer, const Refusal& refusal);
  void dismiss(PeerId peer, const Refusal& why);
  // It does not keep its place.
  void expel(PeerId peer, const Refusal& why);
  void forget(PeerId peer);
  // Every line that a client can cause goes through here.
  void log_about(const Connection& connection, std::string_view what);

  SecureServer& transport_;
  Rooms& rooms_;
  ServerStats& stats_;
  Log log_;
  Sanctions sanctions_;
  std::unordered_map<PeerId, Connection> connections_;
  std::size_t admitted_ = 0;
  MessageWriter writer_;
  std::vector<TickInput> fresh_inputs_;
  RateLimiter client_lines_{/*per_second=*/5, /*burst=*/200};
  std::uint64_t unlogged_lines_ = 0;
  std::uint64_t logged_bad_packets_ = 0;
  bool warned_of_gateway_ = false;
};

}  // namespace mastaba
