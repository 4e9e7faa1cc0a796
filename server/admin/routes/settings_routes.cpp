#include <nlohmann/json.hpp>

#include "server/admin/api.hpp"

namespace mastaba {
namespace {

// A secret's is only whether it is there.
Json shown_value(const Setting& setting, const SettingValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  return setting.secret && text != nullptr ? Json(!text->empty()) : Setting::json(value);
}

Json entry_json(const Setting& setting, const Game& game) {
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
  for (const Setting& setting : room_settings()) table.push_back(entry_json(setting, call.controls.game));
  return json_response(
      {{"room", std::move(table)}, {"server", settings_json(call.controls.rooms.server_settings())}});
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

std::vector<Route> settings_routes() { return {{"GET", "/api/settings", {}, show_settings}}; }

}  // namespace mastaba
