#include "client/viewer/match_viewer.hpp"

#include <algorithm>

#include <cmath>
#include "client/colours.hpp"

namespace mastaba {

MatchViewer::MatchViewer(Shell& shell)
    : shell_(shell),
      camera_(shell.canvas.size()),
      link_conditions_(std::make_shared<LinkConditions>(shell.plan.link)),
      overlay_(link_conditions_) {}

void MatchViewer::reset() {
  camera_ = Camera(shell_.window.view_size());
  shell_.presenter.forget_effects();
}

void MatchViewer::update(ViewerFeed& feed, Time now) {
  constexpr Time longest_wait_for_focus = std::chrono::seconds{1};
  now_ = now;
  events_.clear();
  feed.take_events(events_);
  spawn_outcomes_.clear();
  feed.take_spawn_outcomes(spawn_outcomes_);
  if (feed.focus() == asked_to_follow_ || now - asked_at_ >= longest_wait_for_focus) asked_to_follow_ = {};
}

void MatchViewer::draw(ViewerFeed& feed, Foreground foreground,
                       const std::function<void(const Scene&)>& over_hud) {
  Scene scene = feed.scene(now_);
  scene.events = events_;
  scene.spawn_outcomes = spawn_outcomes_;
  scene.wants_scoreboard = shell_.controls.held("scoreboard");
  scene.shake = shell_.settings().shake;
  scene.flashes = shell_.settings().flashes;
  scene.key_name = [&](std::string_view action) -> std::string {
    if (action != "follow" || scene.is_replay) return shell_.controls.name_of(action);
    return shell_.controls.last_device() == Device::Pad ? "D-pad" : "Left / Right";
  };

  Canvas& canvas = shell_.canvas;
  const FinePoint corner = draw_level(canvas, camera_, shell_.presenter, scene);
  overlay_.note_picture(scene.world, corner);
  view_corner_ = {scene.view.x, scene.view.y};
  shell_.audio.play(shell_.presenter.cues(scene), scene.view);
  shell_.audio.set_music(shell_.presenter.match_music(scene));
  if (foreground == Foreground::Hud) {
    shell_.presenter.draw_hud(canvas, scene);
  } else {
    canvas.fill({0, 0, canvas.size().x, canvas.size().y}, colours::night.faded(0.55));
  }
  if (over_hud) over_hud(scene);
}

void MatchViewer::follow_another(ViewerFeed& feed, int direction) {
  std::vector<EntityId> players;
  for (const Standing& standing : feed.leaderboard().leaders) players.push_back(standing.entity);
  if (players.empty()) return;
  // Ranks change while the user goes through the players, and ids do not.
  std::ranges::sort(players, {}, &EntityId::index);
  const EntityId from = asked_to_follow_ ? asked_to_follow_ : feed.focus();
  const auto place = std::ranges::find(players, from) - players.begin();
  asked_to_follow_ = players[(place + direction + std::ssize(players)) % std::ssize(players)];
  asked_at_ = now_;
  feed.follow(asked_to_follow_);
}

FinePoint draw_level(Canvas& canvas, Camera& camera, Presenter& presenter, Scene& scene) {
  std::optional<FinePoint> target;
  if (scene.world.has<Position>(scene.focus)) target = FinePoint::of(scene.world.position(scene.focus));
  const FinePoint corner = camera.follow(target, Rect::of(scene.stage->terrain().bounds()), scene.seconds,
                                         presenter.shake_px(scene));
  scene.view = {static_cast<int>(std::lround(corner.x)), static_cast<int>(std::lround(corner.y)),
                canvas.size().x, canvas.size().y};
  canvas.set_fine_origin(corner);
  presenter.draw_world(canvas, scene);
  canvas.set_origin({});
  return corner;
}

}  // namespace mastaba
