#include "server/host/server.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "net/protocol/group_messages.hpp"
#include "server/host/group/members.hpp"
#include "server/host/group/upkeep.hpp"
#include "sim/prefetch.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {

Server::Server(const Game& game, const BotSupport& bots, Transport& transport, Log log, Access access)
    : log_(std::move(log)),
      transport_(transport, access.secret),
      admission_(game, std::move(access), transport_.public_key()),
      rooms_(bots, Pseudonyms(admission_.access.secret)),
      connections_(transport_, stats_, log_),
      joins_(admission_, connections_, rooms_, stats_, log_),
      chat_(transport_, connections_, admission_, stats_),
      queries_(game.definition().name, rooms_, admission_.access, joins_.face, joins_.fleet) {}

void Server::use_store(MatchStore& store) {
  rooms_.match_sink = &store;
  rankings_.store = &store;
}

void Server::tick(Time now) {
  constexpr Tick log_summary_interval_ticks = Tick{10} * ticks_per_second;
  transport_.service(now);
  connections_.prefetch_links();
  while (const std::optional<TransportEvent> event = transport_.poll()) handle(*event);
  joins_.finish_screenings();
  rankings_.send_answers();
  if (!connections_.is_shut_down()) tick_rooms();
  ++stats_.ticks;
  if (stats_.ticks % ticks_per_second == 0) connections_.dismiss_overdue();
  if (stats_.ticks % log_summary_interval_ticks == 0) connections_.log_summary();
  transport_.flush();
}

void Server::handle(const TransportEvent& event) {
  if (event.kind == TransportEvent::Kind::Connected) {
    connections_.add(event.peer);
    return;
  }
  PeerConnection* client = connections_.find(event.peer);
  if (client == nullptr) return;
  if (event.kind == TransportEvent::Kind::Closed) {
    if (client->is_admitted()) {
      connections_.log_about(*client, "lost its connection");
      connections_.announce_presence(*client, "has lost the connection");
    }
    connections_.forget(event.peer);
    return;
  }
  const bool is_well_formed = dispatch(*client, event.message);
  if (!is_well_formed) ++stats_.malformed_messages;
}

bool Server::dispatch(PeerConnection& client, Bytes message) {
  if (!client.is_admitted()) return joins_.receive_hello(client, transport_.key_of(client.peer), message);
  switch (type_of(message)) {
    case wire::Type::Say: {
      const auto* say = open_message<wire::Say>(message);
      if (say == nullptr) return false;
      const std::string text = clean_text(say->text()->string_view(), ChatLine::max_text_bytes);
      if (const std::optional<TypedCommand> command = TypedCommand::find_in(text)) {
        orders_.receive(client, *command);
      } else {
        client.attendee.idle_ticks = 0;
        chat_.relay(client, text, say->team());
      }
      return true;
    }
    case wire::Type::Order: {
      const std::optional<Order> order = read_order(message);
      if (order) orders_.receive(client, *order);
      return order.has_value();
    }
    case wire::Type::RosterRequest: {
      const auto* request = open_message<wire::RosterRequest>(message);
      if (request == nullptr) return false;
      client.attendee.wants_roster = request->wanted();
      client.hosted->attendance.has_untold = true;
      return true;
    }
    case wire::Type::RankingRequest: {
      const auto* request = open_message<wire::RankingRequest>(message);
      if (request == nullptr) return false;
      rankings_.receive(client, request->board(), static_cast<Tick>(stats_.ticks));
      return true;
    }
    case wire::Type::Quit:
      if (open_message<wire::Quit>(message) == nullptr) return false;
      connections_.remove_with_seat(client.peer, std::nullopt);
      return true;
    default:  // Inputs, commands and all else that concerns the match are the link's to read.
      return client.link->receive(message);
  }
}

template <class Work>
bool Server::run_or_close(HostedRoom& hosted, Work work) {
  RoomNews news{RoomNews::Kind::Failed};
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    news.cause = error.what();
  } catch (...) {
    news.cause = "an exception of an unknown type";
  }
  news.room = hosted.name();
  news.id = hosted.room.options().file_id();
  news.tick = hosted.room.world().tick();
  ++stats_.failed_rooms;
  log_(LogLevel::Error, fmt::format("room {:?} is closed, since its rules failed at tick {}: {:?}", news.room,
                                    news.tick, news.cause));
  hosted.room.abandon_recording();
  close(hosted, "the room was closed after an error in the game's rules");
  rooms_.on_news(news);
  return false;
}

void Server::tick_rooms() {
  // While all rooms sleep and nobody is connected, only an admin can wake one, and that can wait this long.
  constexpr Tick max_skipped_ticks = ticks_per_second / 4;
  if (all_rooms_sleep_ && connections_.size() == 0 && skipped_ticks_ < max_skipped_ticks) {
    ++skipped_ticks_;
    return;
  }
  all_rooms_sleep_ = true;
  for (auto next = rooms_.begin(); next != rooms_.end();) {
    HostedRoom& hosted = *next;
    ++next;  // before the room can be closed
    if (next != rooms_.end() && !hosted.sleeps()) prefetch(*next);
    tick_room(hosted);
  }
  skipped_ticks_ = 0;
}

void Server::tick_room(HostedRoom& hosted) {
  if (hosted.frozen_ticks_left > 0) {
    --hosted.frozen_ticks_left;
    all_rooms_sleep_ = false;
    return;
  }
  if (hosted.sleeps()) hosted.empty_ticks += skipped_ticks_;
  const bool is_open = run_or_close(hosted, [&] {
    hosted.tick(governor_.snapshot_interval_ticks(), log_);
    if (!hosted.sleeps()) keep_up_group(group_, hosted, writer_);
  });
  if (!is_open) return;
  if (!hosted.sleeps()) all_rooms_sleep_ = false;

  const RoomOptions& options = hosted.room.options();
  if (!options.opened_by_player || hosted.empty_ticks < RoomTable::empty_ticks_to_close_player_room) return;
  const RoomNews news{RoomNews::Kind::Closed, options.name, options.file_id()};
  log_(LogLevel::Info, fmt::format("room {:?} is closed, since nobody uses it", news.room));
  rooms_.remove(hosted);
  rooms_.on_news(news);
}

void Server::close(HostedRoom& hosted, const std::string& notice) {
  for (const PeerId peer : hosted.peers()) connections_.dismiss(peer, {wire::Reason::RoomClosed, notice});
  rooms_.remove(hosted);
}

void Server::note_tick_time(Time busy) {
  const bool interval_has_changed = governor_.note_tick(busy);
  if (!interval_has_changed) return;
  joins_.overloaded = governor_.refuses_newcomers();
  const bool is_normal = governor_.snapshot_interval_ticks() == LoadGovernor::normal_interval_ticks;
  log_(is_normal ? LogLevel::Info : LogLevel::Warning,
       fmt::format("{}: sending {} snapshots a second{}", is_normal ? "no longer overloaded" : "overloaded",
                   ticks_per_second / governor_.snapshot_interval_ticks(),
                   joins_.overloaded ? ", and admitting no new players" : ""));
}

void Server::shut_down(const Refusal& farewell) {
  for (HostedRoom& hosted : rooms_) hosted.room.stop_recording();
  connections_.shut_down(farewell);
  transport_.flush();
}

std::vector<std::byte> Server::answer_query(const Address& from, Bytes query) {
  return queries_.answer(from, query, static_cast<Tick>(stats_.ticks));
}

Room* Server::room(std::string_view name) {
  HostedRoom* hosted = rooms_.find(name);
  return hosted == nullptr ? nullptr : &hosted->room;
}

bool Server::change_room(const RoomOptions& options, bool starts_anew) {
  HostedRoom* hosted = rooms_.find(options.name);
  if (hosted == nullptr) return false;
  hosted->reconfigure(options);
  if (options.spectator_places() == 0) {
    for (const PeerId peer : hosted->peers()) {
      if (!connections_.at(peer).link->player()) connections_.dismiss(peer, no_watching());
    }
  }
  if (starts_anew) {
    run_or_close(*hosted, [&] { play(hosted->room, options.rotation.at(0)); });
  } else if (hosted->room.wants_next_level()) {
    run_or_close(*hosted, [&] { hosted->next_level(log_); });
  }
  return true;
}

void Server::play(Room& room, const Round& round) { hosting(room).play(round, log_); }

void Server::load(Room& room, Checkpoint save, std::shared_ptr<const PreparedStage> prepared) {
  HostedRoom& hosted = hosting(room);
  hosted.begin_epoch([&] { room.load(std::move(save)); }, std::move(prepared));
  hosted.pause_is_due = false;
  remove_banned(hosted);
}

std::vector<std::string> Server::retune(Room& room, const Round& retuned) {
  std::vector<std::string> dropped;
  hosting(room).begin_epoch([&] { dropped = room.retune(retuned.stage); }, retuned.prepared);
  return dropped;
}

void Server::set_paused(Room& room, bool paused) {
  room.submit(room.world().game().command(SetPaused{paused}));
  hosting(room).pause_is_due = paused;
}

void Server::close_room(std::string_view name) {
  if (HostedRoom* hosted = rooms_.find(name)) close(*hosted, "an admin has closed the room");
}

void Server::announce(const Room* room, std::string_view text) {
  for (const HostedRoom& hosted : rooms_) {
    if (room == nullptr || room == &hosted.room) chat_.broadcast(hosted, {"server", std::string(text)});
  }
}

void Server::notify(std::string_view room, PlayerId account, std::string_view text) {
  const HostedRoom* hosted = rooms_.find(room);
  if (hosted == nullptr) return;
  for (const PeerId peer : hosted->peers()) {
    if (connections_.at(peer).person.account == account) connections_.notify(connections_.at(peer), text);
  }
}

void Server::set_moderators(std::set<PlayerId> accounts) {
  admission_.moderators = std::move(accounts);
  for (HostedRoom& hosted : rooms_) ++hosted.attendance.revision;
}

void Server::set_face(const ServerFace& face) {
  joins_.face = {clean_text(face.name, ServerFace::max_name_bytes),
                 clean_text(face.motd, ServerFace::max_motd_bytes)};
}

void Server::kick(Room& room, PlayerId id, std::string_view reason) {
  const Refusal why{wire::Reason::Kicked,
                    fmt::format("an admin has removed you{}{}", reason.empty() ? "" : ": ", reason)};
  remove_people(hosting(room), connections_,
                [&](const Person& one) { return one.id == id ? std::optional(why) : std::nullopt; });
}

void Server::remove_banned(HostedRoom& hosted) {
  remove_people(hosted, connections_, [&](const Person& one) { return admission_.ban_on(one); });
}

void Server::refresh_profiles_of(PlayerId account) {
  for (HostedRoom& hosted : rooms_) hosted.room.refresh_profiles_of(account);
}

Sanctions Server::set_sanctions(Sanctions sanctions) {
  std::swap(admission_.sanctions, sanctions);
  for (HostedRoom& hosted : rooms_) remove_banned(hosted);
  return sanctions;
}

RoomReport Server::report(const Room& room) const {
  return report_of(*rooms_.find(room.options().name), connections_, admission_);
}

std::vector<RoomReport> Server::reports() const {
  std::vector<RoomReport> all;
  for (const HostedRoom& hosted : rooms_) all.push_back(report_of(hosted, connections_, admission_));
  return all;
}

Census Server::census() const {
  Census census{.connections = static_cast<int>(connections_.size())};
  for (const HostedRoom& hosted : rooms_) {
    census.players += static_cast<int>(hosted.players.size());
    census.absent_players += static_cast<int>(hosted.room.seats() - hosted.players.size());
    census.bots += hosted.room.bots();
    census.spectators += hosted.spectators();
    census.places += hosted.room.places();
    ++census.rooms;
  }
  census.places = static_cast<int>(std::min<std::size_t>(census.places, admission_.access.max_clients));
  census.draining = joins_.draining;
  census.snapshot_hz = static_cast<int>(ticks_per_second / governor_.snapshot_interval_ticks());
  const bool has_rooms_to_offer = census.rooms > 0 || rooms_.player_rooms.most > 0 || joins_.find_in_fleet;
  census.admits =
      has_rooms_to_offer && !joins_.overloaded && !joins_.draining && !connections_.is_shut_down();
  return census;
}

}  // namespace mastaba
