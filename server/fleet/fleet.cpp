#include "server/fleet/fleet.hpp"

#include <fmt/core.h>

#include "net/protocol/constants.hpp"
#include "net/transport/enet/resolver.hpp"
#include "server/fleet/arrivals.hpp"
#include "server/fleet/room_finder.hpp"
#include "server/settings/json_input.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

constexpr std::chrono::milliseconds pause_in_move{4};
constexpr std::chrono::milliseconds pause_at_rest{250};
constexpr std::chrono::seconds tidying_interval{15};

// A server on 0.0.0.0 is known by its port alone.
directory::ServerRow heir_at(Connection& connection, const Address& address, const std::string& typed) {
  std::optional<directory::ServerRow> found;
  for (const directory::ServerRow& server : directory::read_servers(connection)) {
    const bool has_port = server.place.is_on_same_host() && server.place.address.port == address.port;
    if (server.is_live && (server.place.address == address || (has_port && !found))) found = server;
  }
  if (!found)
    throw NotFound(fmt::format("no live server of the fleet has the address {}", quoted_text(typed)));
  return *found;
}

}  // namespace

Fleet::Fleet(const Game& game, const FleetOptions& options, Host& host, Mailbox& mailbox, RoomManager& rooms,
             Journals& journals, std::function<bool()> read_moderation, const Log& log)
    : member_{game,
              host.store().database(),
              host.store().matches(),
              mailbox,
              rooms,
              journals,
              log,
              key_text(random_key()).substr(0, 16),
              options.place,
              options.max_clients},
      saves_(game, member_.database),
      read_moderation_(std::move(read_moderation)) {
  heartbeat_.emplace(
      member_, options.database_url,
      Heartbeat::Listeners{[this] { wake(rows_have_changed_); }, [this] { wake(moderation_has_changed_); }});
  member_.matches.fence_of = std::bind_front(&Fences::of, member_.fences);
  host.server().join_fleet(std::bind_front(&Fleet::ask, this));
  thread_ = std::thread([this] { work(); });
}

Fleet::~Fleet() { stop_thread(); }

void Fleet::stop_thread() {
  wake(is_stopping_);
  if (thread_.joinable()) thread_.join();
}

void Fleet::release() {
  stop_thread();
  heartbeat_->release();
}

void Fleet::note_reload() { wake(member_.may_lack_configured_room); }
void Fleet::begin_leaving() { wake(member_.is_leaving); }

void Fleet::wake(std::atomic<bool>& reason) {
  const std::scoped_lock lock(mutex_);
  reason = true;
  is_woken_ = true;
  woken_.notify_one();
}

std::future<std::optional<Refusal>> Fleet::ask(RoomWish wish) {
  Wish asked{std::move(wish)};
  std::future<std::optional<Refusal>> answer = asked.answer.get_future();
  const std::scoped_lock lock(mutex_);
  if (!member_.reaches_database() || wishes_.size() >= max_waiting_wishes) {
    asked.answer.set_value(answer_without_database(asked.wish));
    return answer;
  }
  wishes_.push_back(std::move(asked));
  is_woken_ = true;
  woken_.notify_one();
  return answer;
}

void Fleet::work() {
  while (!is_stopping_) {
    try {
      if (member_.reaches_database()) place_rooms();
    } catch (const ServerStopping&) {
      return;
    } catch (const std::exception& error) {
      rows_have_changed_ = true;
      is_moving_ = false;
      if (monotonic_now() >= next_warning_at_) {
        next_warning_at_ = monotonic_now() + std::chrono::minutes{1};
        member_.log(LogLevel::Warning, fmt::format("rooms cannot be placed for now: {}", error.what()));
      }
    }
    has_opened_rooms_ = true;
    answer_wishes();
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, is_moving_ ? pause_in_move : pause_at_rest,
                    [&] { return is_woken_ || !wishes_.empty(); });
    is_woken_ = false;
  }
}

// A few at a time, so that a crowd at the door does not keep a room frozen.
void Fleet::answer_wishes() {
  for (int count = 0; count < 16; ++count) {
    std::unique_lock lock(mutex_);
    if (wishes_.empty()) return;
    Wish asked = std::move(wishes_.front());
    wishes_.pop_front();
    lock.unlock();
    try {
      asked.answer.set_value(member_.reaches_database() ? find_room_for(member_, asked.wish)
                                                        : answer_without_database(asked.wish));
    } catch (const std::exception&) {
      rows_have_changed_ = true;  // A takeover may have been committed all the same.
      asked.answer.set_value(answer_without_database(asked.wish));
    }
  }
}

void Fleet::place_rooms() {
  const bool rows_have_changed = rows_have_changed_.exchange(false);
  if (rows_have_changed || is_moving_) is_moving_ = moves_.advance();
  if (rows_have_changed) open_given_rooms(member_);
  if (moderation_has_changed_.exchange(false)) {
    const bool is_read = read_moderation_();
    if (!is_read) moderation_has_changed_ = true;
  }
  if (is_moving_) return;
  if (!member_.takes_rooms()) {
    evacuate();
    return;
  }
  if (!has_taken_back_rooms_) take_back_own_rooms(member_);
  has_taken_back_rooms_ = true;
  const bool is_tidying_due = monotonic_now() >= next_tidying_at_;
  if (is_tidying_due) next_tidying_at_ = monotonic_now() + tidying_interval;
  if (member_.may_lack_configured_room.exchange(false) || is_tidying_due) {
    open_configured_rooms(member_);
    heartbeat_->beat_now();
  }
  if (!is_tidying_due) return;
  tidy_idle_rooms(member_);
  if (member_.may_judge_leases()) member_.database.call(directory::remove_leftovers);
}

void Fleet::evacuate() {
  member_.may_lack_configured_room = true;  // for when the drain is ended
  if (monotonic_now() < next_evacuation_at_ || (member_.rooms.rooms().empty() && !member_.is_leaving)) return;
  // The other servers must know that this one takes no rooms, and the directory must have all of them.
  heartbeat_->beat_now();
  is_moving_ = moves_.evacuate();
  next_evacuation_at_ = monotonic_now() + (is_moving_ ? pause_at_rest : 2 * pause_at_rest);
  if (!is_moving_ && member_.is_leaving) has_evacuated_ = true;
}

void Fleet::require_free_name(const std::string& room) {
  const auto row = member_.database.call(
      [&](Connection& connection) { return directory::find_room(connection, name_key(room)); });
  if (row && row->server != member_.id)
    throw Conflict("the fleet has a room named " + quoted_text(room) + " already");
}

void Fleet::move(const std::string& room, const std::string& to) {
  const Address address = resolve_address(to, default_port);
  const std::string key = name_key(room);
  publish();
  const std::string heir = member_.database.call([&](Connection& connection) {
    const directory::ServerRow server = heir_at(connection, address, to);
    const std::optional<directory::RoomRow> row = directory::find_room(connection, key);
    if (!row) throw NotFound("the fleet has no room named " + quoted_text(room));
    if (row->server == server.id) return server.id;
    if (row->holder != directory::RoomRow::Holder::Live)
      throw Conflict("the room's server is silent, so only its players can take it elsewhere");
    if (!server.admits) throw Conflict("that server takes no rooms, since it is draining or overloaded");
    if (row->listing && server.free_connections < row->listing->players)
      throw Conflict("that server has too few free connections");
    if (!directory::ask_to_move(connection, *row, server.id))
      throw Conflict("the room is being moved already");
    return server.id;
  });
  wake(rows_have_changed_);
  const Time deadline = monotonic_now() + 2 * Moves::time_to_prepare;
  while (monotonic_now() < deadline && !is_stopping_) {
    const auto row =
        member_.database.call([&](Connection& connection) { return directory::find_room(connection, key); });
    if (row && row->server == heir) {
      publish();
      return;
    }
    if (!row || row->heir != heir)
      throw Conflict("the room has not moved: " + (row ? row->move_problem : "it has been closed"));
    std::this_thread::sleep_for(5 * pause_in_move);
  }
  throw Conflict("the move has not ended in time");
}

}  // namespace mastaba
