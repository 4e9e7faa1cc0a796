#pragma once

#include <gtest/gtest.h>

#include "net/session/session.hpp"
#include "net/transport/enet/enet_transport.hpp"
#include "net/transport/enet/resolver.hpp"
#include "platform/files.hpp"
#include "tests/client/child.hpp"
#include "tests/client/poll_until.hpp"
#include "tests/support/temp_folder.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::test {

using Words = std::vector<std::string>;

// The real client under Xvfb, with real key presses, against a real server. A spectator is the witness.
class Desktop : public testing::Test {
 protected:
  void TearDown() override {
    if (HasFailure() && client) std::cerr << "client: " << client->output();
    if (HasFailure() && server) std::cerr << "server: " << server->output();
  }

  bool eventually(const std::function<bool()>& condition) {
    return poll_until([&] {
      if (witness) {
        witness->update(monotonic_now(), [] { return Payload{}; });
        witness->take_events(events);
        witness->take_chat(chat);
      }
      return condition();
    });
  }

  // For input that has no effect until the client is ready for it. It is sent again after each second.
  bool repeat_until(const Words& xdotool_words, const std::function<bool()>& condition) {
    Time next_try{};
    return eventually([&] {
      if (condition()) return true;
      if (monotonic_now() < next_try) return false;
      xdotool(xdotool_words);
      next_try = monotonic_now() + std::chrono::seconds{1};
      return false;
    });
  }

  // Waits for a line of output in which a number follows `lead`.
  std::string number_after(const Child& child, const std::string& lead) {
    std::string number;
    EXPECT_TRUE(eventually([&] {
      const std::string output = child.output();
      const std::size_t start = output.find(lead);
      if (start == std::string::npos || output.find('\n', start + lead.size()) == std::string::npos)
        return false;
      number = std::to_string(std::stoi(output.substr(start + lead.size())));
      return true;
    })) << child.output();
    return number;
  }

  void start_display() {
    xvfb.emplace(
        Words{"sh", "-c", "exec Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset 2>/dev/null"},
        folder / "xvfb.log");
    display = ":" + number_after(*xvfb, "");
  }

  void start_server(const Words& flags) {
    Words command{MASTABA_SERVER_PROGRAM, "--bind", "127.0.0.1", "--http", "off", "--port", "0"};
    command.insert(command.end(), {"--seed", "1", "--data-dir", folder / "data"});
    command.insert(command.end(), flags.begin(), flags.end());
    server.emplace(command, folder / "server.log");
    address = "127.0.0.1:" + number_after(*server, "listening on 127.0.0.1:");
  }

  void start_display_and_server(Words flags = {}) {
    start_display();
    flags.insert(flags.end(), {"--map", MASTABA_CELL_MAP, "--mode", "arena", "--endless", "--bots", "1"});
    start_server(flags);
  }

  void start_client(const Words& flags) {
    client.emplace(client_command(folder.path(), flags), folder / "client.log");
  }

  Words client_command(const std::filesystem::path& home, const Words& flags) const {
    Words command{"env", "-i", "DISPLAY=" + display, "HOME=" + home.string(),
                  // No search leaves this machine, or meets another test's server.
                  "MASTABA_LAN=" + lan_ip + ":27680", "SDL_AUDIODRIVER=dummy", "SDL_RENDER_DRIVER=software",
                  "SDL_FRAMEBUFFER_ACCELERATION=0", MASTABA_CLIENT_PROGRAM};
    for (const char* name : {"MASTABA_MUTANT", "MASTABA_MUTANT_LOG"}) {
      if (const char* value = std::getenv(name))
        command.insert(command.end() - 1, std::string(name) + "=" + value);
    }
    command.insert(command.end(), flags.begin(), flags.end());
    return command;
  }

  int client_status() {
    EXPECT_TRUE(eventually([&] { return client->exit_status().has_value(); }));
    return client->exit_status().value_or(-1);
  }

  void xdotool(const Words& words) {
    Words command{"env", "DISPLAY=" + display, "xdotool"};
    command.insert(command.end(), words.begin(), words.end());
    Child tool(command, folder / "xdotool.log");
    EXPECT_EQ(tool.wait(), 0) << tool.output();
  }

  const WorldState& world() const { return witness->received_world(); }

  EntityId player_who(bool is_bot) const {
    EntityId found;
    if (!witness->has_world()) return found;
    world().each<Player>([&](EntityId id, const Player& player) {
      if (player.server_bot == is_bot) found = id;
    });
    return found;
  }

  template <class Event, class Test>
  bool witnessed(Test test) const {
    return std::ranges::any_of(events, [&](const WorldEvent& event) {
      const auto details = tomb::game().read<Event>(event);
      return details && test(event.subject, *details);
    });
  }

  void focus_window() {
    xdotool({"search", "--sync", "--onlyvisible", "--name", "^Tomb$", "windowfocus", "--sync"});
  }

  // The menus take keys in order at any speed, so no test waits between them.
  void press(Words keys) {
    keys.insert(keys.begin(), "key");
    xdotool(keys);
  }

  void start_witness(SessionOptions options = {}) {
    options.name = "Witness";
    options.spectate = true;
    transport = make_enet_client();
    witness.emplace(tomb::game(), *transport, resolve_address(address, default_port), std::move(options));
  }

  // The server has the hero before the client shows it. Leaves Left held.
  void await_control() {
    xdotool({"keydown", "Left"});
    ASSERT_TRUE(eventually([&] {
      return &state_of(world(), hero) == &tomb::hero::running && world().get<tomb::Facing>(hero).left;
    }));
  }

  void join_with_witness() {
    start_display_and_server();
    start_witness();
    start_client({"--connect", address, "--name", "Zoë", "--screenshot", folder / "last.png"});
    ASSERT_TRUE(eventually([&] { return player_who(false) && player_who(true); }));
    hero = player_who(false);
    bot = player_who(true);
    focus_window();
    await_control();
  }

  TempFolder folder;
  std::string lan_ip = "127.0.0.77";
  std::string display;
  std::string address;
  std::optional<Child> xvfb, server, client;
  std::unique_ptr<Transport> transport;
  std::optional<ClientSession> witness;
  std::vector<WorldEvent> events;
  std::vector<ChatLine> chat;
  EntityId hero, bot;
};

}  // namespace mastaba::test
