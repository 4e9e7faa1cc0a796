// What a game's backend changes in the game: profiles, and the world, by the game's own commands.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "mastaba/sim/step.hpp"
#include "server/admin/routes/player_finding.hpp"
#include "server/database/matches/profiles.hpp"
#include "text/formats/record_input.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

using ProfileJob = std::function<ProfileBytes(Connection&, const Description&, const std::string& account)>;

// The job sees what the account's seats have gained up to now, and they get what it makes of that.
HttpResponse with_profile(const Call& call, bool changes_it, const ProfileJob& job) {
  if (call.game.definition().profile == nullptr) throw NotFound("this game keeps no profiles");
  const PlayerId account = changes_it ? find_only_account(call, call.name) : find_account(call, call.name);
  const auto refresh_seats = [&] {
    call.mailbox.call([&](Server& server) { server.refresh_profiles_of(account); });
  };
  refresh_seats();
  call.store.matches().wait_until_queued();
  const Description& type = call.game.profile();
  ProfileBytes profile;
  try {
    profile = call.database().call([&](Connection& connection) {
      if (call.store.matches().is_stalled())
        throw DatabaseError(DatabaseError::Cause::Busy, "it has yet to take the latest profiles");
      if (changes_it && !call.database().is_durable())
        throw DatabaseError(DatabaseError::Cause::Disk, "it is not on the disk");
      return job(connection, type, player_id_text(account));
    });
  } catch (const UnreadableProfile& error) {
    throw Conflict(fmt::format("{}; a PUT replaces it", error.what()));
  }
  try {
    if (changes_it) refresh_seats();
  } catch (const ServerStopping&) {
    // The change is stored. An error would make the caller repeat it.
    call.log(LogLevel::Info, "a changed profile reaches its seats at the next start");
  }
  return json_response(
      {{"account", player_id_text(account)}, {"profile", record_json(type, profile.data())}});
}

HttpResponse show_profile(const Call& call) { return with_profile(call, /*changes_it=*/false, read_profile); }

HttpResponse change_profile(const Call& call) {
  if (call.body.empty()) throw InputError("give set, add or both");
  return with_profile(call, /*changes_it=*/true,
                      [&](Connection& connection, const Description& type, const std::string& account) {
                        return edit_profile(connection, type, account, [&](std::byte* profile) {
                          if (call.body.contains("set")) read_record_json(type, call.body["set"], profile);
                          if (call.body.contains("add")) add_record_json(type, call.body["add"], profile);
                        });
                      });
}

HttpResponse put_profile(const Call& call) {
  return with_profile(call, /*changes_it=*/true,
                      [&](Connection& connection, const Description& type, const std::string& account) {
                        ProfileBytes profile = type.defaults;
                        read_record_json(type, value_in(call.body, "profile"), profile.data());
                        replace_profile(connection, type, account, profile.data());
                        return profile;
                      });
}

// The engine's own, such as Join, are not among them.
std::vector<std::size_t> server_commands_of(const Game& game) {
  std::vector<std::size_t> types;
  for (const CommandRule& rule : game.definition().commands) {
    if (rule.sender == Sender::Server) types.push_back(game.commands().find(rule.type->name).value());
  }
  return types;
}

HttpResponse list_commands(const Call& call) {
  Json commands = Json::array();
  for (const std::size_t index : server_commands_of(call.game)) {
    const Description& type = call.game.commands().types[index];
    Json allowed = Json::object();
    for (const Field& field : type.fields) {
      if (field.kind != FieldKind::ListCount) allowed[field.name] = field.allowed_values();
    }
    commands.push_back({{"name", type.name},
                        {"defaults", record_json(type, type.defaults.data())},
                        {"allowed", std::move(allowed)}});
  }
  return json_response({{"commands", std::move(commands)}});
}

WorldCommand command_in_body(const Call& call) {
  const std::string typed = text_in(call.body, "command");
  std::vector<std::string_view> names;
  for (const std::size_t index : server_commands_of(call.game)) {
    const Description& type = call.game.commands().types[index];
    names.emplace_back(type.name);
    if (!same_name(type.name, typed)) continue;
    WorldCommand command{.type = static_cast<std::uint8_t>(index)};
    std::ranges::copy(type.defaults, command.payload.bytes.begin());
    read_record_json(type, call.body.value("fields", Json::object()), command.payload.bytes.data());
    if (!type.valid(command.payload.bytes.data()))
      throw InputError("a field whose default is out of its range must be given");
    return command;
  }
  if (names.empty()) throw NotFound("this game has no server commands");
  throw NotFound(fmt::format("this game has no server command {}; it has {}", quoted_text(typed),
                             fmt::join(names, ", ")));
}

// A rule that throws closes its room, as one would that wants a player and is given none. So this tries it on
// a copy.
void try_command_on(Checkpoint match, const WorldCommand& command) {
  Scratch scratch(match.world.game());
  std::vector<WorldEvent> events;
  try {
    step(*match.stage, match.world, {&command, 1}, events, scratch);
  } catch (const std::exception& error) {
    throw InputError(fmt::format("the rules fail on that command, so it is not sent: {}", error.what()));
  }
}

HttpResponse send_command(const Call& call) {
  WorldCommand command = command_in_body(call);
  const Checkpoint match = call.with_room([](const Room& room) { return room.checkpoint(); });
  if (call.body.contains("player"))
    command.target = find_player_in_match(call, text_in(call.body, "player"), call.name).entity;
  try_command_on(match, command);
  const Tick tick = call.with_room([&](Room& room) {
    if (room.epoch() != match.room.epoch || room.wants_next_level() || !room.world().alive(command.target))
      throw Conflict("the match or the player has changed meanwhile, so the command is not sent: try again");
    room.submit(command);
    return room.world().tick() + 1;
  });
  return json_response({{"tick", tick}});
}

}  // namespace

// routes.hpp says how to add a route.
std::vector<Route> backend_routes() {
  return {{"GET", "/api/profiles/{player}", {}, show_profile},
          {"PATCH", "/api/profiles/{player}", {"set", "add"}, change_profile},
          {"PUT", "/api/profiles/{player}", {"profile"}, put_profile},
          {"GET", "/api/commands", {}, list_commands},
          {"POST", "/api/rooms/{room}/commands", {"command", "fields", "player"}, send_command}};
}

}  // namespace mastaba
