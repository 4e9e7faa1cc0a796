// The keys and the drawing. The engine adds the menus, chat, the scoreboard and replays.

#include <mastaba/client.hpp>

#include "game.hpp"

namespace starter_game {
namespace {

class Window final : public Presenter {
 public:
  std::string title() const override { return "Starter"; }

  std::vector<Action> actions() const override {
    return {
        {"left", "Left", {SDL_SCANCODE_LEFT, SDL_SCANCODE_A, Control::minus(SDL_CONTROLLER_AXIS_LEFTX)}},
        {"right", "Right", {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D, Control::plus(SDL_CONTROLLER_AXIS_LEFTX)}},
        {"up", "Up", {SDL_SCANCODE_UP, SDL_SCANCODE_W, Control::minus(SDL_CONTROLLER_AXIS_LEFTY)}},
        {"down", "Down", {SDL_SCANCODE_DOWN, SDL_SCANCODE_S, Control::plus(SDL_CONTROLLER_AXIS_LEFTY)}}};
  }

  Payload input(PlayerControls& controls, const PlayerView& /*view*/) const override {
    return Payload::of(Input{controls.stick("left", "right", "up", "down").fixed()});
  }

  void draw_world(Canvas& canvas, const Scene& scene) override {
    const WorldState& world = scene.world;
    tiles_.draw(canvas, scene);
    world.each<Coin>([&](EntityId id, const Coin& coin) {
      if (coin.back_at <= world.now())
        canvas.disc(Point::of(world.box(id).centre()), 5, Colour::hex(0xf2c14e));
    });
    world.each<Player, Body>([&](EntityId id, const Player& player, const Body& /*body*/) {
      const Vec2 centre = world.box(id).centre();
      const Canvas::Nudge smooth(canvas, centre);
      canvas.disc(Point::of(centre), 6, Colour::hex(id == scene.self ? 0x6fe3a1 : 0xf4ecd8));
      canvas.text(player.name.view(), Point::of(centre) - Point{0, 16},
                  {.size_px = 6, .align = Align::Centre});
    });
  }

 private:
  TilePainter tiles_{Colour::hex(0x27476e), {{solid_tile, Colour::hex(0x12233a)}}};
};

}  // namespace

std::unique_ptr<Presenter> make_presenter() { return std::make_unique<Window>(); }

}  // namespace starter_game
