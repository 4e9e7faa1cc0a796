#pragma once

#include "net/protocol/invitation.hpp"
#include "net/protocol/query.hpp"
#include "server/host/connection_table.hpp"
#include "server/host/fleet_link.hpp"
#include "server/host/room_table.hpp"

namespace mastaba {

// Answers a client's Hello, with a place in a room or with a refusal.
class JoinHandler {
 public:
  // A client that has had no answer for five seconds begins again, so it is told before that.
  static constexpr Tick max_screening_ticks = Tick{4} * ticks_per_second;

  JoinHandler(Admission& admission, ConnectionTable& connections, RoomTable& rooms, ServerStats& stats,
              const Log& log)
      : admission_(admission), connections_(connections), rooms_(rooms), stats_(stats), log_(log) {}

  // Takes the key that the client has proved in its handshake. False if the message is malformed.
  bool receive_hello(PeerConnection& client, const Key& client_key, Bytes message);
  // Call in each tick. Goes on with those about whom the game's backend or the fleet has decided.
  void finish_screenings();
  // Tells an admitted client where to turn if this server falls silent.
  void tell_of_fleet(const PeerConnection& client);

  // Nothing unless that address holds as many seats as it may.
  std::optional<Refusal> refusal_of_address(const Address& from) const;

  ServerFace face;
  WebAddresses web_addresses;
  FindRoom find_in_fleet;  // empty outside one
  FleetView fleet;
  // While either is set, only those who have a seat are admitted.
  bool draining = false;
  bool overloaded = false;

 private:
  struct NeedsScreening {
    std::string room;
  };
  using Place = std::variant<HostedRoom*, Refusal, NeedsScreening>;

  // A Hello that waits for an answer from another thread.
  struct Wait {
    PeerId peer{};
    std::string_view awaited;                    // for the refusal, if it takes too long
    std::function<bool(PeerConnection&)> go_on;  // false while there is no answer
    Tick asked_at = 0;
  };

  template <class Answer, class Step>
  void wait_for(PeerConnection& client, std::string_view awaited, std::future<Answer> answer, Step step);
  bool read_hello(PeerConnection& client, const Key& client_key, Bytes message);
  void ask_about_token(PeerConnection& client, const Key& client_key, Bytes hello,
                       const UnknownToken& unknown);
  std::optional<RoomWish> wish_for_fleet(const PeerConnection& client, const Applicant& applicant);
  void ask_fleet(PeerConnection& client, const Applicant& applicant, const RoomWish& wish);
  void answer(PeerConnection& client, const Applicant& applicant, bool is_screened);
  Place find_place(const PeerConnection& client, const Applicant& applicant, bool is_screened);
  std::optional<Refusal> refusal_of_newcomer(const Address& from, const Applicant& applicant) const;
  void admit(PeerConnection& client, HostedRoom& hosted, const Applicant& applicant);
  void greet(PeerConnection& client, const Applicant& applicant, bool returns);
  void refuse(const PeerConnection& client, const Refusal& refusal);
  void note_hidden_address(PeerConnection& client);

  Admission& admission_;
  ConnectionTable& connections_;
  RoomTable& rooms_;
  ServerStats& stats_;
  const Log& log_;
  std::vector<Wait> waits_;
  bool warned_of_gateway_ = false;
};

}  // namespace mastaba
