#pragma once

#include "server/host/connection_table.hpp"

namespace mastaba {

// Delivers chat to a room's clients. Chat decides what may be said, and how often.
class ChatRelay {
 public:
  ChatRelay(SecureServer& transport, ConnectionTable& connections, const Admission& admission,
            ServerStats& stats)
      : transport_(transport), connections_(connections), admission_(admission), stats_(stats) {}

  // Passes on what an admitted client has typed, or tells it why not. During a match, spectators are heard
  // only by spectators.
  void relay(PeerConnection& client, std::string_view typed, bool to_team);
  void broadcast(const HostedRoom& hosted, const ChatLine& line);

  std::function<void(const HeardChat&)> on_chat = [](const HeardChat& /*chat*/) {};

 private:
  void refuse(const PeerConnection& client, std::string_view cause);

  SecureServer& transport_;
  ConnectionTable& connections_;
  const Admission& admission_;
  ServerStats& stats_;
  MessageWriter writer_;
};

}  // namespace mastaba
