#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "client/drawing/pixel_art.hpp"
#include "sim/input_error.hpp"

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

TEST(Enlarging, MixesOnlyWhereAnEdgeFallsWithinAPixel) {
  const Colour black{0, 0, 0};
  const Colour grey{100, 100, 100};
  const Colour light{200, 200, 200};
  EXPECT_EQ(enlarged({black, light}, {2, 1}, {4, 1}), (std::vector{black, black, light, light}));
  EXPECT_EQ(enlarged({black, light}, {1, 2}, {1, 5}), (std::vector{black, black, grey, light, light}));
}

}  // namespace
}  // namespace mastaba
