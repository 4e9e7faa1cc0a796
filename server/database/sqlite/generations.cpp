#include "server/database/sqlite/generations.hpp"

#include <fmt/core.h>

#include <fstream>
#include <vector>

#include "server/database/connection.hpp"
#include "sim/input_error.hpp"
#include "text/numbers.hpp"

namespace mastaba {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view generation_prefix = "mastaba-";

std::vector<fs::path> files_with_extension(const fs::path& folder, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  return files;
}

// 0 for a file of another name.
std::uint64_t generation_of(const fs::path& file) {
  const std::string stem = file.stem().string();
  if (!stem.starts_with(generation_prefix)) return 0;
  const std::uint64_t number = parse_number<std::uint32_t>(stem.substr(generation_prefix.size())).value_or(0);
  return generation_file(file.parent_path(), number) == file ? number : 0;
}

}  // namespace

fs::path generation_file(const fs::path& folder, std::uint64_t number) {
  return folder / fmt::format("{}{}.db", generation_prefix, number);
}

fs::path log_of_database(const fs::path& file) { return file.string() + "-wal"; }

std::uint64_t find_generation(const fs::path& folder) {
  std::error_code error;
  for (const fs::path& unfinished : files_with_extension(folder, ".tmp")) remove_database_files(unfinished);
  const std::vector<fs::path> files = files_with_extension(folder, ".db");
  std::uint64_t newest = 0;
  for (const fs::path& file : files) {
    if (generation_of(file) == 0 && files.size() > 1) {
      throw InputError(fmt::format(
          "{:?} is not the only database in its folder: to restore it, move the others away", file.string()));
    }
    newest = std::max(newest, generation_of(file));
  }
  if (files.empty()) {
    const std::vector<fs::path> logs = files_with_extension(folder, ".db-wal");
    if (logs.empty() || fs::file_size(logs[0], error) == 0) return 0;
    throw InputError(fmt::format(
        "the database of {:?} is missing: put it back, or move the whole folder away", logs[0].string()));
  }
  if (newest > 0) return newest;

  const fs::path first = generation_file(folder, 1);
  remove_database_files(first);  // The log of another database would damage this one.
  if (fs::exists(log_of_database(files[0])))
    fs::rename(log_of_database(files[0]), log_of_database(first), error);
  if (!error) fs::rename(files[0], first, error);
  if (error) throw InputError(fmt::format("cannot restore {:?}: {}", files[0].string(), error.message()));
  fs::permissions(folder, fs::perms::owner_all, error);
  return 1;
}

void remove_generations_before(const fs::path& folder, std::uint64_t number) {
  for (const fs::path& file : files_with_extension(folder, ".db")) {
    if (generation_of(file) > 0 && generation_of(file) < number) remove_database_files(file);
  }
}

void remove_database_files(const fs::path& file) {
  std::error_code missing;
  for (const char* suffix : {"-wal", "-shm", "-journal", ""}) fs::remove(file.string() + suffix, missing);
}

void make_empty_private_file(const fs::path& file) {
  std::error_code error;
  const bool is_new_folder = fs::create_directories(file.parent_path(), error);
  if (is_new_folder) fs::permissions(file.parent_path(), fs::perms::owner_all, error);
  if (!std::ofstream(file)) {
    throw DatabaseError(DatabaseError::Cause::Disk, fmt::format("cannot make {:?}: {}", file.string(),
                                                                std::generic_category().message(errno)));
  }
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, error);
}

}  // namespace mastaba
