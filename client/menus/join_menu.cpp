#include <fmt/core.h>

#include <algorithm>

#include "client/match/match_screen.hpp"
#include "client/menus/screens.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

class JoinMenu final : public MenuScreen {
 public:
  explicit JoinMenu(Shell& shell) : MenuScreen(shell) {}

  void update(Time now) override {
    // Nothing is asked during a match, and the list is made anew after it.
    if (!shell().on_top(*this)) {
      searching_ = false;
      return;
    }
    if (!searching_) begin_search();
    if (!finder_) return;
    for (Recent& recent : recents_) {
      const std::optional<Address>& address = recent.lookup.address();
      if (!address || recent.asked) continue;
      finder_->ask(*address, ServerFinder::Wanted::Rooms);
      recent.asked = true;
    }
    finder_->update(now);
  }

 private:
  static constexpr float name_share = 0.42F;

  struct Recent {
    std::string server;
    AddressLookup lookup;
    bool is_favourite = false;
    bool asked = false;
  };

  void begin_search() {
    searching_ = true;
    finder_.reset();
    recents_.clear();
    const Settings& settings = shell().settings();
    for (const std::string& server : settings.favourite_servers)
      recents_.push_back({server, AddressLookup(shell().system.look_up(server)), /*is_favourite=*/true});
    for (const std::string& server : settings.recent_servers) {
      if (!settings.is_favourite(server))
        recents_.push_back({server, AddressLookup(shell().system.look_up(server))});
    }
    menu().focus_first();
    try {
      finder_ = shell().system.make_finder(shell().system.lan());
    } catch (const InputError& error) {
      search_problem_ = as_sentence(error.what());
    }
  }

  Panel panel() const override {
    return {.heading = "Join a match", .width_px = 440, .top_px = over_logo_px};
  }

  void rows() override {
    const bool entered = menu().text("Server", typed_, Destination::max_text_bytes);
    const bool is_page = shell().system.page() != nullptr;
    menu().hint(is_page ? "A server's link or an invitation"
                        : "HOST, HOST:PORT or an invitation. Ctrl+V pastes");
    if (menu().button("Connect") || entered) go(typed_);
    menu().note(problem_, Menu::Tone::Alarm);
    std::optional<bool> lists_favourites;
    for (Recent& recent : recents_) {
      if (lists_favourites != recent.is_favourite)
        menu().section(recent.is_favourite ? "Favourites" : "Recent");
      lists_favourites = recent.is_favourite;
      const std::optional<Address>& address = recent.lookup.address();
      if (!recent.lookup.problem().empty()) {
        if (menu().entry(recent.server, {"unknown name"}, name_share)) go(recent.server);
      } else {
        server_row(recent.server, address && finder_ ? finder_->find(*address) : nullptr);
      }
    }
    if (is_page) return;
    menu().section("On your network");
    if (!finder_) {
      menu().note(search_problem_, Menu::Tone::Alarm);
      return;
    }
    const std::vector<const FoundServer*> servers = finder_->servers();
    for (const FoundServer* server : servers) {
      if (server->on_lan) server_row(server->address.text(), server);
    }
    if (std::ranges::none_of(servers, &FoundServer::on_lan))
      menu().note("Searching… A match that somebody hosts nearby appears here.", Menu::Tone::Quiet);
  }

  std::string_view trouble_with(const FoundServer* server) const {
    if (server == nullptr || server->state == FoundServer::State::Asking) return "asking…";
    if (server->state == FoundServer::State::Silent) return "no answer";
    if (server->compatible) return {};
    return server->game == shell().game.definition().name ? "another version" : "another game";
  }

  void server_row(const std::string& name, const FoundServer* found) {
    if (const std::string_view trouble = trouble_with(found); !trouble.empty()) {
      if (menu().entry(name, {trouble}, name_share)) go(name);
      return;
    }
    const FoundServer& server = *found;
    const bool one_room = server.total_rooms == 1 && !server.rooms.empty();
    const auto ping = std::chrono::ceil<std::chrono::milliseconds>(server.ping);
    const bool chosen = menu().entry(
        server.face.name.empty() ? name : server.face.name,
        {one_room ? server.rooms.front().map : fmt::format("{} rooms", server.total_rooms),
         fmt::format("{} of {}", server.total(&RoomListing::players), server.total(&RoomListing::places)),
         fmt::format("{} ms", ping.count()), server.asks_password ? "password" : "open"},
        name_share);
    // Any server can take any name, so its address is shown too.
    const bool has_face = !server.face.name.empty() || !server.face.motd.empty();
    menu().hint(has_face ? fmt::format("{}   {}", name, server.face.motd) : "Its map, players and ping");
    if (chosen) go(name);
  }

  void go(std::string_view text) {
    try {
      Destination destination = parse_destination(text);
      problem_.clear();
      if (destination.room.empty()) {
        shell().open(make_rooms_menu(shell(), std::move(destination)));
      } else {
        shell().open(
            std::make_unique<MatchScreen>(shell(), MatchPlan{.destination = std::move(destination)}));
      }
    } catch (const InputError& error) {
      problem_ = as_sentence(error.what());
    }
  }

  std::string typed_;
  std::string problem_;
  std::string search_problem_;
  bool searching_ = false;
  std::vector<Recent> recents_;
  std::unique_ptr<ServerFinder> finder_;
};

}  // namespace

std::unique_ptr<Screen> make_join_menu(Shell& shell) { return std::make_unique<JoinMenu>(shell); }

}  // namespace mastaba
