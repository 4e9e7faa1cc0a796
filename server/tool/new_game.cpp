#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "mastaba/sim/embedded_file.hpp"
#include "platform/files.hpp"
#include "server/tool/commands.hpp"
#include "sim/input_error.hpp"
#include "text/formats/json.hpp"

namespace mastaba {

std::span<const EmbeddedFile> starter_files();

namespace {

constexpr std::size_t max_new_name_bytes = 24;

// The tool bears the program's name, which must not be that of another target or file of the build, or the
// engine's.
constexpr std::array<std::string_view, 21> taken_program_names{
    "all",       "clean",          "debug",         "depend",      "general",
    "generated", "help",           "install",       "mastaba",     "optimized",
    "package",   "package-docker", "package-linux", "package-web", "package-windows",
    "packages",  "play",           "preinstall",    "shipping",    "test",
    "web"};

struct GameNames {
  std::string title;    // Space Race
  std::string program;  // space-race
  std::string scope;    // space_race_game, since a bare name may be a keyword or a function of the C library
};

GameNames names_from(const std::string& typed) {
  const auto fits = [](unsigned char letter) {
    return letter < 128 && (std::isalnum(letter) != 0 || letter == ' ' || letter == '-' || letter == '_');
  };
  if (typed.empty() || typed.size() > max_new_name_bytes || !std::ranges::all_of(typed, fits) ||
      std::isalpha(static_cast<unsigned char>(typed.front())) == 0) {
    throw InputError(
        fmt::format("{:?} cannot name programs: begin with a letter, and use at most {} of A to Z, digits, "
                    "spaces, '-' and '_'. "
                    "The title that players see can be any text, and is changed in the game's files",
                    typed, max_new_name_bytes));
  }
  GameNames names;
  bool begins_word = true;
  for (const unsigned char letter : typed) {
    const bool is_in_word = std::isalnum(letter) != 0;
    if (is_in_word && begins_word && !names.title.empty()) {
      names.title += ' ';
      names.program += '-';
    }
    if (is_in_word) {
      names.title += static_cast<char>(begins_word ? std::toupper(letter) : letter);
      names.program += static_cast<char>(std::tolower(letter));
    }
    begins_word = !is_in_word;
  }
  names.scope = names.program + "_game";
  std::ranges::replace(names.scope, '-', '_');
  if (std::ranges::count(taken_program_names, names.program) > 0) names.program += "-game";
  return names;
}

// It goes through the text once, since a new name may hold an old one.
std::string with_names(std::string_view text, const GameNames& names) {
  const std::array<std::pair<std::string_view, std::string_view>, 3> changes{
      {{"starter_game", names.scope}, {"starter", names.program}, {"Starter", names.title}}};
  std::string changed;
  while (!text.empty()) {
    const auto change =
        std::ranges::find_if(changes, [&](const auto& one) { return text.starts_with(one.first); });
    changed += change == changes.end() ? text.substr(0, 1) : change->second;
    text.remove_prefix(change == changes.end() ? 1 : change->first.size());
  }
  return changed;
}

std::string quoted_for_shell(const std::string& word) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("/._-").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return quoted + "'";
}

// A repository that was just made, or a folder that an editor has opened, has only hidden files.
void require_room_in(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder)) return;
  if (!std::filesystem::is_directory(folder)) throw InputError(fmt::format("{} is a file", folder.string()));
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!entry.path().filename().string().starts_with('.'))
      throw InputError(fmt::format("{} is not empty, so nothing was written", folder.string()));
  }
}

}  // namespace

int print_new_game(const std::string& folder, bool as_json) {
  if (folder.empty()) throw InputError("the game needs a name");
  std::filesystem::path whole = std::filesystem::absolute(folder).lexically_normal();
  if (!whole.has_filename()) whole = whole.parent_path();
  const GameNames names = names_from(whole.filename().string());
  require_room_in(folder);
  for (const EmbeddedFile& file : starter_files())
    write_file_if_missing(std::filesystem::path(folder) / file.name, with_names(file.bytes, names),
                          FileAccess::Default);
  if (as_json) {
    fmt::print("{}\n",
               json_text({{"folder", whole.string()}, {"program", names.program}, {"title", names.title}}));
  } else {
    fmt::print(
        "{0} is in {1}. To play it:\n  cmake -S {1} -B {2}\n  cmake --build {2} --parallel --target play\n",
        names.title, quoted_for_shell(folder),
        quoted_for_shell((std::filesystem::path(folder) / "build").string()));
  }
  return exit_success;
}

}  // namespace mastaba
