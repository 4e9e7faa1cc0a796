#include "server/database/matches/match_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "net/secure/keys.hpp"
#include "platform/clock.hpp"
#include "server/database/matches/leaderboards.hpp"
#include "server/database/matches/map_versions.hpp"
#include "server/database/matches/profiles.hpp"
#include "server/database/matches/report_json.hpp"
#include "server/database/matches/results.hpp"

namespace mastaba {
namespace {

constexpr int players_counted_with_result = 1000;

std::size_t bytes_in_report(const MatchReport& report) {
  std::size_t bytes = sizeof report + report.requests.size() * sizeof(ProfileRequest);
  for (const detail::ProfileShare& share : report.shares) bytes += sizeof share + 2 * share.value.size();
  if (!report.result) return bytes;
  for (const MatchResult::Entrant& player : report.result->players)
    bytes += sizeof player + player.figures.size();
  return bytes;
}

BoardQuery query_of_people(std::string_view map, std::span<const PlayerId> team) {
  std::vector<std::string> accounts;
  for (const PlayerId account : team) accounts.push_back(player_id_text(account));
  return query_of_team(map, std::move(accounts));
}

Fixed fixed_of(double value) {
  return Fixed::from_raw(std::llround(std::clamp(value, -1e9, 1e9) * Fixed::raw_one));
}

std::vector<results::Bests> read_bests(Connection& connection, const Game& game, const Json& report,
                                       const BestsRequest& request) {
  const std::string map = report.at("result").at("map");
  const std::int64_t version = version_of_map(connection, map, report.at("map_hash"));
  BoardQuery query = query_of_people(map_on_boards(map, version), request.team);
  query.limit = 1;
  std::vector<results::Bests> all;
  const std::vector<results::Board>& boards = game.definition().leaderboards;
  for (std::size_t board = 0; board < boards.size(); ++board) {
    if (!boards[board].per_team) continue;
    const BoardPage page = read_leaderboard(connection, boards[board], query);
    all.push_back({.board = static_cast<std::uint8_t>(board),
                   .people = static_cast<std::uint8_t>(request.team.size()),
                   .of_team = fixed_of(page.own ? page.own->value : 0),
                   .of_server = fixed_of(page.standings.empty() ? 0 : page.standings.front().value)});
  }
  return all;
}

}  // namespace

bool is_fenced_off(Connection& connection, std::int64_t fence) {
  if (!connection.dialect().is_shared) return false;
  return !connection.run("SELECT 1 FROM revoked_fences WHERE fence = $1", {fence}).empty();
}

struct MatchStore::Job {
  std::size_t bytes = 0;
  std::string line;  // empty if it only asks for profiles
  std::vector<ProfileRequest> requests;
  std::optional<BestsRequest> bests;

  // What the latest try has found. It counts once that try is committed.
  struct Findings {
    std::vector<std::optional<ProfileBytes>> profiles;
    std::vector<results::Bests> bests;
    bool is_fenced = false;
    bool has_new_result = false;
    std::vector<std::size_t> given_up_deliveries;
    std::string warning;
  } found;
};

MatchStore::MatchStore(const Game& game, Database& database, Archive& archive,
                       const std::filesystem::path& spool_file, const std::vector<std::string>& receivers,
                       Log log)
    : game_(game), database_(database), archive_(archive), log_(std::move(log)), spool_(spool_file, log_) {
  for (const std::string& receiver : receivers) deliveries_.emplace_back(receiver);
  for (std::string& line : spool_.read_left_lines()) {
    ++stats_.waiting_reports;
    ++stats_.queued_reports;
    queue(std::make_shared<Job>(Job{.line = std::move(line)}));
  }
  database_.repeat(std::chrono::hours{1}, [&game](Connection& connection) {
    const bool is_filling = update_leaderboards(connection, game, players_counted_in_filling);
    const bool has_old_stints = drop_closed_stints(connection, unix_time_s());
    return is_filling || has_old_stints;
  });
}

void MatchStore::submit(MatchReport report) {
  const std::size_t bytes = bytes_in_report(report);
  if (stats_.waiting_reports >= max_waiting_reports || waiting_bytes_ + bytes > max_waiting_bytes) {
    for (ProfileRequest& request : report.requests) request.answer.set_value(std::nullopt);
    if (report.bests) report.bests->answer.set_value({});
    if (report.changes_anything()) ++stats_.lost_reports;
    if (!is_dropping_)
      log_(LogLevel::Error, "results and profiles are being lost, since too many wait for the database");
    is_dropping_ = true;
    return;
  }
  is_dropping_ = false;
  ++stats_.waiting_reports;
  ++stats_.queued_reports;
  stats_.waiting_requests += report.requests.size();
  waiting_bytes_ += bytes;
  const std::int64_t fence = fence_of ? fence_of(report.room) : 0;
  const auto held = std::make_shared<MatchReport>(std::move(report));
  archive_.between_pieces(held->room_id, [this, held, bytes, fence](const std::string& recording) {
    const auto job = std::make_shared<Job>(
        Job{.bytes = bytes, .requests = std::move(held->requests), .bests = std::move(held->bests)});
    if (held->changes_anything()) {
      Json json = report_json(game_, *held, recording, unix_time_s());
      if (fence != 0) json["fence"] = fence;
      job->line = json_text(json);
      job->bytes += job->line.size();
      waiting_bytes_ += job->line.size();
      spool_.append(job->line);
      archive_.between_syncs([this] { spool_.sync(); });
    }
    queue(job);
  });
}

void MatchStore::wait_until_queued() {
  const auto reached = std::make_shared<std::promise<void>>();
  const std::future<void> done = reached->get_future();
  archive_.between_pieces("", [reached](const std::string& /*file*/) { reached->set_value(); });
  if (done.wait_for(Database::longest_wait_for_turn) != std::future_status::ready)
    throw DatabaseError(DatabaseError::Cause::Busy, "the disk does not answer");
}

void MatchStore::queue(const std::shared_ptr<Job>& job) {
  database_.write(
      Database::Lane::Matches, [this, job](Connection& connection) { store(connection, *job); },
      [this, job] { finish(*job); });
}

void MatchStore::store(Connection& connection, Job& job) {
  job.found = {};
  Job::Findings found;
  // A line that a kill cut short was never followed by its tick, so recovery reports that tick again.
  const Json report = Json::parse(job.line, nullptr, /*allow_exceptions=*/false);
  const std::int64_t fence = report.is_object() ? report.value("fence", std::int64_t{0}) : 0;
  found.is_fenced = fence > 0 && is_fenced_off(connection, fence);
  if (report.is_object() && !found.is_fenced && fence >= 0) {
    const bool was_finished = has_result(connection, report.at("match"));
    found.has_new_result = report.contains("result") && !was_finished;
    if (found.has_new_result) {
      const std::int64_t serial = insert_result(connection, report["result"], report.value("map_hash", ""));
      update_leaderboards(connection, game_, players_counted_with_result);
      for (DeliveryQueue& receiver : deliveries_)
        found.given_up_deliveries.push_back(receiver.add(connection, serial));
    }
    if (game_.definition().profile != nullptr) found.warning = store_shares(connection, report, was_finished);
  }
  for (const ProfileRequest& request : job.requests) {
    try {
      found.profiles.emplace_back(read_profile(connection, game_.profile(), player_id_text(request.account)));
    } catch (const UnreadableProfile& error) {
      found.profiles.emplace_back();
      found.warning = error.what();
    }
  }
  if (job.bests) found.bests = read_bests(connection, game_, report, *job.bests);
  job.found = std::move(found);
}

// Recovery may play the end of a match again, and otherwise than the first time. The profiles must agree with
// the stored result, so once that is there, only the stints that began after the end count.
std::string MatchStore::store_shares(Connection& connection, const Json& report, bool was_finished) {
  const bool is_latest = report.at("resumes").get<bool>() || (report.contains("result") && !was_finished);
  std::string warning;
  for (const Json& share : report.at("shares")) {
    if (was_finished && !share.at("after_end").get<bool>()) continue;
    try {
      store_share(connection, game_.profile(), share, report.at("tick"), is_latest);
    } catch (const UnreadableProfile& error) {
      warning = error.what();
    }
  }
  return warning;
}

void MatchStore::finish(Job& job) {
  if (!job.line.empty()) spool_.note_stored(database_.is_durable());
  if (!job.found.warning.empty()) log_(LogLevel::Warning, job.found.warning);
  job.found.profiles.resize(job.requests.size());
  for (std::size_t i = 0; i < job.requests.size(); ++i)
    job.requests[i].answer.set_value(std::move(job.found.profiles[i]));
  if (job.bests) job.bests->answer.set_value(std::move(job.found.bests));
  if (job.found.has_new_result) {
    ++stats_.results;
    auto receiver = deliveries_.begin();
    for (const std::size_t given_up : job.found.given_up_deliveries) {
      if (given_up > 0 && receiver->given_up == 0)
        log_(LogLevel::Error, fmt::format("the {} has too long a backlog, and misses its oldest results",
                                          receiver->receiver()));
      receiver->given_up += given_up;
      ++receiver->added;
      ++receiver;
    }
  }
  stats_.waiting_requests -= job.requests.size();
  waiting_bytes_ -= job.bytes;
  if (job.found.is_fenced) ++stats_.fenced_reports;
  --stats_.waiting_reports;
  ++stats_.finished_reports;
}

std::future<Ranking> MatchStore::read_ranking(std::size_t board, const std::string& map,
                                              const LevelHash& map_hash, std::span<const PlayerId> accounts) {
  const auto answer = std::make_shared<std::promise<Ranking>>();
  std::future<Ranking> future = answer->get_future();
  database_.post([&boards = game_.definition().leaderboards, board, map, map_hash,
                  people = std::vector(accounts.begin(), accounts.end()), answer](Connection& connection) {
    const results::Board& wanted = boards.at(board);
    const std::string board_map = map_on_boards(map, version_of_map(connection, map, map_hash.hex()));
    BoardQuery query = wanted.per_team
                           ? query_of_people(board_map, people)
                           : BoardQuery{.map = board_map, .account = player_id_text(people.front())};
    query.limit = Ranking::max_leaders;
    const BoardPage page = read_leaderboard(connection, wanted, query);
    Ranking ranking{.board = static_cast<int>(board),
                    .board_count = static_cast<int>(boards.size()),
                    .title = std::string(wanted.title),
                    .map = wanted.per_map ? query.map : "",
                    .is_time = wanted.is_time,
                    .players = page.players};
    for (const BoardStanding& one : page.standings)
      ranking.rows.push_back({one.rank, one.name, one.value, one.account == query.account});
    if (page.own && page.own->rank > Ranking::max_leaders)
      ranking.rows.push_back({page.own->rank, page.own->name, page.own->value, true});
    answer->set_value(std::move(ranking));
  });
  return future;
}

}  // namespace mastaba
