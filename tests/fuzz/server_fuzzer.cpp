// What clients can say to a running server once their connections are encrypted.

#include <array>

#include "net/secure/secure_transport.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/fuzz/venue.hpp"
#include "tests/support/worlds.hpp"

namespace mastaba::fuzz::client_messages {
namespace {

enum class Action : std::uint8_t { Send, SendAndTick, SendUnreliably, Wait, Reconnect, EndLevel };
constexpr int action_mask = 7;
constexpr int caller_shift = 6;  // the top bits say who acts
constexpr int wait_ticks = 8;

// A recorded Hello proves its account only for the key that it was made with, so each caller has the identity
// of the session that gave its seeds. The fourth is the first player again.
SessionOptions caller_options(int number) {
  SessionOptions options = number == 1 ? Venue::with_token() : Venue::with_password();
  options.secret = {1};
  if (number == 2) {
    options.name = "Watcher";
    options.spectate = true;
  }
  return options;
}

const std::array<ClientIdentity, 4>& identities() {
  static const std::array all{identity_of(caller_options(0)), identity_of(caller_options(1)),
                              identity_of(caller_options(2)), identity_of(caller_options(3))};
  return all;
}

// Any failure of its connection is the server's right.
struct Caller {
  Caller(Venue& venue, int number)
      : wire(venue.network.client()),
        secure(*wire, identities().at(number)),
        peer(secure.connect(venue.address)) {}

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

class Siege {
 public:
  explicit Siege(std::string_view mode) : venue(mode) {}

  void take(const Step& step) {
    const int number = step.action >> caller_shift;
    const auto action = static_cast<Action>(step.action & action_mask);
    if (action == Action::Wait) {
      run(wait_ticks);
    } else if (action == Action::EndLevel) {
      venue.end_level();
    } else if (action == Action::Reconnect) {
      if (callers_[number]) callers_[number]->secure.close(callers_[number]->peer);
      run(1);
      callers_[number].reset();
    } else {
      Caller& from = caller(number);
      from.secure.send(from.peer,
                       action == Action::SendUnreliably ? Delivery::Unreliable : Delivery::Reliable,
                       Bytes(step.bytes).first(std::min(step.bytes.size(), max_message_bytes)));
      if (action == Action::SendAndTick) run(1);
    }
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      for (const std::unique_ptr<Caller>& one : callers_) {
        if (one) one->listen(venue.now);
      }
      venue.tick();
    }
  }

  Venue venue;

 private:
  Caller& caller(int number) {
    if (!callers_[number]) callers_[number] = std::make_unique<Caller>(venue, number);
    for (int ticks = 0; !callers_[number]->answered; ++ticks) {
      require(ticks < ticks_per_second, "the server no longer answers a newcomer");
      run(1);
    }
    return *callers_[number];
  }

  std::array<std::unique_ptr<Caller>, 4> callers_;
};

void play(const Script& script) {
  Siege siege("arena");
  for (const Step& step : script) siege.take(step);
  siege.run(3);
  require(test::invalid_component(siege.venue.room().world()).empty(), "a component is out of its range");
}

Script record(int caller) {
  Script script;
  int tick = 0;
  for (const Overheard& heard : overhear_session("arena", caller_options(caller))) {
    if (!heard.from_client) continue;
    const int send = caller << caller_shift;
    if (std::exchange(tick, heard.tick) != heard.tick && !script.empty())
      script.back().action = static_cast<std::uint8_t>(send | static_cast<int>(Action::SendAndTick));
    script.push_back(step_of(send, heard.message));
  }
  return script;
}

std::vector<Script> seeds() {
  const std::vector<Script> whole{record(0), record(1), record(2)};
  std::vector<Script> scripts = whole;
  Script together;
  for (const Script& script : whole) {
    Siege siege("arena");
    for (const Step& step : std::span(script).first(script.size() - 1)) siege.take(step);
    require(siege.venue.server.stats().malformed_messages + siege.venue.server.stats().refused_clients == 0,
            "the server does not accept a seed");
    // Short scripts run faster, and each of their messages is mutated more often.
    for (auto step = script.begin() + 1; step != script.end(); ++step) {
      if (step->bytes.back() != (step - 1)->bytes.back()) scripts.push_back({script[0], *step});
    }
    together.insert(together.end(), script.begin(), script.begin() + 6);
  }
  together.insert(together.end(), {step_of(Action::Reconnect), whole[0][0], step_of(Action::EndLevel),
                                   step_of(Action::Wait)});
  scripts.push_back(together);
  return scripts;
}

const Fuzzer fuzzer("server", seeds, play);

}  // namespace
}  // namespace mastaba::fuzz::client_messages
