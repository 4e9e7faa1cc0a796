#pragma once

#include "client/sdl.hpp"
#include "mastaba/sim/step.hpp"
#include "tomb/client/figures/figure_tracker.hpp"
#include "tomb/client/presenter.hpp"
#include "tomb/rules/hero/hero.hpp"
#include "tomb/rules/tomb.hpp"

namespace tomb::client {

// A world in which figures are posed and no rule runs, and a canvas in memory.
class Studio {
 public:
  explicit Studio(Point view_size, int scale = 1)
      : surface(SDL_CreateRGBSurfaceWithFormat(0, view_size.x * scale, view_size.y * scale, 32,
                                               SDL_PIXELFORMAT_RGB888)),
        canvas(*renderer, view_size, make_presenter()->sprites()) {
    scene.view = {0, 0, view_size.x, view_size.y};
  }

  // As others see it: without a velocity.
  EntityId add(const Archetype& archetype, const State& state, Vec2 feet) {
    const Kind& kind = game().kind(game().id_of(archetype));
    const EntityId entity = world.create();
    for (std::size_t column = 0; column < game().components().types.size(); ++column) {
      if ((kind.present & bit_of(column)) != 0)
        world.add(entity, column, stage.tuning().first_value(kind, column));
    }
    world.remove<Velocity>(entity);
    world.add(entity, Behaviour{.archetype = game().id_of(archetype)});
    world.add(entity, Position{.local = feet});
    if (&archetype == &hero::archetype) world.add<Player>(entity);
    enter(entity, state);
    return entity;
  }

  void enter(EntityId entity, const State& state) {
    auto& behaviour = world.get<Behaviour>(entity);
    const Kind& kind = game().kind(behaviour.archetype);
    for (const StateId id : kind.states) {
      if (&game().state(id) == &state) behaviour.state = id;
    }
  }

  // For the next frame.
  template <class Event>
  void announce(const Event& event, EntityId subject) {
    pending_.push_back({.type = static_cast<std::uint8_t>(game().events().index.of<Event>()),
                        .subject = subject,
                        .position = world.position(subject),
                        .payload = Payload::of(event)});
  }

  // Makes the scene show this tick. Every state began at tick 0.
  const Scene& at(double ticks) {
    events_ = std::exchange(pending_, {});
    scene.events = events_;
    scene.seconds = ticks / ticks_per_second;
    scene.play_ticks = [ticks](EntityId /*entity*/) { return ticks; };
    return scene;
  }

  // The window's pixels, in which black is untouched.
  template <class Draw>
  std::vector<std::uint32_t> picture(Draw draw) {
    canvas.begin_frame();
    draw();
    SDL_RenderFlush(renderer.get());
    const auto* pixels = static_cast<const std::uint32_t*>(surface->pixels);
    std::vector<std::uint32_t> colours(pixels, pixels + std::ptrdiff_t{surface->w} * surface->h);
    for (std::uint32_t& colour : colours) colour &= 0xFFFFFF;
    return colours;
  }

  void draw_figures(double ticks) {
    const std::span<const Figure> figures = tracker.update(at(ticks));
    draw_enemies(canvas, scene, figures);
    draw_heroes(canvas, scene, figures);
  }

  const Stage stage{game(),
                    {.width_tiles = 40, .height_tiles = 23, .tile_width_px = 16, .tile_height_px = 16}};
  WorldState world = create_world(stage, {.mode = arena_mode}, 1);
  Leaderboard leaderboard;
  Scene scene{.stage = std::make_shared<const Stage>(stage), .world = world, .leaderboard = leaderboard};
  FigureTracker tracker;
  Surface surface;
  SdlPointer<SDL_Renderer, SDL_DestroyRenderer> renderer{SDL_CreateSoftwareRenderer(surface.get())};
  Canvas canvas;

 private:
  std::vector<WorldEvent> pending_;
  std::vector<WorldEvent> events_;
};

}  // namespace tomb::client
