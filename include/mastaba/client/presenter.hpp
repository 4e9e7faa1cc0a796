#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "mastaba/client/action.hpp"
#include "mastaba/client/canvas.hpp"
#include "mastaba/client/cue.hpp"
#include "mastaba/client/map_offer.hpp"
#include "mastaba/client/player_controls.hpp"
#include "mastaba/client/ui.hpp"
#include "mastaba/sim/leaderboard.hpp"
#include "mastaba/sim/stage.hpp"

namespace mastaba {

// All that one frame shows.
struct Scene {
  std::shared_ptr<const Stage> stage;  // another pointer means another level or tuning
  const WorldState& world;
  const Leaderboard& leaderboard;
  std::span<const WorldEvent> events;          // since the frame before
  std::function<double(EntityId)> play_ticks;  // the play clock at which an entity is shown
  EntityId self;                               // none for a spectator
  EntityId focus;                              // whom the camera follows, if anyone
  Rect view;                                   // the part of the level that is on screen
  double seconds = 0;                          // of real time or of a replay, from any start
  bool wants_scoreboard = false;
  bool is_replay = false;  // if so, the replay's controls cover the bottom of the view
  bool shake = true;       // whether the user allows the view to shake
  bool flashes = true;     // whether the user allows things to flash or blink
  // For hints: the key or pad button of the action with that name. Empty if it has none. A spectator also
  // has "follow".
  std::function<std::string(std::string_view)> key_name = [](std::string_view) { return std::string(); };
  // What has become of predicted spawns since the frame before. An effect that follows one needs its new id.
  std::span<const SpawnOutcome> spawn_outcomes = {};
};

// What the presenter may consult when it turns the controls into an input or a command.
struct PlayerView {
  const WorldState& world;    // the newest, with the player's own entity as predicted
  EntityId self;              // alive in `world`
  std::optional<Vec2> mouse;  // in the level; nothing if a pad was used since the mouse moved
};

// What a game gives the client. Four functions make a playable game, and the others have plain defaults.
class Presenter {
 public:
  virtual ~Presenter() = default;

  virtual std::string title() const = 0;
  // The client adds "chat", "scoreboard", "menu", "full_screen", "overlay", "ballot_yes" and "ballot_no",
  // and with teams "team_chat".
  virtual std::vector<Action> actions() const = 0;
  // The game's input for one tick.
  virtual Payload input(PlayerControls& controls, const PlayerView& view) const = 0;
  // Draws the level and its entities, in the level's coordinates.
  virtual void draw_world(Canvas& canvas, const Scene& scene) = 0;

  // What the player orders in this tick, as Game::command makes it. It is called just after `input`.
  virtual std::vector<WorldCommand> commands(PlayerControls& /*controls*/, const PlayerView& /*view*/) const {
    return {};
  }
  // Draws over the world, in the view's coordinates. The default shows scores, a pause and the game's end.
  virtual void draw_hud(Canvas& canvas, const Scene& scene);
  // The picture behind the menus, in the view's coordinates. The default shows the title.
  virtual void draw_title(Canvas& canvas, double seconds);

  virtual Sprites sprites() const { return {}; }
  // The game's sounds and music: .wav and .ogg files, which go by their stems, and recipes in the format of
  // docs/client.md. Other files are ignored. Their bytes must last as long as the presenter.
  virtual std::span<const EmbeddedFile> sounds() const { return {}; }
  // The maps that the menus offer, in order. By default they offer each built-in map by its name.
  virtual std::span<const MapOffer> maps() const { return {}; }

  // The sounds that start in this frame. It is called exactly once a frame.
  virtual std::vector<Cue> cues(const Scene& /*scene*/) { return {}; }
  // How far the camera shakes in this frame, up to 5 px. The scene has no view yet.
  virtual double shake_px(const Scene& /*scene*/) { return 0; }
  // Called when time jumps, as when a replay seeks. Drop the effects that earlier events started.
  virtual void forget_effects() {}

  // Shows the game's own buttons and text fields over the HUD, once a frame. It is not called for a
  // spectator, in a replay or beneath a menu. `scene.self` is alive.
  virtual void draw_ui(ui::Frame& /*ui*/, const Scene& /*scene*/) {}
  // The music that should be playing, by the stem of a file among `sounds`. Empty for silence. One of these
  // is called in each frame, and a new answer fades in once the old one has faded out.
  virtual std::string match_music(const Scene& /*scene*/) { return {}; }
  virtual std::string title_music() { return {}; }
};

}  // namespace mastaba
