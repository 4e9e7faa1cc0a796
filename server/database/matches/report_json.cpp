#include "server/database/matches/report_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "mastaba/sim/game.hpp"
#include "net/secure/keys.hpp"
#include "server/database/matches/profiles.hpp"

namespace mastaba {
namespace {

Json entrant_json(const Game& game, const MatchResult& result, const MatchResult::Entrant& player) {
  Json figures = Json::object();
  if (!player.figures.empty()) {
    const TypeTable& components = game.components();
    figures = record_json(components.types[components.find(game.definition().figures->name).value()],
                          player.figures.data());
  }
  const bool has_team = player.team >= 0 && player.team < std::ssize(result.teams);
  return {{"name", player.name},
          {"score", player.score},
          {"account", player.account == PlayerId{} ? Json() : Json(player_id_text(player.account))},
          {"bot", player.bot},
          {"team", has_team ? Json(result.teams[player.team].name) : Json()},
          {"figures", std::move(figures)}};
}

Json reported_result_json(const Game& game, const MatchReport& report, const MatchResult& result,
                          const std::string& recording, std::int64_t now_unix_s) {
  Json teams = Json::array();
  for (const MatchResult::Team& team : result.teams)
    teams.push_back({{"name", team.name}, {"score", team.score}});
  Json players = Json::array();
  for (const MatchResult::Entrant& player : result.players)
    players.push_back(entrant_json(game, result, player));
  const bool has_outcome = result.outcome == Outcome::Won || result.outcome == Outcome::Lost;
  return {{"id", report.match_id},
          {"room", result.room},
          {"map", result.stage->level().name},
          {"mode", result.mode},
          {"outcome",
           has_outcome ? Json(enum_names(Outcome{})[static_cast<std::size_t>(result.outcome)]) : Json()},
          {"seconds", std::round(static_cast<double>(result.play_ticks) * 100 / ticks_per_second) / 100},
          {"ended_unix_s", now_unix_s},
          {"from_save", result.from_save},
          {"teams", std::move(teams)},
          {"players", std::move(players)},
          {"recording",
           {{"file", recording.empty() ? Json() : Json(recording)},
            {"first_tick", result.first_tick},
            {"last_tick", report.tick}}}};
}

}  // namespace

Json report_json(const Game& game, const MatchReport& report, const std::string& recording,
                 std::int64_t now_unix_s) {
  Json json{{"match", report.match_id},
            {"tick", report.tick},
            {"resumes", report.resumes},
            {"shares", Json::array()}};
  if (report.result) {
    json["result"] = reported_result_json(game, report, *report.result, recording, now_unix_s);
    json["map_hash"] = LevelHash::of(report.result->stage->level()).hex();
  }
  for (const detail::ProfileShare& share : report.shares) {
    json["shares"].push_back({{"account", player_id_text(share.account)},
                              {"stint", static_cast<std::int64_t>(share.stint.id)},
                              {"loaded", share.stint.loaded},
                              {"after_end", share.stint.after_end},
                              {"last", share.is_last},
                              {"base", profile_fields_json(game.profile(), share.base.data())},
                              {"value", profile_fields_json(game.profile(), share.value.data())}});
  }
  return json;
}

}  // namespace mastaba
