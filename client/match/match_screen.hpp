#pragma once

#include <optional>

#include "client/match/chat_box.hpp"
#include "client/match/room_signs.hpp"
#include "client/match/status_panel.hpp"
#include "client/ui/game_ui.hpp"
#include "client/viewer/match_viewer.hpp"

namespace mastaba {

// Playing or watching one server, from the first try at it until the user leaves.
class MatchScreen final : public Screen {
 public:
  MatchScreen(Shell& shell, MatchPlan plan);

  Keys keys() const override;
  bool intercept(const SDL_Event& event) override;
  void handle(const SDL_Event& event) override;
  void update(Time now) override;
  bool draw_picture(Time now) override;
  void show() override;
  bool delays_closing() override;
  bool ends_well(bool time_ran_out) override;

  const MatchPlan& plan() const { return plan_; }
  MatchLink& link() { return *link_; }
  // Goes back to the main menu. A host with guests is asked first.
  void leave();
  void say(const std::string& text);
  void copy_invitation();
  // Has a spectator watch the next player, or with -1 the one before.
  void follow_another(int direction);

 private:
  void start();
  PlayerView player_view();
  bool has_player();
  Payload sample_input();
  void draw_ui(const Scene& scene);
  void vote(Order::Action answer);
  void follow_room(ClientSession& session);
  void read_chat(ClientSession& session);
  void tell_if_new(std::string& last_told, const std::string& message);
  void on_first_play();

  Shell& shell_;
  MatchPlan plan_;
  MatchViewer viewer_;
  std::optional<MatchLink> link_;
  StatusPanel status_panel_;
  ChatBox chat_;
  RoomSigns signs_;
  GameUi ui_;
  Time now_{};
  std::string told_status_;
  std::string told_host_warning_;
  std::optional<Time> last_played_at_;
};

}  // namespace mastaba
