// What clients can say to a running server once their connections are encrypted.

#include <array>

#include "net/protocol/group_messages.hpp"
#include "net/secure/secure_transport.hpp"
#include "tests/fuzz/fuzz_server.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/worlds.hpp"

namespace mastaba::fuzz::client_messages {
namespace {

enum class Action : std::uint8_t { Send, SendAndTick, SendUnreliably, Wait, Reconnect, EndLevel };
constexpr int action_mask = 7;
constexpr int client_shift = 6;  // the top bits say who acts
constexpr int wait_ticks = 8;

// A recorded Hello proves its account only for the key that it was made with, so each client has the identity
// of the session that gave its seeds. The fourth is the first player again.
SessionOptions client_options(int number) {
  SessionOptions options = number == 1 ? FuzzServer::with_token() : FuzzServer::with_password();
  options.secret = {1};
  if (number == 2) {
    options.name = "Watcher";
    options.spectate = true;
  }
  return options;
}

// A connection without a session. The server may close it at any time.
struct RawClient {
  RawClient(FuzzServer& host, int number)
      : wire(host.network.client()),
        secure(*wire, identity_of(client_options(number))),
        peer(secure.connect(host.address)) {}

  void listen(Time now) {
    secure.service(now);
    while (const auto event = secure.poll()) answered = true;
    secure.flush();
  }

  std::unique_ptr<Transport> wire;
  SecureClient secure;
  PeerId peer;
  bool answered = false;
};

class ServerRun {
 public:
  explicit ServerRun(std::span<const Step> steps) {
    for (const Step& step : steps) take(step);
  }

  void take(const Step& step) {
    const int number = step.action >> client_shift;
    const auto action = static_cast<Action>(step.action & action_mask);
    if (action == Action::Wait) {
      run(wait_ticks);
    } else if (action == Action::EndLevel) {
      host.end_level();
    } else if (action == Action::Reconnect) {
      if (clients_[number]) clients_[number]->secure.close(clients_[number]->peer);
      run(1);
      clients_[number].reset();
    } else {
      RawClient& from = client(number);
      from.secure.send(from.peer,
                       action == Action::SendUnreliably ? Delivery::Unreliable : Delivery::Reliable,
                       Bytes(step.bytes).first(std::min(step.bytes.size(), max_message_bytes)));
      if (action == Action::SendAndTick) run(1);
    }
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      for (const std::unique_ptr<RawClient>& one : clients_) {
        if (one) one->listen(host.now);
      }
      host.tick();
    }
  }

  FuzzServer host{"arena"};

 private:
  RawClient& client(int number) {
    if (!clients_[number]) clients_[number] = std::make_unique<RawClient>(host, number);
    for (int ticks = 0; !clients_[number]->answered; ++ticks) {
      require(ticks < ticks_per_second, "the server no longer answers a newcomer");
      run(1);
    }
    return *clients_[number];
  }

  std::array<std::unique_ptr<RawClient>, 4> clients_;
};

void play(const Script& script) {
  ServerRun server_run(script);
  server_run.run(3);
  require(test::invalid_component(server_run.host.room().world()).empty(), "a component is out of its range");
}

Script record(int client) {
  Script script;
  int tick = 0;
  for (const CapturedMessage& heard : capture_session("arena", client_options(client))) {
    if (!heard.from_client) continue;
    const int send = client << client_shift;
    if (tick != heard.tick && !script.empty())
      script.back().action = static_cast<std::uint8_t>(send | static_cast<int>(Action::SendAndTick));
    tick = heard.tick;
    script.push_back(step_of(send, heard.message));
  }
  return script;
}

std::vector<Script> seeds() {
  const std::vector<Script> whole{record(0), record(1), record(2)};
  std::vector<Script> scripts = whole;
  Script together;
  for (const Script& script : whole) {
    ServerRun server_run(std::span(script).first(script.size() - 1));
    const ServerStats& stats = server_run.host.server.stats();
    require(stats.malformed_messages + stats.refused_clients == 0, "the server does not accept a seed");
    // Short scripts run faster, and each of their messages is mutated more often.
    for (auto step = script.begin() + 1; step != script.end(); ++step) {
      if (step->bytes.back() != (step - 1)->bytes.back()) scripts.push_back({script[0], *step});
    }
    together.insert(together.end(), script.begin(), script.begin() + 6);
  }
  together.insert(together.end(), {step_of(Action::Reconnect), whole[0][0], step_of(Action::EndLevel),
                                   step_of(Action::Wait)});
  scripts.push_back(together);
  MessageWriter writer;
  const auto add_after_joining = [&](Bytes message) {
    scripts.emplace_back(together.begin(), together.begin() + 18);
    scripts.back().insert(scripts.back().end(),
                          {step_of(Action::SendAndTick, message), step_of(Action::Wait)});
  };
  for (const Order::Action action :
       {Order::Action::Watch, Order::Action::CallRestart, Order::Action::CallKick})
    add_after_joining(write_order(writer, {.action = action, .text = "Watcher"}));
  add_after_joining(
      writer.finish(wire::Type::RosterRequest, wire::CreateRosterRequest(writer.builder(), true)));
  add_after_joining(
      writer.finish(wire::Type::Say, wire::CreateSayDirect(writer.builder(), "/ban 5 Watcher")));
  return scripts;
}

const Fuzzer fuzzer("server", seeds, play);

}  // namespace
}  // namespace mastaba::fuzz::client_messages
