#include "server/host/connection_table.hpp"

#include <fmt/format.h>

#include "sim/invariant.hpp"

namespace mastaba {

std::string PeerConnection::name() const {
  if (!link->player()) return speaker.name;
  const Seat* seat = hosted->room.all_seats().find(*link->player());
  invariant(seat != nullptr, "a connected player has a seat");
  return std::string(seat->name.view());
}

void ConnectionTable::add(PeerId peer) {
  const Address address = transport_.address_of(peer);
  all_.find_or_add(peer) = {peer, static_cast<Tick>(stats_.ticks), address, address.text()};
  if (farewell_) dismiss(peer, *farewell_);
}

void ConnectionTable::begin_screening(PeerConnection& client) {
  client.is_screened = true;
  transport_.send(client.peer, Delivery::Reliable,
                  writer_.finish(wire::Type::Screening, wire::CreateScreening(writer_.builder())));
}

void ConnectionTable::admit(PeerConnection& client, HostedRoom& hosted, std::optional<PlayerId> player) {
  invariant(!player || !hosted.players.contains(*player), "a player has one connection to a room");
  transport_.keep(client.peer);
  ++admitted_;
  if (player) hosted.players[*player] = client.peer;
  const LinkServices shared{transport_, writer_, fresh_inputs_, stats_, hosted.room, hosted.feed};
  client.hosted = &hosted;
  const Tick turn = hosted.take_turn();
  client.link =
      hosted.links.emplace_back(std::make_unique<ClientLink>(shared, client.peer, player, turn)).get();
  client.link->welcome();
  client.attendee.tag = hosted.tag_of(client.person.id);
  client.attendee.voice = hosted.tag_of(client.person.account);
  hosted.attendance.has_untold = true;
}

void ConnectionTable::prefetch_links() const {
  all_.prefetch_all();
  all_.each([](const PeerConnection& client) {
    if (client.is_admitted()) prefetch(*client.link);
  });
  all_.each([](const PeerConnection& client) {
    if (client.is_admitted()) client.link->prefetch_received();
  });
}

void ConnectionTable::forget(PeerId peer) {
  const PeerConnection& client = at(peer);
  if (HostedRoom* hosted = client.hosted) {
    on_visit({client.person, client.name(), hosted->name()});
    if (const std::optional<PlayerId>& player = client.link->player()) {
      hosted->room.drop(*player);
      hosted->players.erase(*player);
    }
    hosted->links.erase(std::ranges::find(hosted->links, client.link, &std::unique_ptr<ClientLink>::get));
    if (std::erase(hosted->attendance.queue, peer) > 0) ++hosted->attendance.revision;
    --admitted_;
  }
  all_.erase(peer);
}

void ConnectionTable::dismiss(PeerId peer, const Refusal& why) {
  const bool comes_back = why.reason == wire::Reason::Elsewhere || why.reason == wire::Reason::NowWatching ||
                          why.reason == wire::Reason::NowPlaying;
  if (!farewell_) log_about(at(peer), (comes_back ? "was sent on: " : "was turned away: ") + why.text);
  transport_.send(peer, Delivery::Reliable, writer_.farewell(why.reason, why.text, why.place));
  transport_.close(peer);
  forget(peer);
}

void ConnectionTable::remove_with_seat(PeerId peer, const std::optional<Refusal>& why) {
  Room& room = at(peer).hosted->room;
  const std::optional<PlayerId> player = at(peer).link->player();
  if (why) {
    const bool is_banned = why->reason == wire::Reason::Banned;
    const std::string news =
        fmt::format("{} has been {}.", at(peer).name(), is_banned ? "banned" : "removed");
    const HostedRoom& hosted = *at(peer).hosted;
    dismiss(peer, *why);
    if (is_banned || why->reason == wire::Reason::Kicked) notify_room(hosted, news);
  } else {
    announce_presence(at(peer), "has left");
    log_about(at(peer), "left");
    transport_.close(peer);
    forget(peer);
  }
  if (player) room.leave(*player);
}

void ConnectionTable::dismiss_overdue() {
  all_.each([&](const PeerConnection& client) {
    const Tick age_ticks = static_cast<Tick>(stats_.ticks) - client.connected_at;
    const bool is_overdue = client.is_admitted() ? client.link->overdue() : age_ticks > hello_timeout_ticks;
    if (is_overdue) dismiss(client.peer, {wire::Reason::TooSlow, "joining took too long"});
  });
}

void ConnectionTable::shut_down(const Refusal& farewell) {
  farewell_ = farewell;
  all_.each([&](const PeerConnection& client) { dismiss(client.peer, farewell); });
}

void ConnectionTable::notify(const PeerConnection& client, std::string_view text) {
  transport_.send(client.peer, Delivery::Reliable, writer_.notice(text));
}

void ConnectionTable::tell(const PeerConnection& client, const WebAddresses& web) {
  const auto table = wire::CreateWebAddressesDirect(writer_.builder(), web.port, web.page_url.c_str());
  transport_.send(client.peer, Delivery::Reliable, writer_.finish(wire::Type::WebAddresses, table));
}

void ConnectionTable::tell_of_fleet(const PeerConnection& client, const std::string& room,
                                    std::span<const ServerPlace> others) {
  transport_.send(client.peer, Delivery::Reliable, writer_.fleet_servers(room, others));
}

void ConnectionTable::notify_room(const HostedRoom& hosted, std::string_view text) {
  const Bytes notice = writer_.notice(text);
  for (const auto& link : hosted.links) transport_.send(link->peer(), Delivery::Reliable, notice);
}

void ConnectionTable::announce_presence(const PeerConnection& client, std::string_view what) {
  constexpr std::size_t max_people = 32;
  HostedRoom& hosted = *client.hosted;
  if (hosted.links.size() > max_people ||
      !hosted.attendance.announcements.take(static_cast<Tick>(stats_.ticks)))
    return;
  const Bytes notice = writer_.notice(fmt::format("{} {}.", client.name(), what));
  for (const auto& link : hosted.links) {
    if (link.get() != client.link) transport_.send(link->peer(), Delivery::Reliable, notice);
  }
}

void ConnectionTable::log_about(const PeerConnection& client, std::string_view what) {
  if (log_limiter_.take(static_cast<Tick>(stats_.ticks))) {
    log_(LogLevel::Info, fmt::format("{} {}", client.title, what));
  } else {
    ++unlogged_lines_;
  }
}

void ConnectionTable::log_summary() {
  if (unlogged_lines_ > 0)
    log_(LogLevel::Warning, fmt::format("lines about clients left out of the log: {}", unlogged_lines_));
  unlogged_lines_ = 0;

  const std::uint64_t bad_packets = stats_.malformed_messages + transport_.traffic().dropped_datagrams;
  const std::uint64_t more = bad_packets - logged_bad_packets_;
  if (more > 0)
    log_(LogLevel::Warning, fmt::format("packets dropped as malformed or over a limit: {}", more));
  logged_bad_packets_ = bad_packets;
}

}  // namespace mastaba
