#include <nlohmann/json.hpp>

#include "server/admin/routes/routes.hpp"
#include "server/storage/file_names.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

std::string save_in(const Call& call) { return text_in(call.body, "name"); }

HttpResponse save_room(const Call& call) {
  const std::string name = Saves::name_to_write(save_in(call));
  const Checkpoint match = call.with_room([](const Room& room) { return room.checkpoint(); });
  call.saves().store(match, name);
  return json_response({{"name", name}, {"tick", match.world.tick()}}, 201);
}

HttpResponse load_room(const Call& call) {
  std::optional<Resumption> save = call.saves().find(save_in(call));
  if (!save) throw NotFound("there is no save named " + quoted_text(save_in(call)));
  return json_response({{"dropped", call.rooms.load(call.name, std::move(*save))}});
}

// A room that is gone is shown by its id.
std::string room_with_id(const std::map<std::string, std::string>& names, const std::string& id) {
  const auto found = names.find(room_in_file_name(id));
  return found != names.end() ? found->second : id;
}

HttpResponse list_saves(const Call& call) {
  const std::map<std::string, std::string> names = call.rooms.names_by_id();
  Json saves = Json::array();
  for (const SaveListing& save : call.saves().list()) {
    saves.push_back({{"name", save.name},
                     {"bytes", save.bytes},
                     {"saved_unix_s", save.saved_unix_s},
                     {"room", save.room_id ? Json(room_with_id(names, *save.room_id)) : Json()},
                     {"map", save.map ? Json(*save.map) : Json()}});
  }
  return json_response({{"saves", std::move(saves)}});
}

HttpResponse list_recording_files(const Call& call) {
  const std::map<std::string, std::string> names = call.rooms.names_by_id();
  Json recordings = Json::array();
  for (const RecordingFile& file : list_recordings(call.data_folder.archive().folder())) {
    recordings.push_back({{"name", file.path.filename().string()},
                          {"bytes", file.bytes},
                          {"room", room_with_id(names, file.room)},
                          {"started_unix_s", file.started_unix_s}});
  }
  return json_response({{"recordings", std::move(recordings)}});
}

// The name is looked up in the list, and never used as a path.
HttpResponse download_recording(const Call& call) {
  for (const RecordingFile& file : list_recordings(call.data_folder.archive().folder())) {
    if (file.path.filename().string() == call.name) return HttpResponse::download(file.path);
  }
  throw NotFound("there is no recording named " + quoted_text(call.name));
}

// The file is gone from the folder once it is open, so a download that breaks off leaves nothing behind.
HttpResponse download_backup(const Call& call) {
  call.store.await_try();
  const std::filesystem::path file = call.database().write_backup();
  HttpResponse response = HttpResponse::download(file);
  std::filesystem::remove(file);
  return response;
}

}  // namespace

// routes.hpp says how to add a route.
std::vector<Route> file_routes() {
  return {{"POST", "/api/rooms/{room}/save", {"name"}, save_room},
          {"POST", "/api/rooms/{room}/load", {"name"}, load_room},
          {"GET", "/api/saves", {}, list_saves},
          {"GET", "/api/recordings", {}, list_recording_files},
          {"GET", "/api/recordings/{file}", {}, download_recording},
          {"GET", "/api/backup", {}, download_backup}};
}

}  // namespace mastaba
