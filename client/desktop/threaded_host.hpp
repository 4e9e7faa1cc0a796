#pragma once

#include <thread>

#include "client/lobby/local_host.hpp"
#include "platform/clock.hpp"

namespace mastaba {

// Runs a LocalHost on a thread of its own, so that the guests do not depend on the window's frame rate.
class ThreadedHost final : public OwnServer {
 public:
  ThreadedHost(const Game& game, const BotSupport& bots, OwnServerOptions options,
               std::filesystem::path folder)
      : host_(game, bots, std::move(options), std::move(folder)), thread_([this] { run(); }) {}
  // Waits until the guests have been told and the recording is finished, which takes a moment.
  ~ThreadedHost() override {
    host_.stop();
    thread_.join();
  }

  void update(Time /*now*/) override {}
  OwnServerStatus status() const override { return host_.status(); }
  void want_pause(bool wanted) override { host_.want_pause(wanted); }
  std::unique_ptr<Transport> make_transport(std::shared_ptr<const LinkConditions> conditions) override {
    return host_.make_transport(std::move(conditions));
  }

 private:
  void run() {
    while (!host_.has_stopped()) {
      std::this_thread::sleep_for(host_.next_tick_at() - monotonic_now());
      host_.update(monotonic_now());
    }
  }

  LocalHost host_;
  std::thread thread_;
};

}  // namespace mastaba
