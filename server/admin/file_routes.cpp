#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "server/access/user_text.hpp"
#include "server/admin/api.hpp"
#include "server/admin/fields.hpp"
#include "server/storage/file_names.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_download_bytes = std::size_t{256} << 20;

std::string save_in(const Call& call) { return save_name(as_text("name", needed(call.body, "name"))); }

HttpResponse save_room(const Call& call) {
  const std::string name = save_in(call);
  const Checkpoint room =
      call.controls.mailbox.call([&](Server& server) { return room_named(server, call.name).checkpoint(); });
  call.controls.storage.save(room, name);
  return json_response({{"name", name}, {"tick", room.world.tick()}}, 201);
}

HttpResponse load_room(const Call& call) {
  const std::string name = save_in(call);
  const std::filesystem::path file = call.controls.storage.save_file(name);
  if (!std::filesystem::exists(file)) throw NotFound("there is no save named " + quoted_text(name));
  call.controls.rooms.load(call.name, file);
  return done_response();
}

HttpResponse list_saves(const Call& call) {
  std::map<std::string, std::uintmax_t> sizes;
  std::error_code ignored;
  for (const auto& file :
       std::filesystem::directory_iterator(call.controls.storage.folder() / "saves", ignored)) {
    if (file.path().extension() == ".mrec") sizes[file.path().stem()] = file.file_size(ignored);
  }
  Json saves = Json::array();
  for (const auto& [name, bytes] : sizes) saves.push_back({{"name", name}, {"bytes", bytes}});
  return json_response({{"saves", std::move(saves)}});
}

HttpResponse list_recording_files(const Call& call) {
  Json recordings = Json::array();
  for (const RecordingFile& file : list_recordings(call.controls.storage.archive().folder()))
    recordings.push_back({{"name", file.path.filename().string()}, {"bytes", file.bytes}});
  return json_response({{"recordings", std::move(recordings)}});
}

// Found in the list, so the name never becomes a path.
HttpResponse download_recording(const Call& call) {
  for (const RecordingFile& file : list_recordings(call.controls.storage.archive().folder())) {
    if (file.path.filename().string() == call.name)
      return {200, read_file(file.path, max_download_bytes), "application/octet-stream"};
  }
  throw NotFound("there is no recording named " + quoted_text(call.name));
}

}  // namespace

std::vector<Route> file_routes() {
  return {{"POST", "/api/rooms/{room}/save", {"name"}, save_room},
          {"POST", "/api/rooms/{room}/load", {"name"}, load_room},
          {"GET", "/api/saves", {}, list_saves},
          {"GET", "/api/recordings", {}, list_recording_files},
          {"GET", "/api/recordings/{file}", {}, download_recording}};
}

}  // namespace mastaba
