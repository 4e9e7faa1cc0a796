#pragma once

#include "net/protocol/invitation.hpp"
#include "tests/server/admin/operated.hpp"

namespace mastaba::test {

// A server whose clients are people: they say when they are ready, give orders and read notices.
class Grouped : public Operated {
 protected:
  using enum Order::Action;

  explicit Grouped(const Game& played = tomb::game()) : Operated(played) { harness.check_views = false; }

  Client& enter(const std::string& name, SessionOptions options = {}) {
    options.name = name;
    options.needs_lobby = true;
    if (!invitation.empty()) options.room = invitation;
    Client& client = arrive(options);
    client->want_roster(true);
    harness.run(20);
    return client;
  }
  // Whoever enters afterwards comes into that room.
  Client& open_private_room(const std::string& name, const std::string& on_map = "arena") {
    invitation = new_private_room_name();
    Client& opener = enter(name, {.map_to_open = on_map});
    room_name = get_room(invitation)["name"];
    return opener;
  }
  Room& room() { return *harness.server->room(room_name); }
  bool is_held() { return room().world().get<Clock>(world_entity).held; }

  // These two return the notices that have come to the client by the time that it has had its effect.
  std::string give(const Client& client, const Order& order) {
    return notices_after(client, [&] { EXPECT_TRUE(client->order(order)); });
  }
  std::string type(const Client& client, const std::string& line) {
    return notices_after(client, [&] { EXPECT_TRUE(client->say(line)); });
  }
  static std::string notices_of(const Client& client) {
    std::vector<std::string> notices;
    client->chat().take_notices(notices);
    std::string all;
    for (const std::string& notice : notices) all += notice + "\n";
    return all;
  }
  static RosterEntry entry_of(const Client& reader, const std::string& name) {
    const auto found = std::ranges::find(reader->roster(), name, &RosterEntry::name);
    return found == reader->roster().end() ? RosterEntry() : *found;
  }
  void wait_s(int seconds) { harness.run(seconds * ticks_per_second); }
  // The recording must have had time to take the last change.
  void crash() {
    wait_s(1);
    kill_and_restart();
    wait_s(4);
  }

  std::string invitation;
  std::string room_name = "main";

 private:
  std::string notices_after(const Client& client, const std::function<void()>& act_on_it) {
    notices_of(client);
    act_on_it();
    harness.run(40);
    return notices_of(client);
  }
};

}  // namespace mastaba::test
