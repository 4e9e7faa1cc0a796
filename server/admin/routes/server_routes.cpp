#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "server/admin/routes/routes.hpp"
#include "text/unicode/user_text.hpp"

namespace mastaba {
namespace {

// Of a secret, only whether it is set is shown.
Json shown_value(const Setting& setting, const SettingValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  return setting.secret && text != nullptr ? Json(!text->empty()) : Setting::json(value);
}

Json table_entry_json(const Setting& setting, const Game& game) {
  const bool is_integer = setting.type == Setting::Type::Integer;
  const bool may_be_none = setting.type == Setting::Type::Choice && setting.default_value == SettingValue();
  return {{"name", setting.name},
          {"type", setting.type_name()},
          {"help", setting.help},
          {"default", may_be_none ? Json("") : shown_value(setting, setting.default_value)},
          {"applies", setting.applies_text()},
          {"secret", setting.secret},
          {"minimum", is_integer ? Json(setting.least) : Json()},
          {"maximum", is_integer ? Json(setting.most) : Json()},
          {"choices", setting.offers != nullptr ? Json(setting.offers(game)) : Json(setting.choices)}};
}

HttpResponse show_settings(const Call& call) {
  Json table = Json::array();
  for (const Setting& setting : room_settings()) table.push_back(table_entry_json(setting, call.game));
  return json_response({{"room", std::move(table)}, {"server", settings_json(call.rooms.server_settings())}});
}

HttpResponse announce(const Call& call) {
  const std::string text = clean_text(text_in(call.body, "text"), ChatLine::max_text_bytes + 4);
  if (text.empty() || text.size() > ChatLine::max_text_bytes)
    throw InputError(fmt::format("text must have from 1 to {} bytes", ChatLine::max_text_bytes));
  const std::string room = call.room_in_body();
  call.mailbox.call(
      [&](Server& server) { server.announce(room.empty() ? nullptr : &room_named(server, room), text); });
  return done_response();
}

template <bool Drains>
HttpResponse set_draining(const Call& call) {
  call.rooms.set_draining(Drains);
  return done_response();
}

HttpResponse show_draining(const Call& call) {
  return json_response(
      {{"draining", call.mailbox.call([](Server& server) { return server.census().draining; })}});
}

}  // namespace

Json settings_json(const LayeredSettings& settings) {
  Json json = Json::object();
  for (const Setting& setting : settings.table) {
    const SettingValue& value = settings.value(setting.name);
    json[std::string(setting.name)] = {{"value", shown_value(setting, value)},
                                       {"text", setting.text(value)},
                                       {"layer", settings.layer_of(setting.name)}};
  }
  return json;
}

// The room's own "mode" and "bots" are those of the running match.
bool is_listed_with_room(const Setting& setting) {
  using enum Setting::Type;
  const bool is_plain = setting.type == Switch || setting.type == Integer || setting.type == Choice;
  return is_plain && setting.name != "mode" && setting.name != "bots";
}

// routes.hpp says how to add a route.
std::vector<Route> server_routes() {
  return {{"GET", "/api/settings", {}, show_settings},
          {"POST", "/api/announce", {"text", "room"}, announce},
          {"GET", "/api/drain", {}, show_draining},
          {"POST", "/api/drain", {}, set_draining<true>},
          {"DELETE", "/api/drain", {}, set_draining<false>}};
}

}  // namespace mastaba
