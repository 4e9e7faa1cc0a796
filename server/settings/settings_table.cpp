// To add a setting:
// 1. Give it an entry in room_table or server_table, as setting.hpp describes. An integer needs `most`, and
//    players' private rooms inherit only what has `for_player_rooms`. The entry makes the flag, the variable
//    and the TOML key, and for a room also the API's key, the option of `ctl` and the dashboard's field.
// 2. For a room, add a field to RoomOptions (server/room/room_options.hpp), set it in room_options_of below,
//    and read it from Room::options(). The server's own settings are read in server/daemon/run_server.cpp.
// 3. Run scripts/update-settings, which writes it into openapi.json and docs/configuration.md.

#include "server/settings/settings_table.hpp"

#include <algorithm>

#include "net/protocol/constants.hpp"
#include "net/protocol/invitation.hpp"
#include "net/protocol/query.hpp"
#include "platform/files.hpp"

namespace mastaba {
namespace {

using Type = Setting::Type;
using enum Setting::Applies;

constexpr std::uint64_t max_players_or_bots = 4000;

SettingValue count_of(std::uint64_t number) { return number; }
SettingValue text_of(std::string_view text) { return std::string(text); }

std::vector<std::string> mode_names(const Game& game) {
  std::vector<std::string> names;
  for (const Mode& mode : game.definition().modes) names.emplace_back(mode.name);
  return names;
}

const std::vector<Setting> room_table{
    {.name = "map",
     .type = Type::Maps,
     .help = "A rotation of up to 64 built-in maps or Tiled files; by default the game's first map",
     .applies = NextMatch,
     .offers = built_in_maps},
    {.name = "mode",
     .type = Type::Choice,
     .help = "The mode of play; by default each map's own",
     .applies = NextMatch,
     .offers = mode_names},
    {.name = "tuning",
     .type = Type::Path,
     .help = "A TOML file that overrides the game's numbers",
     .for_player_rooms = true},
    {.name = "max_players",
     .type = Type::Integer,
     .default_value = count_of(64),
     .least = 1,
     .most = max_players_or_bots,
     .help = "Places for players, besides the server's bots, as far as the game holds them"},
    {.name = "max_spectators",
     .type = Type::Integer,
     .most = max_players_or_bots,
     .help = "Places for spectators; 0 turns watching off; by default 32, or 0 in a game that hides anything",
     .for_player_rooms = true},
    {.name = "bots",
     .type = Type::Integer,
     .default_value = count_of(0),
     .most = max_players_or_bots,
     .help = "Bots that are always there"},
    {.name = "bot_fill",
     .type = Type::Integer,
     .default_value = count_of(0),
     .most = max_players_or_bots,
     .help = "While anyone plays, bots make up this many players",
     .for_player_rooms = true},
    {.name = "bot_skill",
     .type = Type::Choice,
     .default_value = text_of("normal"),
     .choices = {"easy", "normal", "hard"},
     .help = "How well the bots play",
     .for_player_rooms = true},
    {.name = "password",
     .type = Type::Text,
     .most = max_password_bytes,
     .help = "The room's own password, or empty for none; by default the server's",
     .secret = true},
    {.name = "unlisted",
     .type = Type::Switch,
     .default_value = false,
     .help = "Leave the room out of the public list, so that only its name finds it"},
    {.name = "lobby",
     .type = Type::Switch,
     .default_value = false,
     .help = "Begin each match only when its players are ready",
     .applies = NextMatch},
    {.name = "votes",
     .type = Type::Switch,
     .default_value = true,
     .help = "Let players vote for the next map, a restart, a pause or a kick"},
    {.name = "endless",
     .type = Type::Switch,
     .default_value = false,
     .help = "Start the match at once and never end it",
     .applies = NextMatch},
    {.name = "seed",
     .type = Type::Seed,
     .help = "The seed of the worlds; by default a random one",
     .applies = NextMatch},
};

const std::vector<Setting> server_table{
    {.name = "bind",
     .type = Type::Text,
     .default_value = text_of("0.0.0.0"),
     .help = "The IPv4 address to listen on",
     .applies = AtRestart},
    {.name = "port",
     .type = Type::Integer,
     .default_value = count_of(default_port),
     .most = 65535,
     .help = "The UDP port; 0 picks a free one",
     .applies = AtRestart},
    {.name = "http",
     .type = Type::Text,
     .default_value = text_of(default_http_address),
     .help = "ADDR:PORT of the admin API, the dashboard and the metrics; or off",
     .applies = AtRestart},
    {.name = "web",
     .type = Type::Path,
     .help = "Serve the browser client in this folder, on the TCP port with the number of port",
     .applies = AtRestart},
    {.name = "webrtc_port",
     .type = Type::Integer,
     .most = 65535,
     .help = "The UDP port for browsers; by default port plus 10, and 0 picks a free one",
     .applies = AtRestart},
    {.name = "web_bind",
     .type = Type::Text,
     .help = "The IPv4 or IPv6 address for browsers; by default as bind, where 0.0.0.0 takes IPv6 too",
     .applies = AtRestart},
    {.name = "web_url",
     .type = Type::Text,
     .most = WebAddresses::max_url_bytes,
     .help = "The page's address in invitations, if a proxy serves it",
     .applies = AtRestart},
    {.name = "web_proxy",
     .type = Type::Text,
     .help = "The IP addresses of your proxies, with commas between them; only their X-Forwarded-For counts",
     .applies = AtRestart},
    {.name = "web_public_ip",
     .type = Type::Text,
     .help = "The IP addresses at which browsers reach webrtc_port, if the page's own does not tell them",
     .applies = AtRestart},
    {.name = "server_name",
     .type = Type::Text,
     .default_value = text_of(""),
     .most = ServerFace::max_name_bytes,
     .help = "What players see in their lists of servers, and on joining"},
    {.name = "motd",
     .type = Type::Text,
     .default_value = text_of(""),
     .most = ServerFace::max_motd_bytes,
     .help = "The message of the day, which they see there too"},
    {.name = "max_per_address",
     .type = Type::Integer,
     .least = 1,
     .most = 4095,
     .help = "Connections, and seats, for one IP address; by default 64, and any number from loopback",
     .applies = AtRestart},
    {.name = "max_connections",
     .type = Type::Integer,
     .default_value = count_of(4095),
     .least = 64,
     .most = 4095,
     .help = "Connections in all, of which 32 are kept for telling newcomers that the server is full",
     .applies = AtRestart},
    {.name = "database",
     .type = Type::Text,
     .default_value = text_of(""),
     .most = 4096,
     .help = "The postgresql:// URL of the fleet to join; by default SQLite in the data folder",
     .applies = AtRestart,
     .secret = true},
    {.name = "public_address",
     .type = Type::Text,
     .help = "HOST:PORT at which players reach this server of a fleet; by default what Agones says, or bind "
             "and port",
     .applies = AtRestart},
    {.name = "agones",
     .type = Type::Switch,
     .default_value = false,
     .help = "Report to the Agones sidecar",
     .applies = AtRestart},
    {.name = "log_format",
     .type = Type::Choice,
     .default_value = text_of("text"),
     .choices = {"text", "json"},
     .help = "The format of the log on standard error",
     .applies = AtRestart},
    {.name = "admin_token",
     .type = Type::Text,
     .default_value = text_of(""),
     .most = 4096,
     .help = "The admin's token; by default admin.token in the data folder, made if missing",
     .secret = true},
    {.name = "password",
     .type = Type::Text,
     .default_value = text_of(""),
     .most = max_password_bytes,
     .help = "What players must give to join a room that has no password of its own",
     .secret = true},
    {.name = "token_key",
     .type = Type::Text,
     .help = "The public key of the matchmaker whose connect tokens admit players",
     .applies = AtRestart},
    {.name = "key_file",
     .type = Type::Path,
     .help = "The server's secret key; by default server.key in the data folder, made on the first start",
     .applies = AtRestart},
    {.name = "new_key",
     .type = Type::Switch,
     .default_value = false,
     .help = "Start although the data folder was used with a key that is now missing or another",
     .applies = AtRestart},
    {.name = "player_rooms",
     .type = Type::Integer,
     .default_value = count_of(0),
     .most = max_rooms_in_server,
     .help = "Private rooms that players may open"},
    {.name = "player_room_maps",
     .type = Type::Maps,
     .help = "The maps of those rooms; by default all built-in maps"},
    {.name = "data_dir",
     .type = Type::Path,
     .help = "The folder for the server's own files; by default the folder server in the game's user data",
     .applies = AtRestart},
    {.name = "record",
     .type = Type::Switch,
     .default_value = true,
     .help = "Record each room, so that it survives a crash",
     .applies = AtRestart},
    {.name = "recordings_mb",
     .type = Type::Integer,
     .default_value = count_of(2048),
     .least = 1,
     .most = 100'000'000,
     .help = "The disk budget in MiB; past it the oldest recordings are removed",
     .applies = AtRestart},
    {.name = "chat_days",
     .type = Type::Integer,
     .default_value = count_of(30),
     .most = 36500,
     .help = "Days for which the database keeps chat; 0 keeps none",
     .applies = AtRestart},
    {.name = "address_days",
     .type = Type::Integer,
     .default_value = count_of(30),
     .most = 36500,
     .help = "Days for which the database keeps addresses, except those in bans and mutes that hold; 0 keeps "
             "none",
     .applies = AtRestart},
    {.name = "webhook",
     .type = Type::Text,
     .default_value = text_of(""),
     .most = 4096,
     .help = "An http:// or https:// URL to which each result is posted",
     .applies = AtRestart,
     .secret = true},
    {.name = "webhook_secret",
     .type = Type::Text,
     .default_value = text_of(""),
     .most = 4096,
     .help =
         "The secret that signs those posts; by default webhook.secret in the data folder, made if missing",
     .applies = AtRestart,
     .secret = true},
    {.name = "webhook_ca_file",
     .type = Type::Path,
     .help = "The PEM certificates to trust for the webhook; by default the system's",
     .applies = AtRestart},
    {.name = "fresh",
     .type = Type::Switch,
     .default_value = false,
     .help = "Start new matches, and not where the last ones stopped",
     .applies = AtRestart},
    {.name = "watch",
     .type = Type::Switch,
     .default_value = false,
     .help = "Show each saved map or tuning file in the running match",
     .applies = AtRestart},
    {.name = "load",
     .type = Type::Save,
     .help = "The room main goes on from the save of this name, or from a file",
     .applies = AtRestart},
    {.name = "save",
     .type = Type::Text,
     .help = "On stopping, save the room main under this name",
     .applies = AtRestart},
};

}  // namespace

SettingsTable room_settings() { return room_table; }
SettingsTable server_settings() { return server_table; }

RoomOptions room_options_of(const LayeredSettings& settings, std::uint64_t random_seed) {
  const auto count = [&](std::string_view name) { return static_cast<int>(settings.number(name)); };
  RoomOptions room;
  room.names_map = settings.has("map") || settings.has("mode");
  room.endless = settings.is_on("endless");
  room.seed = settings.has("seed") ? settings.number("seed") : random_seed;
  room.max_players = count("max_players");
  if (settings.has("max_spectators")) room.max_spectators = count("max_spectators");
  room.bots = {count("bots"), {.skill = static_cast<Skill>(settings.choice("bot_skill")), .seed = room.seed}};
  room.bot_fill = count("bot_fill");
  if (settings.has("password")) room.password = settings.text("password");
  room.lobby = settings.is_on("lobby");
  room.votes = settings.is_on("votes");
  room.unlisted = settings.is_on("unlisted");
  return room;
}

std::filesystem::path data_folder_of(const std::string& data_dir) {
  return data_dir.empty() ? user_folder(UserFolder::Data) / "server" : std::filesystem::path(data_dir);
}

std::vector<std::string> built_in_maps(const Game& game) {
  std::vector<std::string> maps;
  for (const EmbeddedFile& file : game.definition().maps) {
    if (!map_name(file).empty()) maps.emplace_back(map_name(file));
  }
  std::ranges::stable_partition(maps,
                                [&](const std::string& map) { return map == game.definition().default_map; });
  return maps;
}

}  // namespace mastaba
