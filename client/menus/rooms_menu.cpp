#include <fmt/core.h>

#include <algorithm>

#include "client/match/match_screen.hpp"
#include "client/menus/screens.hpp"
#include "net/protocol/invitation.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

class RoomsMenu final : public MenuScreen {
 public:
  RoomsMenu(Shell& shell, Destination destination)
      : MenuScreen(shell),
        destination_(std::move(destination)),
        lookup_(shell.system.look_up(destination_.server)) {}

  void update(Time now) override {
    if (!shell().on_top(*this)) {
      finder_.reset();
      return;
    }
    try {
      if (!finder_ && lookup_.address()) {
        finder_ = shell().system.make_finder({});
        const bool asked = finder_->ask(*lookup_.address(), ServerFinder::Wanted::RoomsAndMaps);
        if (!asked) throw InputError("no server can have that address");
      }
      if (!lookup_.problem().empty()) throw InputError(lookup_.problem());
    } catch (const InputError& error) {
      close();
      shell().open(make_notice(shell(), "Server not found", error.what(),
                               "Check the spelling, and that this computer is on the network."));
    }
    if (finder_) finder_->update(now);
  }

 private:
  Panel panel() const override {
    return {.heading = "Choose a room", .width_px = 440, .top_px = over_logo_px};
  }

  void rows() override {
    const FoundServer* server = finder_ ? finder_->find(*lookup_.address()) : nullptr;
    const bool is_named = server != nullptr && !server->face.name.empty();
    menu().section(is_named ? fmt::format("{}   ·   {}", destination_.server, server->face.name)
                            : destination_.server);
    if (server != nullptr) menu().note(server->face.motd, Menu::Tone::Quiet);
    if (server != nullptr && !server->rooms.empty()) {
      for (const RoomListing& room : server->rooms) room_row(room);
      if (server->total_rooms > server->rooms.size())
        menu().note(fmt::format("and {} more", server->total_rooms - server->rooms.size()),
                    Menu::Tone::Quiet);
    } else {
      const std::string usual = SessionOptions{}.room;
      if (menu().button(usual, "the usual room")) join(usual);
      menu().note(absence_of_rooms(server), Menu::Tone::Quiet);
    }
    if (server != nullptr && server->opens_rooms) private_room_rows(server->maps);
    menu().section({});
    menu().toggle("Only watch", spectate_);
    const bool entered = menu().text("Another room", typed_room_, RoomListing::max_text_bytes);
    menu().hint("For a room that is not listed");
    if (!typed_room_.empty() && (menu().button("Join that room") || entered)) join(typed_room_);
    favourite_row();
  }

  void favourite_row() {
    bool is_favourite = shell().settings().is_favourite(destination_.server);
    if (menu().toggle("Favourite", is_favourite) &&
        shell().settings().set_favourite(destination_.server, is_favourite))
      shell().save_settings();
    menu().hint(
        fmt::format("Up to {} favourites stay at the top of Join a match", Settings::max_favourite_servers));
  }

  void private_room_rows(const std::vector<std::string>& maps) {
    menu().section("With friends");
    // The server's choice comes first. It also stands in for a map that the server no longer offers.
    const auto chosen = std::ranges::find(maps, map_);
    int index = chosen == maps.end() ? 0 : static_cast<int>(chosen - maps.begin()) + 1;
    if (menu().button("Open a private room")) join(new_private_room_name(), index == 0 ? "" : map_);
    menu().hint("Only those whom you send its invitation can find it");
    const std::string label = index == 0 ? "The server's choice" : shell().label_of_map(map_);
    if (menu().choice("Its map", index, static_cast<int>(maps.size()) + 1, label))
      map_ = index == 0 ? "" : maps[index - 1];
    menu().hint(label);  // the row cuts a long name
  }

  static std::string_view absence_of_rooms(const FoundServer* server) {
    if (server == nullptr || server->state == FoundServer::State::Asking)
      return "Asking the server for its rooms…";
    if (server->state == FoundServer::State::Answered) return "The server lists no rooms.";
    return "The server does not answer. Check the address and the port, and that it is running.";
  }

  void room_row(const RoomListing& room) {
    if (menu().entry(room.name,
                     {room.map, fmt::format("{} of {}", room.players, room.places),
                      room.bots == 0 ? "" : fmt::format("{} bot{}", room.bots, room.bots == 1 ? "" : "s"),
                      room.asks_password ? "password" : ""},
                     0.3F))
      join(room.name);
    menu().hint(fmt::format("Mode: {}   ·   Now: {}", room.mode, room.phase));
  }

  void join(const std::string& room, const std::optional<std::string>& map_to_open = {}) {
    MatchPlan plan{.destination = destination_,
                   .address = lookup_.address(),
                   .spectate = spectate_ && !map_to_open,
                   .map_to_open = map_to_open};
    plan.destination.room = room;
    shell().open(std::make_unique<MatchScreen>(shell(), std::move(plan)));
  }

  Destination destination_;
  AddressLookup lookup_;
  std::unique_ptr<ServerFinder> finder_;
  bool spectate_ = false;
  std::string map_;  // for a private room; empty for the server's choice
  std::string typed_room_;
};

}  // namespace

std::unique_ptr<Screen> make_rooms_menu(Shell& shell, Destination destination) {
  return std::make_unique<RoomsMenu>(shell, std::move(destination));
}

}  // namespace mastaba
