#include "server/host/chat_relay.hpp"

#include <fmt/format.h>

#include "mastaba/tools/teams.hpp"

namespace mastaba {

void ChatRelay::relay(PeerConnection& client, std::string_view typed, bool to_team) {
  client.speaker.name = client.name();
  if (admission_.is_muted(client.person)) {
    refuse(client, "you are muted");
    return;
  }
  std::optional<ChatLine> line =
      client.hosted->chat.hear(client.speaker, typed, static_cast<Tick>(stats_.ticks));
  const int team = teams::of(client.hosted->room.world(), client.link->entity());
  if (!line || (to_team && team == teams::none)) {
    refuse(client, line ? "you are on no team" : "the chat is too fast");
    return;
  }
  if (line->text.empty()) return;
  line->team = to_team;
  on_chat({client.hosted->name(), client.person.account, line->name, line->text, to_team});
  const WorldState& world = client.hosted->room.world();
  const bool is_in_match = !client.hosted->room.group().waits && !world.get<Progress>(world_entity).over;
  const Bytes said = writer_.said(*line, client.attendee.voice);
  for (const auto& link : client.hosted->links) {
    const bool is_kept_from = (to_team && teams::of(world, link->entity()) != team) ||
                              (line->spectator && is_in_match && link->player());
    if (!is_kept_from) transport_.send(link->peer(), Delivery::Reliable, said);
  }
}

void ChatRelay::refuse(const PeerConnection& client, std::string_view cause) {
  ++stats_.dropped_chat_lines;
  transport_.send(client.peer, Delivery::Reliable,
                  writer_.said({"server", fmt::format("that was not sent: {}", cause)}));
}

void ChatRelay::broadcast(const HostedRoom& hosted, const ChatLine& line) {
  const Bytes said = writer_.said(line);
  for (const auto& link : hosted.links) transport_.send(link->peer(), Delivery::Reliable, said);
}

}  // namespace mastaba
