#pragma once

#include <optional>

#include "client/drawing/camera.hpp"
#include "client/match/chat_box.hpp"
#include "client/match/status_panel.hpp"
#include "client/overlay/overlay.hpp"
#include "client/shell.hpp"

namespace mastaba {

// Playing or watching one server, from the first try at it until the user leaves.
class MatchScreen final : public Screen {
 public:
  MatchScreen(Shell& shell, MatchPlan plan);

  Keys keys() const override;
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
  void send_commands(ClientSession& session);
  void read_chat(ClientSession& session);
  void note_changes();
  std::string key_name(std::string_view action) const;

  Shell& shell_;
  MatchPlan plan_;
  std::shared_ptr<LinkConditions> conditions_;
  Overlay overlay_;
  std::optional<MatchLink> link_;
  StatusPanel status_panel_;
  Camera camera_;
  Point view_corner_;  // in the level, as last drawn
  ChatBox chat_;
  std::vector<WorldEvent> events_;  // of this frame
  Time now_{};
  std::string reported_;
  std::string host_warning_;
  bool has_played_ = false;
  Time played_at_{};
  EntityId asked_to_follow_;  // the view gets there a round trip later
  Time asked_at_{};
};

}  // namespace mastaba
