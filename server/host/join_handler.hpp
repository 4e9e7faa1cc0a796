#pragma once

#include "server/host/connection_table.hpp"
#include "server/host/room_table.hpp"

namespace mastaba {

// Answers a client's Hello, with a place in a room or with a refusal.
class JoinHandler {
 public:
  JoinHandler(Admission& admission, ConnectionTable& connections, RoomTable& rooms, ServerStats& stats,
              const Log& log)
      : admission_(admission), connections_(connections), rooms_(rooms), stats_(stats), log_(log) {}

  // Takes the key that the client has proved in its handshake. False if the message is malformed.
  bool receive_hello(PeerConnection& client, const Key& client_key, Bytes message);

  // While either is set, only those who have a seat are admitted.
  bool draining = false;
  bool overloaded = false;

 private:
  std::variant<HostedRoom*, Refusal> find_place(const PeerConnection& client, const Applicant& applicant);
  std::optional<Refusal> refusal_of_newcomer(const Address& from, const Applicant& applicant) const;
  void admit(PeerConnection& client, HostedRoom& hosted, const Applicant& applicant);
  void refuse(const PeerConnection& client, const Refusal& refusal);
  void note_hidden_address(PeerConnection& client);

  Admission& admission_;
  ConnectionTable& connections_;
  RoomTable& rooms_;
  ServerStats& stats_;
  const Log& log_;
  bool warned_of_gateway_ = false;
};

}  // namespace mastaba
