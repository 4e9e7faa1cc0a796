#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace mastaba {

// The files of a folder, read once. A request never touches the disk, so no path can lead out of the folder.
class Site {
 public:
  static constexpr std::size_t max_files = 4096;
  static constexpr std::size_t max_bytes = std::size_t{256} << 20;

  struct File {
    std::string bytes;
    std::string gzipped;  // from NAME.gz, if that is there
    std::string_view content_type;
    std::string tag;            // for ETag
    bool is_immutable = false;  // it lies in a folder that is named for its build
  };

  // Leaves out links and hidden files. Throws InputError if the folder holds no built client, or too much.
  explicit Site(const std::filesystem::path& folder);

  // Takes the target of a request, with its query. Null if there is no such file.
  const File* find(std::string_view target) const;
  // It tells one build of the client from another.
  const std::string& build() const { return build_; }

 private:
  void add(const std::string& name, std::string bytes);

  std::map<std::string, File, std::less<>> files_;
  std::string build_;
};

// Whether an Accept-Encoding header allows gzip.
bool accepts_gzip(std::string_view header);

}  // namespace mastaba
