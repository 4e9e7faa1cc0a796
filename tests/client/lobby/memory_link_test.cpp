#include "net/transport/memory/memory_link.hpp"

#include <gtest/gtest.h>

#include <map>

#include "net/transport/combined_transport.hpp"
#include "tests/client/poll_until.hpp"

namespace mastaba::test {
namespace {

constexpr Address linked_server = Address::ipv4({127, 0, 0, 1}, 2);

// Sends 0, 1, 2 and so on once it is connected, and collects what comes back.
struct CountingClient {
  static constexpr std::size_t count = 200;

  CountingClient(MemoryLink& link, const LinkConditions& conditions)
      : end(link.make_client_end(std::make_shared<LinkConditions>(conditions))) {
    end->connect(linked_server);
    for (std::size_t number = 0; number < count; ++number) sent.push_back(static_cast<std::byte>(number));
  }

  void update(Time now) {
    end->service(now);
    while (const auto event = end->poll()) {
      echoed.insert(echoed.end(), event->message.begin(), event->message.end());
      if (event->kind != TransportEvent::Kind::Connected) continue;
      for (const std::byte& number : sent) end->send(event->peer, Delivery::Reliable, {&number, 1});
    }
    end->flush();
  }

  std::unique_ptr<Transport> end;
  std::vector<std::byte> sent;
  std::vector<std::byte> echoed;
};

TEST(MemoryLinks, CombineIntoOneServerOnAnotherThreadAndRepeatWhatIsLost) {
  MemoryLink one(linked_server);
  MemoryLink other(linked_server);
  CombinedTransport server({&one.server_end(), &other.server_end()});
  std::map<PeerId, Address> peers;
  std::jthread echo([&](const std::stop_token& stop) {
    EXPECT_TRUE(poll_until([&] {
      server.service(monotonic_now());
      while (const auto event = server.poll()) {
        peers[event->peer] = server.address_of(event->peer);
        if (!event->message.empty()) server.send(event->peer, Delivery::Reliable, event->message);
      }
      server.flush();
      return stop.stop_requested();
    }));
  });
  CountingClient clear(one, {});
  CountingClient lossy(other, {.jitter = std::chrono::milliseconds{20}, .loss = 0.1});
  EXPECT_TRUE(poll_until([&] {
    clear.update(monotonic_now());
    lossy.update(monotonic_now());
    return std::min(clear.echoed.size(), lossy.echoed.size()) >= CountingClient::count;
  }));
  echo.request_stop();
  echo.join();

  EXPECT_EQ(clear.echoed, clear.sent);
  EXPECT_EQ(lossy.echoed, lossy.sent);
  EXPECT_GT(lossy.end->traffic().sent_bytes, clear.end->traffic().sent_bytes);
  EXPECT_EQ(server.traffic().sent_bytes,
            one.server_end().traffic().sent_bytes + other.server_end().traffic().sent_bytes);
  EXPECT_EQ(peers.size(), 2U);
  for (const auto& [peer, address] : peers) EXPECT_TRUE(address.is_loopback());
}

}  // namespace
}  // namespace mastaba::test
