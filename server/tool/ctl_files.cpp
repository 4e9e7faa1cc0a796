#include "server/tool/ctl_files.hpp"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "platform/clock.hpp"
#include "platform/files.hpp"
#include "sim/input_error.hpp"

namespace mastaba {

Json save_download(const std::string& name, const std::string& bytes) {
  const std::filesystem::path file = std::filesystem::path(name).filename();
  if (std::filesystem::exists(file) && !bytes.starts_with(read_file(file, bytes.size())))
    throw InputError(fmt::format("{} is here already, with other content", file.string()));
  write_file_atomically(file, bytes);
  return {{"file", file.string()}, {"bytes", bytes.size()}};
}

HttpResponse fetch_backup(HttpClient& client, const std::string& route, std::filesystem::path file) {
  namespace fs = std::filesystem;
  if (file.empty() || fs::is_directory(file))
    file /= fmt::format("mastaba-backup-{:%Y%m%d-%H%M%S}.db", fmt::gmtime(unix_time_s()));
  if (fs::exists(file)) throw InputError(fmt::format("{} is there already", file.string()));
  // It gets its name only when it is whole. It holds passwords and addresses, so it is for its owner alone.
  const fs::path unfinished = file.string() + ".part";
  write_file_atomically(unfinished, "", FileAccess::OwnerOnly);
  try {
    const std::unique_ptr<AppendFile> out = reopen_append_file(unfinished);
    HttpResponse response =
        client.download(route, [&](std::string_view piece) { out->write(std::as_bytes(std::span(piece))); });
    if (response.status / 100 != 2 || response.content_type != "application/octet-stream") {
      fs::remove(unfinished);
      return response;
    }
    out->sync();
  } catch (...) {
    fs::remove(unfinished);
    throw;
  }
  fs::rename(unfinished, file);
  return {200, json_text({{"file", file.string()}, {"bytes", fs::file_size(file)}})};
}

}  // namespace mastaba
