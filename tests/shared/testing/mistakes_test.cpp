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

template <class Number>
constexpr bool is_a_bound = requires(Number end) { field("arrows", &TooWide::arrows).tunable(end, end); };

// A fraction would lose all that follows its point.
static_assert(!std::is_constructible_v<Fixed, double> && std::is_constructible_v<Fixed, int>);
static_assert(!is_a_bound<double> && is_a_bound<int>);

TEST(AuthorsMistakes, InAListOfFieldsAreNamed) {
  EXPECT_THAT([] { description_of<TooWide>(); }, refused_with("quiver.arrows has a range"));
  EXPECT_THAT([] { description_of<NamedTwice>(); }, refused_with("hands.left is the name of two"));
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
