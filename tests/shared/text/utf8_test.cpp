#include "text/utf8.hpp"

#include <gtest/gtest.h>

namespace mastaba {
namespace {

TEST(Utf8, OnlyALeadingByteOrderMarkAndOuterSpacesAreDropped) {
  EXPECT_EQ(trimmed(decode_text("\xEF\xBB\xBF \tx \xEF\xBB\xBFy\r\n")), "x \xEF\xBB\xBFy");
  EXPECT_EQ(decode_text("\xEF\xBB"), "\xEF\xBB");
  EXPECT_EQ(trimmed(decode_text(" \n")), "");
}

TEST(Utf8, CutOverlongAndSurrogateSequencesAreNotText) {
  EXPECT_TRUE(is_utf8("caf\xC3\xA9"));
  for (const char* bytes : {"caf\xE9", "\xC3", "\xC0\xAF", "\xED\xA0\x80"})
    EXPECT_FALSE(is_utf8(bytes)) << bytes;
}

}  // namespace
}  // namespace mastaba
