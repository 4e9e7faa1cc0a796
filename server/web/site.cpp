#include "server/web/site.hpp"

#include <fmt/core.h>

#include <array>
#include <boost/beast/core/string.hpp>
#include <boost/beast/http/rfc7230.hpp>

#include "platform/files.hpp"
#include "sim/input_error.hpp"
#include "text/utf8.hpp"

namespace mastaba {
namespace {

std::string_view content_type_of(std::string_view name) {
  constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".txt", "text/plain; charset=utf-8"},
      {".json", "application/json"},
      {".wasm", "application/wasm"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".ico", "image/x-icon"},
  });
  for (const auto& [ending, type] : types) {
    if (name.ends_with(ending)) return type;
  }
  return "application/octet-stream";
}

std::map<std::string, std::string> read_folder(const std::filesystem::path& folder) try {
  std::map<std::string, std::string> contents;
  std::size_t bytes = 0;
  for (std::filesystem::recursive_directory_iterator next(folder), end; next != end; ++next) {
    if (next->path().filename().string().starts_with('.')) {
      next.disable_recursion_pending();
      continue;
    }
    if (next->is_symlink() || !next->is_regular_file()) continue;
    bytes += next->file_size();
    if (contents.size() == Site::max_files || bytes > Site::max_bytes) {
      throw InputError(fmt::format("{} holds more than {} files or {} MiB", folder.string(), Site::max_files,
                                   Site::max_bytes >> 20));
    }
    contents[next->path().lexically_relative(folder).generic_string()] =
        read_file(next->path(), Site::max_bytes);
  }
  return contents;
} catch (const std::filesystem::filesystem_error& error) {
  throw InputError(fmt::format("cannot read {}: {}", folder.string(), error.code().message()));
}

}  // namespace

Site::Site(const std::filesystem::path& folder) {
  // This also keeps a mistyped folder, such as the data folder, from being published.
  std::error_code missing;
  if (!std::filesystem::is_regular_file(folder / "build.txt", missing))
    throw InputError(fmt::format("{} holds no browser client. scripts/build-web makes one", folder.string()));
  std::map<std::string, std::string> contents = read_folder(folder);
  build_ = trimmed(decode_text(contents["build.txt"]));
  for (auto& [name, bytes] : contents) {
    const auto plain = name.ends_with(".gz") ? files_.find(name.substr(0, name.size() - 3)) : files_.end();
    if (plain != files_.end()) {
      plain->second.gzipped = std::move(bytes);
    } else {
      add(name, std::move(bytes));
    }
  }
  // A static host has no such file, which is how a page knows whether it comes from a game's server.
  add("server.json", "{}\n");
}

void Site::add(const std::string& name, std::string bytes) {
  const std::string tag = fmt::format("W/\"{:x}\"", std::hash<std::string>()(bytes));
  files_[name] = {.bytes = std::move(bytes),
                  .content_type = content_type_of(name),
                  .tag = tag,
                  .is_immutable = name.starts_with(build_ + "/")};
}

const Site::File* Site::find(std::string_view target) const {
  if (!target.starts_with('/')) return nullptr;
  const std::string_view name = target.substr(1, target.find('?') - 1);
  const auto found = files_.find(name.empty() ? "index.html" : name);
  return found != files_.end() ? &found->second : nullptr;
}

bool accepts_gzip(std::string_view header) {
  for (const auto& [coding, parameters] : boost::beast::http::ext_list({header.data(), header.size()})) {
    if (!boost::beast::iequals(coding, "gzip")) continue;
    for (const auto& [name, value] : parameters) {
      if (boost::beast::iequals(name, "q") && value.find_first_not_of("0.") == decltype(value)::npos)
        return false;
    }
    return true;
  }
  return false;
}

}  // namespace mastaba
