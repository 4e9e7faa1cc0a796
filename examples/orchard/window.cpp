#include <mastaba/client.hpp>

#include "orchard.hpp"

namespace orchard {
namespace {

constexpr auto fruit_names = enum_names(Fruit{});
constexpr std::array fruit_colours{Colour::hex(0xe5484d), Colour::hex(0xb07cf0), Colour::hex(0xffa033)};

void draw_ball(Canvas& canvas, Vec2 centre, int radius_px, Colour colour) {
  const Canvas::Nudge smooth(canvas, centre);
  canvas.disc(Point::of(centre), radius_px, colour);
}

class Window final : public Presenter {
 public:
  std::string title() const override { return "Orchard"; }

  std::vector<Action> actions() const override {
    return {{"left", "Left", {SDL_SCANCODE_A, Control::minus(SDL_CONTROLLER_AXIS_LEFTX)}},
            {"right", "Right", {SDL_SCANCODE_D, Control::plus(SDL_CONTROLLER_AXIS_LEFTX)}},
            {"up", "Up", {SDL_SCANCODE_W, Control::minus(SDL_CONTROLLER_AXIS_LEFTY)}},
            {"down", "Down", {SDL_SCANCODE_S, Control::plus(SDL_CONTROLLER_AXIS_LEFTY)}},
            {"aim_left", "Aim left", {Control::minus(SDL_CONTROLLER_AXIS_RIGHTX)}},
            {"aim_right", "Aim right", {Control::plus(SDL_CONTROLLER_AXIS_RIGHTX)}},
            {"aim_up", "Aim up", {Control::minus(SDL_CONTROLLER_AXIS_RIGHTY)}},
            {"aim_down", "Aim down", {Control::plus(SDL_CONTROLLER_AXIS_RIGHTY)}},
            {"throw", "Throw", {Control::mouse(SDL_BUTTON_LEFT), SDL_CONTROLLER_BUTTON_RIGHTSHOULDER}},
            {"apple", "Apples", {SDL_SCANCODE_1, SDL_CONTROLLER_BUTTON_X}},
            {"plum", "Plums", {SDL_SCANCODE_2, SDL_CONTROLLER_BUTTON_Y}},
            {"pumpkin", "Pumpkins", {SDL_SCANCODE_3, SDL_CONTROLLER_BUTTON_B}}};
  }

  Payload input(PlayerControls& controls, const PlayerView& view) const override {
    Vec2 aim = controls.stick("aim_left", "aim_right", "aim_up", "aim_down").fixed();
    if (view.mouse) aim = with_length(*view.mouse - view.world.box(view.self).centre(), 1);
    return Payload::of(
        Input{controls.stick("left", "right", "up", "down").fixed(), aim, controls.sample("throw").active});
  }

  std::vector<WorldCommand> commands(PlayerControls& controls, const PlayerView& /*view*/) const override {
    for (const Fruit fruit : {Fruit::Apple, Fruit::Plum, Fruit::Pumpkin}) {
      if (controls.sample(fruit_names[slot(fruit)]).pressed) return {game().command(Equip{fruit})};
    }
    return {};
  }

  void draw_world(Canvas& canvas, const Scene& scene) override {
    const WorldState& world = scene.world;
    tiles_.draw(canvas, scene);
    for (const WorldEvent& happened : scene.events) {
      const auto splat = game().read<Splat>(happened);
      if (!splat) continue;
      stains_[next_stain_] = {happened.position, fruit_colours[slot(splat->fruit)].faded(0.4)};
      next_stain_ = (next_stain_ + 1) % stains_.size();
    }
    for (const auto& [place, colour] : stains_) draw_ball(canvas, place, 5, colour);
    world.each<Crop>([&](EntityId id, const Crop& crop) {
      draw_ball(canvas, world.box(id).centre(), 11, Colour::hex(0x2f6b3a));
      if (crop.ripe_at <= world.now())
        draw_ball(canvas, world.box(id).centre(), 4, fruit_colours[slot(crop.fruit)]);
    });
    world.each<Hand, Player>([&](EntityId id, const Hand& hand, const Player& player) {
      const Vec2 centre = world.box(id).centre();
      const Colour hat = Colour::hex(id == scene.self ? 0xf2c14e : 0xf4ecd8);
      draw_ball(canvas, centre, 6, hat.faded(&state_of(world, id) == &dizzy ? 0.4 : 1));
      draw_ball(canvas, centre + hand.aim * 9, 2, fruit_colours[slot(hand.fruit)]);
      canvas.text(player.name.view(), Point::of(centre) - Point{0, 20},
                  {.size_px = 6, .align = Align::Centre});
    });
    world.each<Flight>([&](EntityId id, const Flight& flight) {
      draw_ball(canvas, world.box(id).centre(), 3, fruit_colours[slot(flight.fruit)]);
    });
  }

  void draw_hud(Canvas& canvas, const Scene& scene) override {
    Presenter::draw_hud(canvas, scene);
    const auto* basket = scene.world.find<Basket>(scene.self);
    for (int i = 0; basket != nullptr && i < 3; ++i) {
      const bool equipped = scene.world.get<Hand>(scene.self).fruit == static_cast<Fruit>(i);
      canvas.disc({14 + 24 * i, 14}, equipped ? 11 : 7, fruit_colours[i]);
      canvas.text(std::to_string(basket->counts[i]), {14 + 24 * i, 9}, {.align = Align::Centre});
    }
  }

  void forget_effects() override { stains_ = {}; }

 private:
  struct Stain {
    Vec2 place;
    Colour colour = Colour::clear();
  };

  TilePainter tiles_{Colour::hex(0x5d9c4f),
                     {{mud_tile, Colour::hex(0x7a5c3e)}, {solid_tile, Colour::hex(0x1f4429)}}};
  std::array<Stain, 32> stains_;
  std::size_t next_stain_ = 0;
};

}  // namespace

std::unique_ptr<Presenter> make_presenter() { return std::make_unique<Window>(); }

}  // namespace orchard
