#include "client/browser/page_host.hpp"

#include <fmt/core.h>

#include "client/lobby/own_room.hpp"
#include "net/transport/memory/memory_link.hpp"
#include "platform/tick_schedule.hpp"
#include "server/host/server.hpp"

namespace mastaba {
namespace {

class PageHost final : public OwnServer {
 public:
  PageHost(const Game& game, const BotSupport& bots, const OwnServerOptions& options) {
    const Log ignore = [](LogLevel /*level*/, std::string_view /*line*/) {};
    const Key secret = random_key();
    server_.emplace(game, bots, link_.server_end(), ignore, Access{.secret = secret});
    server_->on_room_news([this](const RoomNews& news) {
      if (news.kind != RoomNews::Kind::Failed) return;
      status_ = {OwnServerStatus::State::Failed,
                 fmt::format("The game's rules failed at tick {}: {}.", news.tick, news.cause)};
    });
    RoomOptions room = own_room(game, options, Tuning(game), ignore);
    room_name_ = room.name;
    server_->add_room(std::move(room));
    status_ = {.state = OwnServerStatus::State::Running, .key = ExchangeKeys::from_secret(secret).public_key};
  }

  void update(Time now) override {
    if (!schedule_) schedule_.emplace(now, ticks_per_second);
    while (schedule_->deadline() <= now) {
      schedule_->advance(now);
      if (Room* room = server_->room(room_name_)) room->hold(wants_pause_);
      server_->tick(now);
    }
  }

  OwnServerStatus status() const override { return status_; }
  void want_pause(bool wanted) override { wants_pause_ = wanted; }
  std::unique_ptr<Transport> make_transport(std::shared_ptr<const LinkConditions> conditions) override {
    return link_.make_client_end(std::move(conditions));
  }

 private:
  MemoryLink link_{address};
  std::optional<Server> server_;
  std::optional<TickSchedule> schedule_;
  std::string room_name_;
  OwnServerStatus status_;
  bool wants_pause_ = false;
};

}  // namespace

std::unique_ptr<OwnServer> make_page_host(const Game& game, const BotSupport& bots,
                                          const OwnServerOptions& options) {
  return std::make_unique<PageHost>(game, bots, options);
}

}  // namespace mastaba
