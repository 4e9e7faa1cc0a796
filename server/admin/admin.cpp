#include "server/admin/admin.hpp"

#include <fmt/core.h>

#include "platform/clock.hpp"

namespace mastaba {

Admin::Admin(const Game& game, Storage& storage, std::string token, std::optional<Address> gateway, Log log)
    : rooms_(game, storage, mailbox_, log),
      sanctions_(storage.folder() / "bans.json"),
      controls_{mailbox_, rooms_, sanctions_, storage, unix_time_s, log, gateway},
      desk_(monitor_, storage, std::move(token), std::move(log)) {}

Admin::~Admin() { stop(); }

void Admin::take_charge_of(Server& server) {
  server.set_sanctions(Sanctions(sanctions_.all()));
  server.allow_player_rooms(rooms_.player_rooms());
  rooms_.finish_start();
  // The server limits how many rooms open, and so how many of these wait.
  server.on_room_news(
      [this](const RoomNews& news) { worker_.post_anyway([this, news] { rooms_.note(news); }); });
}

Address Admin::listen(const Address& address) {
  const HttpServer::Handlers handlers{
      [this](const HttpRequest& request) { return desk_.answer(request, monotonic_now()); },
      [this](const HttpRequest& request) {
        // The routes share state without locks, so they take turns on the worker.
        const auto answer = std::make_shared<std::packaged_task<HttpResponse()>>(
            [&] { return answer_admin(controls_, request); });
        std::future<HttpResponse> response = answer->get_future();
        worker_.post_anyway([answer] { (*answer)(); });
        return response.get();
      }};
  return http_.emplace(address, handlers).address();
}

void Admin::tick(Server& server, Time now, std::int64_t skipped_ticks) {
  const Time began = monotonic_now();
  server.tick(now);
  mailbox_.run_jobs(server);
  const Time ended = monotonic_now();
  server.note_tick_time(ended - began);
  monitor_.note_tick(server, began, ended, skipped_ticks);
}

void Admin::reload(std::function<RoomPlan()> read) {
  const bool queued = worker_.post([this, read_plan = std::move(read)] {
    try {
      rooms_.follow(read_plan());
      controls_.log(LogLevel::Info, "the settings are reloaded");
    } catch (const std::exception& error) {
      controls_.log(LogLevel::Warning, fmt::format("the old settings stay in force: {}", error.what()));
    }
  });
  if (!queued) controls_.log(LogLevel::Warning, "too busy to reload the settings: try again");
}

void Admin::stop() {
  mailbox_.close();
  if (http_) http_->stop();
  worker_.wait();
}

}  // namespace mastaba
