#include <gmock/gmock.h>

#include "tests/shared/testing/tiny_game.hpp"

namespace mastaba::test {
namespace {

struct TooWide {
  std::uint8_t arrows = 0;

  static constexpr auto describe() {
    return record("quiver", field("arrows", &TooWide::arrows).range(0, 300));
  }
};

struct NamedTwice {
  bool left = false;
  bool right = false;

  static constexpr auto describe() {
    return record("hands", field("left", &NamedTwice::left), field("left", &NamedTwice::right));
  }
};

struct StartsOutside {
  std::uint8_t gear = 0;

  static constexpr auto describe() {
    return component("gearbox", Sees::Owner, field("gear", &StartsOutside::gear).tunable(1, 5));
  }
};

struct HalfAnArrow {
  std::uint8_t arrows = 0;

  static constexpr auto describe() {
    return record("quiver", field("arrows", &HalfAnArrow::arrows).range(0, 2.5));
  }
};

struct Fractions {
  Fixed drag = 0.5_fx;
  Fixed lean;

  static constexpr auto describe() {
    return record("fractions", field("drag", &Fractions::drag).tunable(0.1_fx, 0.99),
                  field("lean", &Fractions::lean).tunable(-0.25, 2));
  }
};

struct Grudge {
  EntityId against;

  static constexpr auto describe() {
    return component("grudge", Sees::Server, field("against", &Grudge::against)).kept();
  }
};

auto refused_with(const std::string& text) {
  return testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(text));
}

auto game_where(auto change) {
  return [change] {
    GameDefinition definition = tiny_definition();
    change(definition);
    const Game game(definition);
  };
}

// A fraction would lose all that follows its point.
static_assert(!std::is_constructible_v<Fixed, double> && std::is_constructible_v<Fixed, int>);

TEST(AuthorsMistakes, InAListOfFieldsAreNamed) {
  EXPECT_THAT([] { description_of<TooWide>(); }, refused_with("quiver.arrows has a range"));
  EXPECT_THAT([] { description_of<NamedTwice>(); }, refused_with("hands.left is the name of two"));
  EXPECT_THAT([] { description_of<HalfAnArrow>(); }, refused_with("quiver.arrows is a whole number"));
}

TEST(Ranges, TakeFractions) {
  const std::vector<Field>& fields = description_of<Fractions>().fields;
  EXPECT_EQ(fields[0].min, (0.1_fx).raw());
  EXPECT_EQ(fields[0].max, (0.99_fx).raw());
  EXPECT_EQ(fields[0].allowed_values(), "a number from 0.1 to 0.99");
  EXPECT_EQ(fields[1].allowed_values(), "a number from -0.25 to 2");
}

TEST(AuthorsMistakes, AboutTeamsAndTimelinesAreNamed) {
  static const Archetype frozen{.name = "frozen", .easing = Easing{.share_per_tick = 0}};
  EXPECT_THAT(game_where([](GameDefinition& game) { game.archetypes = {&frozen}; }),
              refused_with("easing of 'frozen'"));
  EXPECT_THAT(game_where([](GameDefinition& game) { game.modes = {{.name = "duel", .teams = {{"red"}}}}; }),
              refused_with("'red' needs a size"));
  EXPECT_THAT(game_where([](GameDefinition& game) {
                game.modes = {{.name = "melee", .teams = std::vector<TeamDefinition>(9, {"any", 1})}};
              }),
              refused_with("more than 8 teams"));
  EXPECT_THAT(game_where([](GameDefinition& game) { game.players = {3, 2}; }), refused_with("least number"));
  EXPECT_THAT(game_where([](GameDefinition& game) { game.input_delay_ticks = 9; }),
              refused_with("from 0 to 8 ticks"));
  EXPECT_THAT(game_where([](GameDefinition& game) { game.visibility.margin_px = -1; }),
              refused_with("is negative"));
  EXPECT_THAT(game_where([](GameDefinition& game) { game.components = types<Grudge>(); }),
              refused_with("'grudge' is kept"));
}

TEST(AuthorsMistakes, InTheDefinitionAreNamed) {
  static const Archetype hidden{.name = "hidden"};
  EXPECT_THAT(game_where([](GameDefinition& game) { game.match = &hidden; }),
              refused_with("Reach::Everyone"));
  EXPECT_THAT(game_where([](GameDefinition& game) { game.view_size = {}; }),
              refused_with("view has no size"));
  EXPECT_THAT(game_where([](GameDefinition& game) { game.input = &description_of<StartsOutside>(); }),
              refused_with("gearbox.gear is out of its range"));
  EXPECT_THAT(game_where([](GameDefinition& game) { game.tuning = types<StartsOutside>(); }),
              refused_with("gearbox.gear is out of its range"));
}

}  // namespace
}  // namespace mastaba::test
