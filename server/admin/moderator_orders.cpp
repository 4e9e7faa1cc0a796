#include "server/admin/moderator_orders.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "server/settings/rotation_reader.hpp"

namespace mastaba {
namespace {

// A map of the room's rotation may be a file.
std::string map_or_file(const AdminContext& context, const ModeratorOrder& order) {
  for (const std::string& map : maps_of(context.game, context.rooms.settings_of({order.room}).at(0))) {
    if (std::filesystem::path(map).stem() == order.map) return map;
  }
  return order.map;
}

HttpRequest request_for(const AdminContext& context, const ModeratorOrder& order) {
  if (order.action == Order::Action::ChangeMap)
    return {"POST", fmt::format("/api/rooms/{}/map", order.room),
            json_text({{"map", Json::array({map_or_file(context, order)})}})};
  Json body{
      {"player", player_id_text(order.target)}, {"room", order.room}, {"reason", "a moderator's decision"}};
  if (order.action == Order::Action::Kick) return {"POST", "/api/kick", json_text(body)};
  body["seconds"] = std::int64_t{order.minutes} * 60;
  return {"POST", order.action == Order::Action::Mute ? "/api/mutes" : "/api/bans", json_text(body)};
}

}  // namespace

void carry_out(const AdminContext& context, const ModeratorOrder& order) try {
  const HttpResponse response = answer_admin(context, request_for(context, order), order.moderator);
  // An error may name the server's files, which are none of a moderator's business.
  const char* outcome = response.status / 100 == 2 ? "Done." : "That has failed. The server's log says why.";
  if (response.status / 100 != 2)
    context.log(LogLevel::Warning, fmt::format("a moderator's order has failed: {:?}", response.body));
  context.mailbox.call([&](Server& server) { server.notify(order.room, order.moderator, outcome); });
} catch (const ServerStopping&) {
  return;  // the moderator is being sent away too
}

}  // namespace mastaba
