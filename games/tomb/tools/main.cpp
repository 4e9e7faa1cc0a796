#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <span>

#include "tomb/tools/tmx.hpp"

int main(int argc, char** argv) {
  CLI::App app("Write Tomb's generated maps", "tomb-arenas");
  std::filesystem::path folder;
  app.add_option("folder", folder, "Where the maps go: games/tomb/maps")->required();
  bool tenth = false;
  app.add_flag("--tenth", tenth, "Write only tenth.tmx, for benchmarks");
  app.set_version_flag("--version", "tomb-arenas " MASTABA_VERSION);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& help_or_mistake) {
    return app.exit(help_or_mistake) == 0 ? 0 : 2;
  }

  std::error_code shows_when_writing;
  std::filesystem::create_directories(folder, shows_when_writing);
  using namespace tomb::arenas;
  for (const Plan& plan : tenth ? std::span(&tenth_plan, 1) : std::span<const Plan>(plans)) {
    const std::filesystem::path path = folder / (std::string(plan.name) + ".tmx");
    std::ofstream file(path, std::ios::binary);
    file << to_tmx(lay_out(plan)) << std::flush;
    if (!file) {
      std::cerr << "tomb-arenas: cannot write " << path << '\n';
      return 1;
    }
  }
}
