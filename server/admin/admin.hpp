#pragma once

#include "platform/threads/background.hpp"
#include "server/admin/authenticator.hpp"
#include "server/admin/http/http_server.hpp"
#include "server/admin/routes/routes.hpp"

namespace mastaba {

// The operator's side of a server: its rooms' settings, bans, metrics and HTTP. Whatever may wait runs on
// another thread than the tick's.
class Admin {
 public:
  static constexpr std::size_t max_waiting_reloads = 4;
  static constexpr std::size_t max_waiting_moderator_orders = 64;

  // Opens the rooms. The host must outlive it. Throws InputError if a file or a room cannot be used, and
  // DatabaseError if the database cannot be read.
  Admin(const Game& game, const Configuration& configuration, Host& host, std::optional<Address> gateway,
        const Log& log, const std::optional<FleetOptions>& fleet = {});
  // Waits for the requests under way.
  ~Admin();

  // Starts the HTTP server, and returns the address that it got. Throws InputError.
  Address listen(const Address& address);

  // Ticks the host, measures that, and does what admins have asked for.
  void tick(Time now, std::int64_t skipped_ticks = 0);
  // If `read` throws, or its configuration cannot be followed, that is logged and nothing changes.
  void reload(std::function<Configuration()> read);
  // From now on requests get 503. It waits for nothing.
  void stop(bool ends_drain);

  const Monitor& monitor() const { return monitor_; }
  // Null outside one.
  Fleet* fleet() { return fleet_.get(); }

 private:
  void follow(const Configuration& configuration);
  void enforce_first_moderation();
  std::unique_ptr<Fleet> join_fleet(const Game& game, const FleetOptions& options);
  void note(const Visit& visit);
  void queue(const ModeratorOrder& order);

  Host& host_;
  Log log_;
  const LayeredSettings started_with_;
  Mailbox mailbox_;
  Monitor monitor_;
  Authenticator authenticator_;
  SanctionList sanctions_;
  ModeratorList moderators_;
  ModerationLog moderation_;
  const std::shared_ptr<Journals> journals_;  // null outside a fleet
  RoomManager rooms_;
  const std::unique_ptr<Fleet> fleet_;
  AdminContext context_;
  BackgroundQueue reloads_{max_waiting_reloads};
  BackgroundQueue moderator_orders_{max_waiting_moderator_orders};
  std::optional<HttpServer> http_;
};

}  // namespace mastaba
