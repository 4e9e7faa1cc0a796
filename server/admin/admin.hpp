#pragma once

#include "platform/background.hpp"
#include "server/admin/api.hpp"
#include "server/admin/front_desk.hpp"

namespace mastaba {

// The operator's side of a server: its rooms' settings, bans, figures and HTTP. All that may wait runs on a
// thread of its own.
class Admin {
 public:
  static constexpr std::size_t max_waiting_requests = 64;

  // The storage must outlive it. Throws InputError if the bans cannot be read.
  Admin(const Game& game, Storage& storage, std::string token, std::optional<Address> gateway, Log log);
  ~Admin();

  // These three come first, in this order. Each throws InputError.
  std::vector<RoomOptions> prepare_rooms(const RoomPlan& plan, const RoomStart& main_start) {
    return rooms_.start(plan, main_start);
  }
  void take_charge_of(Server& server);
  Address listen(const Address& address);

  // Ticks the server, measures that, and does what admins have asked for.
  void tick(Server& server, Time now, std::int64_t skipped_ticks = 0);
  // If `read` throws, or its plan cannot be followed, that is logged and nothing changes.
  void reload(std::function<RoomPlan()> read);
  // From now on requests get 503. Waits for the one under way.
  void stop();

  const Monitor& monitor() const { return monitor_; }

 private:
  Mailbox mailbox_;
  Monitor monitor_;
  RoomKeeper rooms_;
  SanctionList sanctions_;
  AdminControls controls_;
  FrontDesk desk_;
  BackgroundQueue worker_{max_waiting_requests};
  std::optional<HttpServer> http_;
};

}  // namespace mastaba
