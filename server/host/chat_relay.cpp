#include "server/host/chat_relay.hpp"

#include <fmt/format.h>

namespace mastaba {

void ChatRelay::relay(PeerConnection& client, std::string_view typed) {
  client.speaker.name = client.name();
  const bool muted = admission_.is_muted(client.person);
  std::optional<ChatLine> line;
  if (!muted) line = client.hosted->chat.hear(client.speaker, typed, static_cast<Tick>(stats_.ticks));
  if (!line) {
    ++stats_.dropped_chat_lines;
    const std::string cause = muted ? "you are muted" : "the chat is too fast";
    transport_.send(client.peer, Delivery::Reliable, writer_.said({"server", "that was not sent: " + cause}));
  } else if (!line->text.empty()) {
    connections_.log_about(client, fmt::format("says {:?}", line->text));
    broadcast(*client.hosted, *line);
  }
}

void ChatRelay::broadcast(const HostedRoom& hosted, const ChatLine& line) {
  const Bytes said = writer_.said(line);
  for (const auto& [peer, link] : hosted.links) transport_.send(peer, Delivery::Reliable, said);
}

}  // namespace mastaba
