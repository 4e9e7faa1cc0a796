#include "server/tool/ctl_actions.hpp"

#include <fmt/core.h>

#include "server/settings/settings_table.hpp"

namespace mastaba::ctl {
namespace {

// Settings are sent as they are typed, since only the server can resolve its paths and maps.
std::vector<Parameter> with_settings(std::vector<Parameter> parameters) {
  for (const Setting& setting : room_settings()) {
    parameters.push_back({setting.flag(), std::string(setting.name),
                          fmt::format("{}. {}", setting.help, setting.applies_text()),
                          setting.type == Setting::Type::Switch ? Value::Switch : Value::Text});
  }
  return parameters;
}

// An entry in one of these tables makes an action of `ctl`, which sends one request to the admin API.
std::vector<Action> server_and_room_actions() {
  const Parameter room{"ROOM", "", "Its name"};
  const Parameter cleared{"--clear", "clear",
                          "Settings that go back to the configuration's value, or the default",
                          Value::Cleared};
  const Parameter save{"SAVE", "name", "The save's name"};
  const Parameter map{"MAP", "map",
                      "Built in, or a file on the server; several, with commas, replace the rotation"};
  const Parameter mode{"--mode", "mode", "By default the map's own"};
  const Parameter bots{"COUNT", "bots", "In all", Value::Number};
  const Parameter text{"TEXT", "text", "One line"};
  const Parameter audience{"--room", "room", "Only in this room"};
  const Parameter recording{"NAME", "", "As listed"};
  return {
      {"health", "Exit with 0 if the ticks advance; needs no token", "GET", "/healthz"},
      {"rooms", "List the rooms, their players and their spectators", "GET", "/api/rooms"},
      {"room",
       "Show a room, and each of its settings with where it comes from",
       "GET",
       "/api/rooms/{}",
       {room}},
      {"settings", "Show the server's settings, and where each comes from", "GET", "/api/settings"},
      {"create", "Open a room", "POST", "/api/rooms", with_settings({{"ROOM", "name", "Its name"}})},
      {"set", "Change some of a room's settings", "PATCH", "/api/rooms/{}", with_settings({room, cleared})},
      {"close", "Close a room", "DELETE", "/api/rooms/{}", {room}},
      {"map", "Play that map now; then the rotation goes on", "POST", "/api/rooms/{}/map", {room, map, mode}},
      {"bots", "Set the number of a room's bots", "PATCH", "/api/rooms/{}", {room, bots}},
      {"pause", "Pause a room's match", "POST", "/api/rooms/{}/pause", {room}},
      {"resume", "End a pause", "POST", "/api/rooms/{}/pause", {room}, R"({"paused":false})"},
      {"announce", "Say something in the chat", "POST", "/api/announce", {text, audience}},
      {"save", "Save a room", "POST", "/api/rooms/{}/save", {room, save}},
      {"load", "Go on from a save", "POST", "/api/rooms/{}/load", {room, save}},
      {"saves", "List the saves", "GET", "/api/saves"},
      {"recordings", "List the recordings", "GET", "/api/recordings"},
      {"download", "Copy a recording into this folder", "GET", "/api/recordings/{}", {recording}},
      {"backup",
       "Copy the database into a new file",
       "GET",
       "/api/backup",
       {{"[FILE]", "", "By default mastaba-backup-DATE-TIME.db"}}},
      {"fleet", "List the fleet's servers and rooms", "GET", "/api/fleet"},
      {"move",
       "Move a live room to another server of the fleet",
       "POST",
       "/api/rooms/{}/move",
       {room, {"SERVER", "to", "Its public address, as HOST:PORT"}}},
      {"drain", "Admit no new players; in a fleet, also move the rooms away", "POST", "/api/drain"},
      {"undrain", "Admit them again", "DELETE", "/api/drain"},
  };
}

std::vector<Action> player_actions() {
  const Parameter in_room{"--room", "room", "Where to look for the player"};
  const Parameter player{"PLAYER", "player", "A name or an id"};
  const Parameter reason{"--reason", "reason", "Why"};
  const Parameter lifted{"TARGET", "", "Its number, or the player's name, id or address"};
  const std::vector<Parameter> sanction{
      {"[PLAYER]", "player", "A name or an id, of someone who is or has been here"},
      {"--with-address", "with_address", "The player's last address too", Value::Switch},
      {"--address", "address", "In place of a player: 192.0.2.7 or 192.0.2.0/24"},
      {"--seconds", "seconds", "By default for ever", Value::Number},
      {"--room", "room", "Where to look for the player; it holds in all rooms"},
      reason};
  return {
      {"players",
       "List the present and the latest players and spectators",
       "GET",
       "/api/players",
       {{"--search", "search", "A part of the name"}}},
      {"player",
       "Show someone's names, visits, bans and mutes",
       "GET",
       "/api/players/{}",
       {{"PLAYER", "", "A name or an id"}}},
      {"kick",
       "Remove a player or a spectator, who may come back",
       "POST",
       "/api/kick",
       {player, in_room, reason}},
      {"god", "Turn god mode on for a player", "POST", "/api/god", {player, in_room}},
      {"ungod", "Turn god mode off", "POST", "/api/god", {player, in_room}, R"({"granted":false})"},
      {"ban", "Ban an account or addresses from all rooms", "POST", "/api/bans", sanction},
      {"unban", "Lift a ban", "DELETE", "/api/bans/{}", {lifted}},
      {"bans", "List the bans", "GET", "/api/bans"},
      {"mute", "Keep an account or addresses out of the chat of all rooms", "POST", "/api/mutes", sanction},
      {"unmute", "Lift a mute", "DELETE", "/api/mutes/{}", {lifted}},
      {"mutes", "List the mutes", "GET", "/api/mutes"},
      {"promote",
       "Make someone a moderator, who can kick, mute, ban and change the map from the game",
       "POST",
       "/api/moderators",
       {player}},
      {"demote", "Take that role away", "DELETE", "/api/moderators/{}", {{"PLAYER", "", "A name or an id"}}},
      {"moderators", "List the moderators", "GET", "/api/moderators"},
      {"forget",
       "Erase someone from the database",
       "POST",
       "/api/forget",
       {player, {"--keep-sanctions", "keep_sanctions", "Their bans and mutes stay", Value::Switch}}},
  };
}

std::vector<Action> history_actions() {
  const Parameter room{"--room", "room", "Only in this room"};
  const Parameter player{"--player", "player", "Only of this player, by name or id"};
  const Parameter before{"--before", "before", "The next page, as the page before says"};
  const Parameter limit{"--limit", "limit", "At most this many"};
  return {
      {"results",
       "List the results of matches, newest first",
       "GET",
       "/api/results",
       {room,
        {"--map", "map", "Only on this map"},
        {"--mode", "mode", "Only in this mode"},
        player,
        before,
        limit}},
      {"result",
       "Show a result with each player's figures",
       "GET",
       "/api/results/{}",
       {{"ID", "", "As listed"}}},
      {"leaderboards", "List the game's leaderboards", "GET", "/api/leaderboards"},
      {"leaderboard",
       "Show a leaderboard",
       "GET",
       "/api/leaderboards/{}",
       {{"NAME", "", "As listed"},
        {"--map", "map", "For a leaderboard that goes by map"},
        {"--player", "player", "Also show where this player stands"},
        {"--skip", "skip", "Leave out this many leaders"},
        limit}},
      {"chat",
       "Search the chat, newest first",
       "GET",
       "/api/chat",
       {{"[TEXT]", "search", "A part of the line"}, room, player, before, limit}},
      {"log", "List what admins have done, newest first", "GET", "/api/log", {player, before, limit}},
  };
}

std::vector<Action> backend_actions() {
  const Parameter player{"PLAYER", "", "A name or an id"};
  return {
      {"profile", "Show someone's profile", "GET", "/api/profiles/{}", {player}},
      {"edit-profile",
       "Change someone's profile",
       "PATCH",
       "/api/profiles/{}",
       {player,
        {"--set", "set", R"(New values, such as '{"xp":100}')", Value::JsonObject},
        {"--add", "add", R"(Numbers to add, such as '{"xp":-5}')", Value::JsonObject}}},
      {"commands", "List the game's server commands", "GET", "/api/commands"},
      {"command",
       "Send one of the game's server commands",
       "POST",
       "/api/rooms/{}/commands",
       {{"ROOM", "", "Its name"},
        {"COMMAND", "command", "As listed"},
        {"[FIELDS]", "fields", "A JSON object", Value::JsonObject},
        {"--player", "player", "Its target; by default the world"}}},
  };
}

}  // namespace

std::vector<Action> all_actions() {
  std::vector<Action> all;
  for (const std::vector<Action>& some :
       {server_and_room_actions(), player_actions(), history_actions(), backend_actions()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

}  // namespace mastaba::ctl
