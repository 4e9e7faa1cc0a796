#include "server/host/host.hpp"

#include <fmt/core.h>

#include <tuple>
#include "platform/clock.hpp"
#include "sim/input_error.hpp"
#include "sim/invariant.hpp"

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

Host::Host(const Game& game, const BotSupport& bots, HostOptions options, const Log& log) {
  if (!options.folder.empty()) {
    folder_.emplace(game, options.folder, std::move(options.storage), log);
    options.access.secret = read_server_key(folder_->folder(), options.key);
    store_.emplace(game, folder_->folder(), folder_->reserve(), folder_->archive(), options.store, log,
                   options.access.secret);
    options.access.used_tokens =
        std::make_shared<TokenLedger>(store_->database(), folder_->folder() / "used-tokens", log);
    listeners_thread_.emplace(max_waiting_notes);
  }
  secret_ = options.access.secret;
  Transport& transport = listen(options);
  server_.emplace(game, bots, transport, log, std::move(options.access));
  if (store_) server_->use_store(store_->matches());
  if (port_.transport) port_.answer_queries(std::bind_front(&Server::answer_query, &*server_));

  server_->on_room_news([this](const RoomNews& news) {
    if (news.kind == RoomNews::Kind::Failed) a_room_has_failed_ = true;
    // The server limits how many rooms open, and so how many of these wait.
    on_listeners_thread([this, news] { pass_on(news); });
  });
  server_->on_visit([this](const Visit& visit) { pass_on_unless_busy(&Listeners::visit, visit); });
  server_->on_chat([this](const HeardChat& chat) { pass_on_unless_busy(&Listeners::chat, chat); });
  server_->on_moderator_order(
      [this](const ModeratorOrder& order) { pass_on_unless_busy(&Listeners::moderator_order, order); });
}

template <class Note>
void Host::pass_on_unless_busy(std::function<void(const Note&)> Listeners::*listener, const Note& note) {
  const auto tell = [this, listener, note] {
    if (listeners_.*listener) (listeners_.*listener)(note);
  };
  if (listeners_thread_) {
    // A note that finds the queue full is only missing from the moderators' records.
    std::ignore = listeners_thread_->post(tell);
  } else {
    tell();
  }
}

Host::~Host() { wait_for_listeners(); }

Transport& Host::listen(const HostOptions& options) {
  invariant(options.transport != nullptr || !options.addresses.empty(), "a host has something to listen on");
  if (options.addresses.empty()) return *options.transport;
  port_ = listen_on_first_free(options.addresses, options.limits);
  if (options.transport == nullptr) return *port_.transport;
  return transports_.emplace(std::vector{options.transport, port_.transport.get()});
}

void Host::on_listeners_thread(std::function<void()> job) {
  if (listeners_thread_) {
    listeners_thread_->post_anyway(std::move(job));
  } else {
    job();
  }
}

void Host::set_listeners(Listeners listeners) {
  on_listeners_thread([&] { listeners_ = std::move(listeners); });
  wait_for_listeners();
}

void Host::wait_for_listeners() {
  if (listeners_thread_) listeners_thread_->wait();
}

void Host::pass_on(RoomNews news) {
  if (folder_ && news.kind == RoomNews::Kind::Failed)
    news.bug_report = folder_->report_failure(news.id, news.room);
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
