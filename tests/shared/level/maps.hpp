#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "level/load.hpp"
#include "tests/support/temp_folder.hpp"

namespace mastaba::test {

// The files of maps/. yard.tmj is Tiled's export of yard.tmx.
std::span<const EmbeddedFile> sample_files();

// A map of 2 x 2 tiles of 16 pixels around `body`, which begins on line 2.
std::string tmx(std::string_view body, std::string_view attributes = "");
std::string tmj(std::string_view members);
std::string csv_layer(std::string_view cells, std::string_view attributes = "");
std::string base64_layer(std::string_view bytes, std::string_view compression);
std::string object_layer(std::string_view objects);

std::string repeated(std::string_view text, std::size_t times);
std::string little_endian(const std::vector<std::uint32_t>& gids);
std::string compressed(const std::string& bytes, std::string_view compression);
std::string to_base64(std::string_view bytes);
std::vector<std::uint32_t> bits_of(const TileLayer& layer);

// Whether the action throws an InputError with these words in it.
testing::AssertionResult refuses(const std::function<void()>& action, std::string_view words);

// A test with a folder of its own to write maps in.
class MapFolder : public testing::Test {
 protected:
  std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
  Level read(std::string_view map) {
    warnings.clear();
    return load_level(write("map.tmx", map).string(), {},
                      [&](const std::string& text) { warnings += text + "\n"; });
  }
  testing::AssertionResult refused(std::string_view map, std::string_view words) {
    return refuses([&] { read(map); }, words);
  }
  const std::filesystem::path& folder() const { return folder_.path(); }

  std::string warnings;  // of the last read, a line each

 private:
  TempFolder folder_;
};

}  // namespace mastaba::test
