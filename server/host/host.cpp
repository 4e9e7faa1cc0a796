#include "server/host/host.hpp"

#include <fmt/core.h>

#include "platform/clock.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

EnetServer listen_on_first_free(const std::vector<Address>& addresses, const ListenLimits& limits) {
  if (addresses.size() == 1) return listen_enet(addresses[0], limits);
  std::string cause;
  for (const Address& address : addresses) {
    try {
      return listen_enet(address, limits);
    } catch (const InputError& error) {
      cause = error.what();
    }
  }
  throw InputError(fmt::format("none of the {} ports from {} on can be used ({})", addresses.size(),
                               addresses.at(0).port, cause));
}

}  // namespace

Host::Host(const Game& game, const BotSupport& bots, HostOptions options, const Log& log)
    : storage_(game, options.folder, std::move(options.storage), log),
      secret_(read_server_key(storage_.folder(), options.key)) {
  options.access.secret = secret_;
  if (options.remembers_tokens)
    options.access.used_tokens = std::make_shared<TokenLedger>(storage_.folder() / "used-tokens", log);
  if (options.transport != nullptr) {
    server_.emplace(game, bots, *options.transport, log, std::move(options.access));
  } else {
    port_ = listen_on_first_free(options.addresses, options.limits);
    server_.emplace(game, bots, *port_.transport, log, std::move(options.access));
    port_.answer_queries(std::bind_front(&Server::answer_query, &*server_));
  }

  server_->on_room_news([this](const RoomNews& news) {
    if (news.kind == RoomNews::Kind::Failed) a_room_has_failed_ = true;
    // The server limits how many rooms open, and so how many of these wait.
    news_.post_anyway([this, news] { pass_on(news); });
  });
  server_->on_visit([this](const Visit& visit) {
    // Past the limit a visit is only missing from the list of recent players.
    static_cast<void>(news_.post([this, visit] {
      if (listeners_.visit) listeners_.visit(visit);
    }));
  });
}

Host::~Host() { news_.wait(); }

void Host::set_listeners(Listeners listeners) {
  news_.post_anyway([&] { listeners_ = std::move(listeners); });
  news_.wait();
}

void Host::pass_on(RoomNews news) {
  if (news.kind == RoomNews::Kind::Failed) news.bug_report = storage_.report_failure(news.id, news.room);
  if (listeners_.room_news) listeners_.room_news(news);
}

Time Host::tick(Time now, const std::function<void(Server&)>& between_ticks) {
  const Time began = monotonic_now();
  server_->tick(now);
  if (between_ticks) between_ticks(*server_);
  if (a_room_has_failed_) has_failed_ = server_->census().rooms == 0;
  a_room_has_failed_ = false;
  if (farewell_ticks_left_ > 0) --farewell_ticks_left_;
  const Time busy = monotonic_now() - began;
  server_->note_tick_time(busy);
  return busy;
}

void Host::shut_down(const Refusal& farewell) {
  if (server_->connections() > 0 || server_->stats().failed_rooms > 0) farewell_ticks_left_ = farewell_ticks;
  server_->shut_down(farewell);
}

}  // namespace mastaba
