#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/authors/tiny_game.hpp"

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
              refused_with("a default of 'gearbox'"));
  EXPECT_THAT(game_where([](GameDefinition& game) { game.tuning = types<StartsOutside>(); }),
              refused_with("a default of 'gearbox'"));
}

}  // namespace
}  // namespace mastaba::test
