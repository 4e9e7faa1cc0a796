#include <mastaba/client.hpp>

#include "duneball.hpp"

namespace duneball {
namespace {

constexpr Colour shade = Colour::hex(0x1c1230);

class Window final : public Presenter {
 public:
  std::string title() const override { return "Duneball"; }
  std::span<const EmbeddedFile> sounds() const override { return asset_files(); }
  std::string title_music() override { return "theme"; }
  std::string match_music(const Scene& /*scene*/) override { return "theme"; }
  void forget_effects() override { flashes_.clear(); }
  void draw_title(Canvas& canvas, double /*seconds*/) override { canvas.stretch("title", {0, 0, 640, 360}); }

  Sprites sprites() const override {
    return png::read_sheets(asset_files(), {{"sun.png", {24, 24}},
                                            {"moon.png", {24, 24}},
                                            {"ball.png", {12, 12}},
                                            {"marker.png", {11, 15}},
                                            {"burst.png", {16, 16}},
                                            {"title.png"}});
  }

  std::vector<Action> actions() const override {
    return {
        {"left", "Left", {SDL_SCANCODE_A, Control::minus(SDL_CONTROLLER_AXIS_LEFTX)}},
        {"right", "Right", {SDL_SCANCODE_D, Control::plus(SDL_CONTROLLER_AXIS_LEFTX)}},
        {"up", "Up", {SDL_SCANCODE_W, Control::minus(SDL_CONTROLLER_AXIS_LEFTY)}},
        {"down", "Down", {SDL_SCANCODE_S, Control::plus(SDL_CONTROLLER_AXIS_LEFTY)}},
        {"aim_left", "Aim left", {Control::minus(SDL_CONTROLLER_AXIS_RIGHTX)}},
        {"aim_right", "Aim right", {Control::plus(SDL_CONTROLLER_AXIS_RIGHTX)}},
        {"aim_up", "Aim up", {Control::minus(SDL_CONTROLLER_AXIS_RIGHTY)}},
        {"aim_down", "Aim down", {Control::plus(SDL_CONTROLLER_AXIS_RIGHTY)}},
        {"shoot",
         "Shoot",
         {Control::mouse(SDL_BUTTON_LEFT), Control::plus(SDL_CONTROLLER_AXIS_TRIGGERRIGHT)}},
        {"beam", "Beam", {Control::mouse(SDL_BUTTON_RIGHT), Control::plus(SDL_CONTROLLER_AXIS_TRIGGERLEFT)}},
        {"kick", "Kick", {SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER}},
        {"dash", "Dash", {SDL_SCANCODE_LSHIFT, SDL_CONTROLLER_BUTTON_LEFTSHOULDER}},
        {"mark", "Mark", {SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_X}},
        {"loadout", "Loadout", {SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_Y}}};
  }

  Payload input(PlayerControls& controls, const PlayerView& view) const override {
    Vec2 aim = controls.stick("aim_left", "aim_right", "aim_up", "aim_down").fixed();
    if (view.mouse) aim = with_length(*view.mouse - view.world.box(view.self).centre(), 1);
    return Payload::of(Input{controls.stick("left", "right", "up", "down").fixed(), aim,
                             controls.sample("shoot").active, controls.sample("beam").pressed,
                             controls.sample("kick").pressed, controls.sample("dash").pressed});
  }

  std::vector<WorldCommand> commands(PlayerControls& controls, const PlayerView& view) const override {
    if (!controls.sample("mark").pressed) return {};
    return {game().command(Marker{view.mouse.value_or(view.world.box(view.self).centre())})};
  }

  void draw_ui(ui::Frame& ui, const Scene& /*scene*/) override {
    if (ui.pressed("loadout")) is_choosing_ = !is_choosing_;
    if (!ui.panel("Choose your loadout", ui.centred(200, 3), is_choosing_)) return;
    constexpr std::array labels{"Gunner: a quick gun", "Sniper: a quick beam", "Sprinter: a quick dash"};
    for (std::uint8_t kit = 0; kit < 3; ++kit) {
      if (!ui.button(labels[kit], ui.next_row())) continue;
      ui.send(game().command(Loadout{Kit{kit}}));
      is_choosing_ = false;
    }
  }

  std::vector<Cue> cues(const Scene& scene) override {
    std::vector<Cue> sounds;
    for (const WorldEvent& happened : scene.events) {
      const Effect effect = happened.payload.as<Effect>();
      sounds.push_back(
          {enum_names(Deed{})[static_cast<std::size_t>(effect.deed)], Point::of(happened.position)});
      const bool is_drawn = scene.world.alive(happened.subject);
      flashes_.push_back(
          {effect, is_drawn ? scene.world.box(happened.subject).centre() : happened.position, scene.seconds});
    }
    return sounds;
  }

  void draw_world(Canvas& canvas, const Scene& scene) override {
    const WorldState& world = scene.world;
    tiles_.draw(canvas, scene);
    if (scene.self) draw_blind_spots(canvas, scene.stage->terrain(), world.box(scene.self).centre());
    world.each<Body>([&](EntityId id, const Body& /*any*/) {
      // An enemy is sent a little before it comes into sight.
      const SightLine line{
          *scene.stage,          world, scene.self, id, scene.self ? world.box(scene.self).centre() : Vec2{},
          world.box(id).centre()};
      if (!scene.self || game().definition().visibility.rule(line)) draw_body(canvas, scene, id);
    });
    world.each<Marker>([&](EntityId /*any*/, const Marker& marker) {
      if (world.now() < marker.until)
        canvas.sprite("marker", Point::of(marker.place) + Point{4, 0},
                      {.frame = static_cast<int>(scene.seconds * 4)});
    });
    std::erase_if(flashes_,
                  [&](const Flash& flash) { return scene.seconds - flash.seconds >= flash_seconds; });
    for (const auto& [effect, from, seconds] : flashes_) {
      const double age = (scene.seconds - seconds) / flash_seconds;
      const Vec2 to = from + effect.reach;
      if (effect.deed == Deed::Beam)
        canvas.line(FinePoint::of(from), FinePoint::of(to), Colour::hex(0xfffbe0).faded(1 - age),
                    3 - 2 * age);
      if (effect.deed != Deed::Shot)
        canvas.sprite("burst", Point::of(to) + Point{0, 8}, {.frame = static_cast<int>(age * 5)});
    }
  }

  void draw_hud(Canvas& canvas, const Scene& scene) override {
    Presenter::draw_hud(canvas, scene);
    const State& phase = state_of(scene.world, match_entity);
    if (&phase == &waiting || &phase == &celebrating)
      canvas.text(&phase == &waiting ? "Warming up" : "Goal!", {320, 56},
                  {.size_px = 24, .align = Align::Centre});
    const auto* arms = scene.world.find<Arms>(scene.self);
    if (arms == nullptr) return;
    canvas.text(std::to_string(scene.world.get<Career>(scene.self).experience) + " XP", {8, 346});
    const auto hint = [&](int x, std::string_view action, std::string_view label, PlayTick ready_at) {
      const Colour colour = Colour{}.faded(ready_at <= scene.world.now() ? 1 : 0.4);
      canvas.text(scene.key_name(action) + ": " + std::string(label), {x, 346},
                  {.colour = colour, .align = Align::Centre});
    };
    canvas.fill({90, 343, 460, 17}, shade.faded(0.75));
    hint(145, "beam", "beam", arms->next_beam);
    hint(245, "dash", "dash", arms->next_dash);
    hint(335, "kick", "kick", {});
    hint(410, "mark", "mark", {});
    hint(495, "loadout",
         enum_names(Kit{})[static_cast<std::size_t>(scene.world.get<Loadout>(scene.self).kit)], {});
  }

 private:
  struct Flash {
    Effect effect;
    Vec2 from;
    double seconds = 0;
  };
  static constexpr double flash_seconds = 0.3;

  // One outline that runs along the walls in sight, and back round a circle that lies off the screen.
  static void draw_blind_spots(Canvas& canvas, const Terrain& terrain, Vec2 eye) {
    std::vector<FinePoint> outline;
    for (int step = 0; step <= 900; ++step) {
      const Vec2 way = math::direction(Fixed::ratio(step * 2LL, 5));
      const auto wall = rays::cast(terrain, eye, eye + way * 900);
      outline.push_back(FinePoint::of(eye + way * (wall ? wall->distance_px : 900)));
    }
    for (int degrees = 360; degrees >= 0; degrees -= 45)
      outline.push_back(FinePoint::of(eye + math::direction(degrees) * 1000));
    canvas.polygon(outline, shade.faded(0.28));
  }

  static void draw_body(Canvas& canvas, const Scene& scene, EntityId id) {
    const WorldState& world = scene.world;
    const Vec2 centre = world.box(id).centre();
    const Point at = Point::of(centre);
    const Canvas::Nudge smooth(canvas, centre);
    const int stride = (at.x + at.y) / 6;
    if (&archetype_of(world, id) == &bullet) {
      const bool flies = &state_of(world, id) != &spent;
      canvas.disc(at, flies ? 3 : 1, shade);
      if (flies) canvas.disc(at, 2, Colour::hex(0xfff0a0));
    } else if (world.has<Ball>(id)) {
      canvas.disc(at + Point{2, 2}, 6, shade.faded(0.3));
      canvas.sprite("ball", at + Point{0, 6}, {.frame = stride});
    } else if (const auto* arms = world.find<Arms>(id)) {
      canvas.disc(at + Point{2, 3}, 9, shade.faded(0.3));
      if (id == scene.self) canvas.ring(FinePoint::of(at), 12, Colour{}.faded(0.8));
      const double degrees =
          &state_of(world, id) == &stunned ? scene.seconds * 900 : math::angle_of(arms->aim).round();
      canvas.sprite(teams::of(world, id) == 0 ? "sun" : "moon", at + Point{0, 12},
                    {.tilt_degrees = degrees, .frame = stride});
      canvas.text(world.get<Player>(id).name.view(), at - Point{0, 23},
                  {.size_px = 7, .align = Align::Centre});
    }
  }

  TilePainter tiles_{Colour::hex(0xe3b873), {{solid_tile, Colour::hex(0x8a5a3c)}}};
  std::vector<Flash> flashes_;
  bool is_choosing_ = false;
};

}  // namespace

std::unique_ptr<Presenter> make_presenter() { return std::make_unique<Window>(); }

}  // namespace duneball
