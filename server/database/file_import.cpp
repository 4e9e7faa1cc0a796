#include "server/database/file_import.hpp"

#include <fmt/core.h>

#include "net/secure/keys.hpp"
#include "platform/files.hpp"
#include "server/database/facts.hpp"
#include "sim/input_error.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_imported_bytes = std::size_t{64} << 20;

void move_imported_file(const std::filesystem::path& file, const Log& log) {
  const std::filesystem::path folder = file.parent_path() / "imported";
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  std::filesystem::path aside = folder / file.filename();
  for (int number = 2; std::filesystem::exists(aside, error); ++number)
    aside = folder / fmt::format("{}.{}", file.filename().string(), number);
  std::filesystem::rename(file, aside, error);
  if (error) {
    log(LogLevel::Warning,
        fmt::format("{:?} is imported, but cannot be moved aside: {}", file.string(), error.message()));
  } else {
    log(LogLevel::Info, fmt::format("imported {} into the database; the original is {:?}",
                                    file.filename().string(), aside.string()));
  }
}

}  // namespace

void import_file_once(Database& database, const std::filesystem::path& file, const Log& log,
                      const std::function<void(Connection&, const std::string&)>& import) {
  std::error_code unknown;
  if (std::filesystem::status(file, unknown).type() == std::filesystem::file_type::not_found) return;
  const std::string text = read_file(file, max_imported_bytes);
  const std::string fact = "imported " + file.filename().string();
  const std::string hash = key_text(keyed_hash({}, text));
  try {
    database.call([&](Connection& connection) {
      if (read_fact(connection, fact) == hash) return;
      import(connection, text);
      write_fact(connection, fact, hash);
    });
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}; mend it or move it away", file.string(), error.what()));
  } catch (const DatabaseError& error) {
    throw InputError(fmt::format("cannot import {} into the database: {}", file.string(), error.what()));
  }
  if (database.is_durable()) move_imported_file(file, log);
}

}  // namespace mastaba
