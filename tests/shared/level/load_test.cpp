#include <fstream>
#include <random>

#include "level/codec.hpp"
#include "level/summary.hpp"
#include "sim/input_error.hpp"
#include "tests/shared/level/maps.hpp"
#include "tests/support/seed.hpp"

namespace mastaba::test {
namespace {

using Loading = MapFolder;

TEST_F(Loading, ABuiltInMapFindsItsTilesetAndTemplate) {
  const Level level = load_level("YARD", sample_files());
  EXPECT_EQ(level.name, "yard");
  EXPECT_EQ(summarize_level(level), (LevelSummary{3, 2, 16, 16, 5, 3}));
  const Traits traits{"light", {{"lit", true}, {"radius", 2.5_fx}}};
  EXPECT_EQ(level.objects.at(1),
            (LevelObject{2, "torch", traits, {{20, 0.5_fx}, {36, 16.5_fx}}, {3}, {}, false, true, 1}));
}

TEST_F(Loading, AnUnknownNameListsTheBuiltInMaps) {
  const std::vector<EmbeddedFile> files{{"b.tmx", ""}, {"set.tsx", ""}, {"a.tmx", ""}};
  EXPECT_TRUE(refuses([&] { load_level("c", files); }, R"(such as "./c", or one of: a, b)"));
  EXPECT_TRUE(refuses([&] { load_level("a.tmx", files); }, "No such file"));
}

TEST_F(Loading, ANameIsNeverAFileEvenIfThereIsOne) {
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(write("cave", tmx("")).parent_path());
  EXPECT_TRUE(refuses([&] { load_level("cave", sample_files()); }, "no map named"));
  EXPECT_EQ(load_level("./cave", sample_files()).name, "cave");
  std::filesystem::current_path(before);
}

TEST_F(Loading, OnlyTiledsExtensionsMakeANameAFile) {
  EXPECT_TRUE(refuses([] { load_level("level.1", sample_files()); }, "no map named"));
  EXPECT_TRUE(refuses([] { load_level("Cave.TMX", sample_files()); }, "No such file"));
}

TEST_F(Loading, FormatFolderLineEndsAndByteOrderMarkChangeNothing) {
  const Level clean = load_level("yard", sample_files());
  for (const EmbeddedFile& file : sample_files()) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char letter : file.bytes) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
    write(std::filesystem::path("Mes cartes/été") / file.name, saved);
  }
  for (const char* name : {"yard.tmx", "yard.tmj"}) {
    const Level level = load_level((folder() / "Mes cartes/été" / name).string(), sample_files());
    EXPECT_EQ(level, clean) << name;
    EXPECT_EQ(LevelHash::of(level), LevelHash::of(clean)) << name;
  }
  EXPECT_EQ(load_level(write("Vallée des rois.TMX", tmx("")).string(), {}).name, "Vallée des rois");
}

TEST_F(Loading, ADamagedFileIsRefusedOrGivesALevelThatSurvivesTheCodec) {
  std::mt19937_64 random(seed());
  constexpr std::string_view letters = "0123456789-.e,\"<>/{}[]: \xC3\xFF";
  int accepted = 0;
  int rejected = 0;
  for (int round = 0; round < 4'000; ++round) {
    std::vector<EmbeddedFile> files(sample_files().begin(), sample_files().end());
    EmbeddedFile& victim = files[random() % files.size()];
    std::string bytes(victim.bytes);
    bytes.replace(random() % bytes.size(), random() % 3, random() % 6, letters[random() % letters.size()]);
    victim.bytes = bytes;
    if (victim.name == "yard.tmj") files.front().bytes = bytes;

    Level level;
    try {
      level = load_level("yard", files);
    } catch (const InputError&) {
      ++rejected;
      continue;
    }
    ++accepted;
    ASSERT_EQ(decode_level(encode_level(level)), level) << bytes;
  }
  EXPECT_GT(accepted, 100);
  EXPECT_GT(rejected, 100);
}

// Maps that Tiled and other editors wrote. They are not ours to ship, so they lie beside the checkout.
TEST(Corpus, EveryMapHasItsExpectedFiguresOrIsRefusedByName) {
  const std::filesystem::path corpus = MASTABA_CORPUS;
  std::ifstream table(corpus / "expected.tsv");
  if (!table) GTEST_SKIP() << "there are no maps at " << corpus;
  std::string path;
  std::getline(table, path);
  std::string orientation;
  int infinite = 0;
  int rows = 0;
  for (LevelSummary expected; table >> path >> orientation >> infinite >> expected.width >> expected.height >>
                              expected.tile_w >> expected.tile_h >> expected.cells >> expected.objects;
       ++rows) {
    SCOPED_TRACE(path);
    if (orientation == "orthogonal") {
      const Level level = load_level((corpus / path).string(), {});
      EXPECT_EQ(summarize_level(level), expected);
      EXPECT_EQ(decode_level(encode_level(level)), level);
    } else {
      EXPECT_TRUE(refuses([&] { load_level((corpus / path).string(), {}); }, "the map is \"" + orientation));
    }
  }
  EXPECT_TRUE(table.eof());
  EXPECT_GT(rows, 0);
}

}  // namespace
}  // namespace mastaba::test
