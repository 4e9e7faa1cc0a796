#include <CLI/App.hpp>
#include <span>

#include "cli/program.hpp"
#include "platform/files.hpp"
#include "tomb/tools/layout.hpp"
#include "tomb/tools/tmx.hpp"

int main(int argc, char** argv) {
  CLI::App app("Write Tomb's generated maps", "tomb-arenas");
  std::filesystem::path folder;
  app.add_option("folder", folder, "Where the maps go: games/tomb/maps")->required();
  bool tenth = false;
  app.add_flag("--tenth", tenth, "Write only tenth.tmx, for benchmarks");
  return mastaba::run_program(app, argc, argv, [&] {
    using Plans = std::span<const tomb::arenas::Plan>;
    for (const tomb::arenas::Plan& plan :
         tenth ? Plans(&tomb::arenas::tenth_plan, 1) : Plans(tomb::arenas::plans)) {
      mastaba::write_file_atomically(folder / (std::string(plan.name) + ".tmx"),
                                     tomb::arenas::to_tmx(tomb::arenas::lay_out(plan)));
    }
    return mastaba::exit_success;
  });
}
