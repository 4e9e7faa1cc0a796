#include "tests/shared/net/transport/rig.hpp"

#include <algorithm>

namespace mastaba::test {

void Station::send(Delivery delivery, const std::string& text) const {
  transport->send(connected.at(connected.size() - 1), delivery, std::as_bytes(std::span{text}));
}

void Station::tick(Time now) {
  if (!transport) return;
  transport->service(now);
  while (const auto event = transport->poll()) {
    EXPECT_EQ(std::ranges::count(closed, event->peer), 0) << "an event came after Closed";
    if (event->kind == TransportEvent::Kind::Connected) connected.push_back(event->peer);
    if (event->kind == TransportEvent::Kind::Closed) closed.push_back(event->peer);
    if (event->kind != TransportEvent::Kind::Message) continue;
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(event->message.data()) % 8, 0U);
    std::vector<std::string>& texts = event->delivery == Delivery::Reliable ? reliable : unreliable;
    texts.emplace_back(reinterpret_cast<const char*>(event->message.data()), event->message.size());
  }
  transport->flush();
}

Rig::Rig(Wire wire, const ListenLimits& limits, std::uint64_t seed)
    : network(seed),
      address(wire == Wire::Enet ? any_loopback_port : network.new_address()),
      wire_(wire),
      limits_(limits),
      seed_(seed) {
  restart_server();
}

void Rig::restart_server() {
  server = {};
  if (wire_ == Wire::Simulated) {
    server.transport = network.listen(address, limits_);
    return;
  }
  EnetServer listening = listen_enet(address, limits_);
  server.transport = std::move(listening.transport);
  address = listening.address;
}

Station& Rig::add(std::unique_ptr<Transport> transport) {
  return clients_.emplace_back(Station{std::move(transport), address});
}

Station& Rig::add_client() {
  if (wire_ == Wire::Simulated)
    return add(network.client({any_loopback_port.ip, static_cast<std::uint16_t>(clients_.size() + 1)}));
  return add(make_adjustable_enet_client(conditions_, seed_ + clients_.size()));
}

Station& Rig::add_connected_client() {
  Station& client = add_client();
  const std::size_t before = server.connected.size();
  client.connect();
  run_until([&] { return !client.connected.empty() && server.connected.size() > before; });
  return client;
}

void Rig::set_conditions(const LinkConditions& conditions) {
  *conditions_ = conditions;
  network.set_conditions(conditions);
}

void Rig::send_both_ways(const Station& client, const std::string& text) const {
  for (const Station* station : {&client, &server}) {
    station->send(Delivery::Unreliable, text);
    station->send(Delivery::Reliable, text);
  }
}

void Rig::run(Time duration) {
  for (const Time end = now + duration; now < end;) tick();
}

Time Rig::run_until(const std::function<bool()>& done) {
  const Time start = now;
  while (!done() && now - start < 1min) tick();
  EXPECT_TRUE(done()) << "it did not happen within a minute";
  return now - start;
}

void Rig::tick() {
  now += rig_tick;
  for (Station& client : clients_) client.tick(now);
  between_ticks();
  server.tick(now);
  between_ticks();
}

std::vector<std::string> numbered(std::size_t count, std::size_t length) {
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < count; ++i) {
    std::string& text = texts.emplace_back(std::to_string(i));
    text.resize(std::max(length, text.size()), '.');
  }
  return texts;
}

}  // namespace mastaba::test
