#include "server/admin/rooms_file.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "platform/files.hpp"
#include "server/admin/fields.hpp"

namespace mastaba {
namespace {

constexpr std::size_t max_rooms_file_bytes = std::size_t{16} << 20;
constexpr std::array<std::string_view, 3> origin_names{"configuration", "admin", "player"};

RoomSpec spec_from(const Json& json) {
  if (!json.is_object()) throw InputError("a room must be an object");
  RoomSpec spec;
  for (const auto& entry : json.items()) spec.set(entry.key(), entry.value());
  return spec;
}

}  // namespace

std::vector<KeptRoom> read_rooms_file(const std::filesystem::path& file) {
  std::vector<KeptRoom> entries;
  if (!std::filesystem::exists(file)) return entries;
  const std::string text = read_file(file, max_rooms_file_bytes);
  try {
    const Json stored = parse_object(text);
    for (const Json& room : needed(stored, "rooms")) {
      const auto* origin = std::ranges::find(origin_names, as_text("origin", needed(room, "origin")));
      if (origin == origin_names.end()) throw InputError("a room has an unknown origin");
      const RoomSpec spec = spec_from(needed(room, "settings"));
      entries.push_back({static_cast<KeptRoom::Origin>(origin - origin_names.begin()), spec,
                         room.contains("configured") ? spec_from(room["configured"]) : spec});
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}; mend it or move it away", file.string(), error.what()));
  }
  return entries;
}

void write_rooms_file(const std::filesystem::path& file, const std::vector<KeptRoom>& entries) {
  Json rooms = Json::array();
  for (const KeptRoom& entry : entries) {
    rooms.push_back({{"origin", origin_names.at(static_cast<std::size_t>(entry.origin))},
                     {"settings", entry.spec.json()}});
    if (entry.origin == KeptRoom::Origin::Configuration && entry.spec != entry.configured)
      rooms.back()["configured"] = entry.configured.json();
  }
  write_file_atomically(file, json_text({{"rooms", rooms}}) + "\n", FileAccess::OwnerOnly);
}

}  // namespace mastaba
