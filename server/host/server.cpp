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
        rooms(bots),
        clients(game, transport, std::move(access), rooms, stats, log) {}

  void tick(Time now) {
    transport.service(now);
    while (const std::optional<TransportEvent> event = transport.poll()) clients.handle(*event);
    if (!clients.shutting_down) tick_rooms();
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
    ++stats.failed_rooms;
    log(LogLevel::Warning, fmt::format("room {:?} is closed, since its rules failed at tick {}: {:?}",
                                       news.room, hosted.room.world().tick(), news.cause));
    hosted.room.abandon_recording();
    close(hosted, "the room was closed after an error in the game's rules");
    clients.tell(news);
    return false;
  }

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
    if (all_asleep_ && clients.count() == 0 && dozed_ticks_ < longest_doze_ticks)
      return static_cast<void>(++dozed_ticks_);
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
    const RoomNews news{RoomNews::Kind::Closed, hosted.name()};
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

void Server::shut_down() {
  impl_->clients.shutting_down = true;
  for (HostedRoom& hosted : impl_->rooms) hosted.room.stop_recording();
  impl_->clients.dismiss_all(nullptr, shutdown_notice());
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
  Room& room = hosted->room;
  const auto same_round = [](const Round& a, const Round& b) {
    return a.stage == b.stage && a.mode == b.mode;
  };
  const bool plays_otherwise = room.options().endless != options.endless ||
                               !std::ranges::equal(room.options().rotation, options.rotation, same_round);
  room.reconfigure(options);
  hosted->feed.prepare_rotation();
  if (starts_anew || (plays_otherwise && room.seats() == 0)) {
    room.rewind_rotation();
    impl_->guard(*hosted, [&] { hosted->next_level(impl_->log); });
  }
  return true;
}

void Server::replace_room(RoomOptions options) {
  HostedRoom* old = impl_->rooms.find(options.name);
  if (old == nullptr) return;
  // So that what is still on its way from the old world is not taken for the new.
  if (options.resumed) options.resumed->room.epoch = old->room.epoch() + 1;
  old->room.stop_recording();
  HostedRoom& fresh = impl_->rooms.add_before(*old, std::move(options));
  fresh.opener = old->opener;
  impl_->clients.move(*old, fresh);
  impl_->rooms.remove(*old);
}

void Server::close_room(std::string_view name) {
  if (HostedRoom* hosted = impl_->rooms.find(name)) impl_->close(*hosted, "an admin has closed the room");
}

void Server::allow_player_rooms(PlayerRooms rooms) { impl_->rooms.player_rooms = std::move(rooms); }
void Server::on_room_news(std::function<void(const RoomNews&)> listener) {
  impl_->clients.tell = std::move(listener);
}

void Server::announce(const Room* room, std::string_view text) {
  for (const HostedRoom& hosted : impl_->rooms) {
    if (room == nullptr || room == &hosted.room) impl_->clients.announce(hosted, text);
  }
}

void Server::kick(Room& room, PlayerId player, std::string_view reason) {
  impl_->clients.kick(*impl_->rooms.find(room.options().name), player, reason);
}

Sanctions Server::set_sanctions(Sanctions sanctions) {
  return impl_->clients.set_sanctions(std::move(sanctions));
}
void Server::set_password(std::string password) {
  impl_->clients.admission.access.password = std::move(password);
}
void Server::drain(bool draining) { impl_->clients.draining = draining; }

RoomReport Server::report(const Room& room) const {
  return impl_->report(*impl_->rooms.find(room.options().name));
}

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
  census.snapshot_hz = static_cast<int>(ticks_per_second / impl_->governor.snapshot_interval_ticks());
  census.admits = !clients.overloaded && !clients.draining && !clients.shutting_down &&
                  (census.rooms > 0 || impl_->rooms.player_rooms.most > 0);
  return census;
}

std::size_t Server::connections() const { return impl_->clients.count(); }
const ServerStats& Server::stats() const { return impl_->stats; }
Traffic Server::traffic() const { return impl_->transport.traffic(); }

}  // namespace mastaba
