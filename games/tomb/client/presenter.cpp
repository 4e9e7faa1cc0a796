#include "tomb/client/presenter.hpp"

#include "tomb/client/actions.hpp"
#include "tomb/client/effects/particles.hpp"
#include "tomb/client/effects/shake.hpp"
#include "tomb/client/effects/sounds.hpp"
#include "tomb/client/figures/figure_tracker.hpp"
#include "tomb/client/figures/name_tags.hpp"
#include "tomb/client/hud/colour_picker.hpp"
#include "tomb/client/hud/hud.hpp"
#include "tomb/client/scenery/scenery.hpp"
#include "tomb/rules/commands/commands.hpp"
#include "tomb/rules/match/match.hpp"

namespace tomb::client {

std::span<const EmbeddedFile> art_files();

namespace {

constexpr auto map_offers = std::to_array<MapOffer>({
    {"arena", "Arena", "Each for themselves, in one hall for 2 to 16."},
    {"quarry", "Quarry", "Each for themselves, at close quarters for 2 to 4."},
    {"temple", "Temple", "Two teams steal each other's relic, for 4 to 12."},
    {"crypt", "Crypt", "A raid together, down shafts and across a chasm."},
    {"oasis", "Oasis", "A raid together, over dunes to shrines in the sky."},
    {"cistern", "Cistern", "A raid together, down through gates that a teammate holds."},
    {"spire", "Spire", "A long raid together, up twelve storeys."},
    {"colosseum", "Colosseum", "Each for themselves, in a crowd of up to 64."},
    {"necropolis", "Necropolis", "Each for themselves, in a city built for a thousand."},
    {"training", "Training", "Learn the moves, one at a time", true},
});

class TombPresenter final : public Presenter {
 public:
  std::string title() const override { return "Tomb"; }
  std::span<const MapOffer> maps() const override { return map_offers; }
  Sprites sprites() const override { return read_sprites(art_files()); }
  std::span<const EmbeddedFile> sounds() const override { return sound_files(); }

  std::vector<Action> actions() const override { return hero_actions(); }
  Payload input(PlayerControls& controls, const PlayerView& /*view*/) const override {
    return Payload::of(hero_input(controls));
  }

  std::vector<WorldCommand> commands(PlayerControls& controls, const PlayerView& view) const override {
    if (!controls.sample("pause").pressed) return {};
    return {view.world.game().command(VotePause{!view.world.get<match::PauseVote>(view.self).wanted})};
  }

  void forget_effects() override {
    figure_tracker_ = {};
    particles_ = {};
    shake_ = {};
    kill_feed_ = {};
    soundtrack_ = {};
  }

  std::vector<Cue> cues(const Scene& scene) override { return soundtrack_.cues(scene); }

  std::string title_music() override { return "menu"; }
  std::string match_music(const Scene& scene) override { return music_of(scene); }

  void draw_title(Canvas& canvas, double seconds) override { draw_title_picture(canvas, seconds); }

  double shake_px(const Scene& scene) override { return shake_.update_px(scene); }

  void draw_world(Canvas& canvas, const Scene& scene) override {
    if (!scenery_ || scenery_->stage() != scene.stage.get()) scenery_.emplace(scene.stage);
    scenery_->draw(canvas, scene);
    const std::span<const Figure> figures = figure_tracker_.update(scene);
    draw_props(canvas, scene, figures);
    draw_enemies(canvas, scene, figures);
    draw_heroes(canvas, scene, figures);
    name_tags_.draw(canvas, scene, figures);
    particles_.update(scene);
    particles_.draw(canvas, scene);
    kill_feed_.update(scene);  // not in draw_hud, which is skipped while a menu is open
  }

  void draw_hud(Canvas& canvas, const Scene& scene) override { draw_match_hud(canvas, scene, kill_feed_); }
  void draw_ui(ui::Frame& ui, const Scene& scene) override { colour_picker_.draw(ui, scene); }

 private:
  std::optional<Scenery> scenery_;
  FigureTracker figure_tracker_;
  NameTags name_tags_;
  Particles particles_;
  Shake shake_;
  KillFeed kill_feed_;
  Soundtrack soundtrack_;
  ColourPicker colour_picker_;
};

}  // namespace
}  // namespace tomb::client

std::unique_ptr<mastaba::Presenter> tomb::make_presenter() {
  return std::make_unique<client::TombPresenter>();
}
