#include "server/host/server.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/host/clients.hpp"
#include "server/host/room_directory.hpp"

namespace mastaba {

class Server::Impl {
 public:
  static constexpr Tick log_summary_interval_ticks = Tick{10} * ticks_per_second;

  Impl(const Game& game, const BotSupport& bots, Transport& inner, Log to_log, Access access)
      : log(std::move(to_log)),
        transport(inner, access.secret),
        directory(game.definition().name),
        rooms(bots, RoomIds(access.secret)),
        clients(game, transport, std::move(access), rooms, stats, log) {}

  void tick(Time now) {
    transport.service(now);
    while (const std::optional<TransportEvent> event = transport.poll()) clients.handle(*event);
    if (!clients.farewell) tick_rooms();
    ++stats.ticks;
    if (stats.ticks % ticks_per_second == 0) clients.dismiss_overdue();
    if (stats.ticks % log_summary_interval_ticks == 0) clients.summarise_log();
    transport.flush();
  }

  void close(HostedRoom& hosted, const std::string& notice) {
    clients.dismiss_all(&hosted, {wire::Reason::RoomClosed, notice});
    rooms.remove(hosted);
  }

  // False if the rules threw, and the room is gone.
  template <class Work>
  bool guard(HostedRoom& hosted, Work work) {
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
    ++stats.failed_rooms;
    log(LogLevel::Error, fmt::format("room {:?} is closed, since its rules failed at tick {}: {:?}",
                                     news.room, news.tick, news.cause));
    hosted.room.abandon_recording();
    close(hosted, "the room was closed after an error in the game's rules");
    clients.tell(news);
    return false;
  }

  HostedRoom& hosting(const Room& room) { return *rooms.find(room.options().name); }

  RoomReport report(const HostedRoom& hosted) const {
    RoomReport report = hosted.report();
    clients.complete(report, hosted);
    return report;
  }

  Log log;
  SecureServer transport;
  RoomDirectory directory;
  ServerStats stats;
  LoadGovernor governor;
  Rooms rooms;
  Clients clients;

 private:
  // While all sleep and nobody is connected, only an admin can wake one, and that can wait a quarter of a
  // second.
  void tick_rooms() {
    constexpr Tick longest_doze_ticks = ticks_per_second / 4;
    if (all_asleep_ && clients.count() == 0 && dozed_ticks_ < longest_doze_ticks) {
      ++dozed_ticks_;
      return;
    }
    all_asleep_ = true;
    for (auto next = rooms.begin(); next != rooms.end();) tick_room(*next++);
    dozed_ticks_ = 0;
  }

  void tick_room(HostedRoom& hosted) {
    if (hosted.sleeps()) hosted.empty_ticks += dozed_ticks_;
    if (!guard(hosted, [&] { hosted.tick(governor.snapshot_interval_ticks(), log); })) return;
    all_asleep_ = all_asleep_ && hosted.sleeps();
    if (!hosted.room.options().opened_by_player ||
        hosted.empty_ticks < Rooms::empty_ticks_to_close_player_room)
      return;
    const RoomNews news{RoomNews::Kind::Closed, hosted.name(), hosted.room.options().file_id()};
    log(LogLevel::Info, fmt::format("room {:?} is closed, since nobody uses it", news.room));
    rooms.remove(hosted);
    clients.tell(news);
  }

  bool all_asleep_ = false;
  Tick dozed_ticks_ = 0;
};

Server::Server(const Game& game, const BotSupport& bots, Transport& transport, Log log, Access access)
    : impl_(std::make_unique<Impl>(game, bots, transport, std::move(log), std::move(access))) {}
Server::~Server() = default;

void Server::tick(Time now) { impl_->tick(now); }

void Server::note_tick_time(Time busy) {
  LoadGovernor& governor = impl_->governor;
  if (!governor.note_tick(busy)) return;
  impl_->clients.overloaded = governor.refuses_newcomers();
  const bool is_normal = governor.snapshot_interval_ticks() == LoadGovernor::normal_interval_ticks;
  impl_->log(
      is_normal ? LogLevel::Info : LogLevel::Warning,
      fmt::format("{}: sending {} snapshots a second{}", is_normal ? "no longer overloaded" : "overloaded",
                  ticks_per_second / governor.snapshot_interval_ticks(),
                  governor.refuses_newcomers() ? ", and admitting no new players" : ""));
}

void Server::shut_down(const Refusal& farewell) {
  impl_->clients.farewell = farewell;
  for (HostedRoom& hosted : impl_->rooms) hosted.room.stop_recording();
  impl_->clients.dismiss_all(nullptr, farewell);
  impl_->transport.flush();
}

std::vector<std::byte> Server::answer_query(const Address& from, Bytes query) {
  return impl_->directory.answer(from, query, static_cast<Tick>(impl_->stats.ticks), impl_->clients,
                                 impl_->rooms);
}

Room& Server::add_room(RoomOptions options) { return impl_->rooms.add(std::move(options)).room; }

Room* Server::room(std::string_view name) {
  HostedRoom* hosted = impl_->rooms.find(name);
  return hosted == nullptr ? nullptr : &hosted->room;
}

bool Server::change_room(const RoomOptions& options, bool starts_anew) {
  HostedRoom* hosted = impl_->rooms.find(options.name);
  if (hosted == nullptr) return false;
  const std::string old_id = hosted->room.options().file_id();
  hosted->room.reconfigure(options);
  // A new id has begun a new file.
  if (hosted->sleeps() && hosted->room.options().file_id() != old_id) hosted->room.rest();
  hosted->feed.prepare_rotation();
  if (options.max_spectators == 0) impl_->clients.dismiss_spectators(*hosted, no_watching());
  if (starts_anew) {
    impl_->guard(*hosted, [&] { play(hosted->room, options.rotation.at(0)); });
  } else if (hosted->room.wants_next_level()) {
    impl_->guard(*hosted, [&] { hosted->next_level(impl_->log); });
  }
  return true;
}

void Server::play(Room& room, const Round& round) {
  HostedRoom& hosted = impl_->hosting(room);
  hosted.change_footing([&](Room& changed) { changed.play(round); }, round.prepared);
  hosted.pause_is_due = false;
  impl_->log(LogLevel::Info,
             fmt::format("room {:?} goes on to the map {:?}", hosted.name(), round.stage->level().name));
}

void Server::load(Room& room, Checkpoint save, std::shared_ptr<const PreparedStage> prepared) {
  HostedRoom& hosted = impl_->hosting(room);
  hosted.change_footing([&](Room& changed) { changed.load(std::move(save)); }, std::move(prepared));
  hosted.pause_is_due = false;
  impl_->clients.free_seats_of_banned(hosted);
}

std::vector<std::string> Server::retune(Room& room, const Round& retuned) {
  std::vector<std::string> dropped;
  impl_->hosting(room).change_footing([&](Room& changed) { dropped = changed.retune(retuned.stage); },
                                      retuned.prepared);
  return dropped;
}

void Server::set_paused(Room& room, bool paused) {
  room.submit(room.world().game().command(SetPaused{paused}));
  impl_->hosting(room).pause_is_due = paused;
}

void Server::close_room(std::string_view name) {
  if (HostedRoom* hosted = impl_->rooms.find(name)) impl_->close(*hosted, "an admin has closed the room");
}

void Server::allow_player_rooms(PlayerRooms rooms) { impl_->rooms.player_rooms = std::move(rooms); }
void Server::on_room_news(std::function<void(const RoomNews&)> listener) {
  impl_->clients.tell = std::move(listener);
}

void Server::on_visit(std::function<void(const Visit&)> listener) {
  impl_->clients.tell_of_visit = std::move(listener);
}

void Server::announce(const Room* room, std::string_view text) {
  for (const HostedRoom& hosted : impl_->rooms) {
    if (room == nullptr || room == &hosted.room) impl_->clients.announce(hosted, text);
  }
}

void Server::kick(Room& room, PlayerId id, std::string_view reason) {
  impl_->clients.kick(impl_->hosting(room), id, reason);
}

Sanctions Server::set_sanctions(Sanctions sanctions) {
  return impl_->clients.set_sanctions(std::move(sanctions));
}
void Server::set_password(std::string password) {
  impl_->clients.admission.access.password = std::move(password);
}
void Server::drain(bool draining) { impl_->clients.draining = draining; }

RoomReport Server::report(const Room& room) const { return impl_->report(impl_->hosting(room)); }

std::vector<RoomReport> Server::reports() const {
  std::vector<RoomReport> all;
  for (const HostedRoom& hosted : impl_->rooms) all.push_back(impl_->report(hosted));
  return all;
}

Census Server::census() const {
  const Clients& clients = impl_->clients;
  Census census{.connections = static_cast<int>(clients.count())};
  for (const HostedRoom& hosted : impl_->rooms) {
    census.players += static_cast<int>(hosted.players.size());
    census.absent_players += static_cast<int>(hosted.room.seats() - hosted.players.size());
    census.bots += hosted.room.bots();
    census.spectators += hosted.spectators();
    census.places += hosted.room.options().max_players;
    ++census.rooms;
  }
  census.places =
      static_cast<int>(std::min<std::size_t>(census.places, clients.admission.access.max_clients));
  census.draining = clients.draining;
  census.snapshot_hz = static_cast<int>(ticks_per_second / impl_->governor.snapshot_interval_ticks());
  census.admits = !clients.overloaded && !clients.draining && !clients.farewell &&
                  (census.rooms > 0 || impl_->rooms.player_rooms.most > 0);
  return census;
}

std::size_t Server::connections() const { return impl_->clients.count(); }
const ServerStats& Server::stats() const { return impl_->stats; }
Traffic Server::traffic() const { return impl_->transport.traffic(); }

}  // namespace mastaba
