#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "client/sdl.hpp"
#include "mastaba/sim/step.hpp"
#include "sim/input_error.hpp"
#include "tomb/client/presenter.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba {
namespace {

Sprites sprites_of(std::string_view text) { return read_sprites(std::array{EmbeddedFile{"art.txt", text}}); }

TEST(Sprites, AreOutlinedAndDyed) {
  const Sprite dot =
      sprites_of("\uFEFFcolour k #010203\r\ndye 1 ffffff\r\n\r\nsprite dot k\r\n1\r\n").at("dot");
  const Colour none{0, 0, 0, 0};
  const Colour edge{1, 2, 3};
  EXPECT_EQ(dot.pixels, (std::vector{none, edge, none, edge, Colour{}, edge, none, edge, none}));
  EXPECT_EQ(dot.dyed, (std::vector{none, none, none, none, Colour{}, none, none, none, none}));
}

TEST(Sprites, HaveFramesSideBySideThatLoop) {
  const Sprite dot = sprites_of("colour k 010203\nsprite dot\nk. .k ..\n").at("dot");
  ASSERT_EQ(dot.frame_count(), 3);
  EXPECT_EQ(dot.frame(1).pixels, (std::vector{Colour{0, 0, 0, 0}, Colour{1, 2, 3}}));
  EXPECT_EQ(&dot.frame(3), &dot);
  EXPECT_EQ(&dot.frame(-1), &dot.frame(2));
}

TEST(Sprites, AMistakeIsNamedWithItsLine) {
  const auto refusal = [](const char* text) {
    return testing::ThrowsMessage<InputError>(testing::HasSubstr(text));
  };
  EXPECT_THAT([] { sprites_of("sprite a\n..\n...\n"); }, refusal("art.txt:3: the row should have 2"));
  EXPECT_THAT([] { sprites_of("sprite a\n. .\n.\n"); }, refusal("art.txt:3: the row should have 2 frames"));
  EXPECT_THAT([] { sprites_of("\nsprite a\n.q\n"); }, refusal("art.txt:2: 'q' is no colour"));
  EXPECT_THAT([] { sprites_of("sprite\n.\n"); }, refusal("art.txt:1: the sprite has no name"));
  for (const char* line : {"colour k fff", "colour k 12345g", "colour k 010203ff", "colour ka 010203"})
    EXPECT_THAT([&] { sprites_of(line); }, refusal("art.txt:1: expected a letter and RRGGBB"));
}

// Draws Tomb into memory.
class Painting : public testing::Test {
 protected:
  static constexpr Point size{640, 360};

  static Level empty_level() {
    return {.width_tiles = 40, .height_tiles = 23, .tile_width_px = 16, .tile_height_px = 16};
  }

  std::string picture_of(const WorldState& world) {
    const Leaderboard nobody;
    canvas.begin_frame();
    presenter->draw_world(canvas, {.stage = std::make_shared<const Stage>(stage),
                                   .world = world,
                                   .leaderboard = nobody,
                                   .play_ticks = [](EntityId /*entity*/) { return 4.0; },
                                   .view = {0, 0, size.x, size.y}});
    SDL_RenderFlush(renderer.get());
    return {static_cast<const char*>(surface->pixels), static_cast<std::size_t>(surface->pitch * size.y)};
  }

  WorldState world_with(const Kind& kind, StateId state) const {
    const Game& game = stage.game();
    WorldState world(game);
    const EntityId entity = world.create();
    for (std::size_t column = 0; column < game.components().types.size(); ++column) {
      if ((kind.present & bit_of(column)) != 0)
        world.add(entity, column, stage.tuning().first_value(kind, column));
    }
    world.add(entity, Behaviour{.archetype = game.id_of(*kind.archetype), .state = state});
    world.add(entity, Position{.local = {320, 180}});
    if (kind.archetype == game.definition().player) world.add<Player>(entity);
    return world;
  }

  Stage stage{tomb::game(), empty_level()};
  std::unique_ptr<Presenter> presenter = tomb::make_presenter();
  Surface surface{SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_RGB888)};
  SdlPointer<SDL_Renderer, SDL_DestroyRenderer> renderer{SDL_CreateSoftwareRenderer(surface.get())};
  Canvas canvas{*renderer, size, presenter->sprites()};
};

TEST_F(Painting, ShowsEveryKindInEveryStateButThoseMeantToBeUnseen) {
  const std::vector<std::string_view> unseen{"world", "match", "whip", "spawn", "lesson", "cutscene"};
  const std::string bare = picture_of(WorldState(stage.game()));
  for (const Kind& kind : stage.game().kinds()) {
    for (const StateId state : kind.states.empty() ? std::vector{StateId::None} : kind.states) {
      const std::string_view state_name = stage.game().state(state).name;
      const bool hidden = std::ranges::count(unseen, kind.archetype->name) > 0;
      EXPECT_EQ(picture_of(world_with(kind, state)) == bare, hidden)
          << kind.archetype->name << " " << state_name;
    }
  }
}

}  // namespace
}  // namespace mastaba
