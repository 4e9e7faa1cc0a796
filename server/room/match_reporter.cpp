#include "server/room/match_reporter.hpp"

#include "mastaba/sim/leaderboard.hpp"
#include "mastaba/tools/teams.hpp"
#include "net/secure/keys.hpp"
#include "platform/threads/is_ready.hpp"
#include "sim/players.hpp"
#include "sim/profiles/stints.hpp"

namespace mastaba {
namespace {

std::vector<std::byte> figures_of(const WorldState& world, EntityId player) {
  const Description* figures = world.game().definition().figures;
  if (figures == nullptr) return {};
  const std::size_t column = world.game().components().find(figures->name).value();
  if (!world.has(player, column)) return {};
  return {world.bytes(player, column), world.bytes(player, column) + figures->size()};
}

}  // namespace

MatchReporter::MatchReporter(const RoomOptions& options, RoomNote& note, WorldState& world,
                             const Seats& seats)
    : options_(options), note_(note), world_(world), sink_(options.startup.match_sink) {
  if (sink_ != nullptr && world.game().definition().profile != nullptr)
    profiles_.emplace(world, seats, report_, *sink_);
}

void MatchReporter::name_match() {
  note_.match = {key_text(random_key()).substr(0, 32), world_.tick(), world_.now()};
  has_reported_end_ = false;
  bests_ = {};
}

void MatchReporter::leave_world() {
  bests_ = {};
  add_shares([](EntityId /*any*/) { return true; });
  send();
}

void MatchReporter::begin_match() {
  note_.match = {};
  if (sink_ == nullptr) return;
  name_match();
  shared_at_ = world_.tick();
  if (!profiles_) return;
  // No stint reaches into the next match, where gains that the last result left out would count after all.
  world_.each<Stint>([&](EntityId carried, const Stint& stint) {
    world_.get<Stint>(carried) = profiles_->new_stint(stint.loaded);
  });
  profiles_->begin_world();
}

void MatchReporter::adopt_match() {
  if (sink_ == nullptr) return;
  if (note_.match.id.empty()) {
    const PlayTick began = note_.match.began;
    name_match();
    if (began != PlayTick{}) note_.match.began = began;
    note_.match.came_finished = is_over();
    // The database may have counted these stints further than this world has come.
    if (profiles_)
      world_.each<Stint>([&](EntityId player, const Stint& /*any*/) { world_.remove<Stint>(player); });
  }
  // A match that is over is reported again, in case that was lost with the power.
  has_reported_end_ = note_.match.came_finished;
  shared_at_ = world_.tick();
  if (profiles_) profiles_->begin_world();
}

void MatchReporter::note_seated(PlayerId seat) {
  if (profiles_) profiles_->want_loaded(seat);
}

void MatchReporter::refresh_profiles_of(PlayerId account) {
  if (!profiles_) return;
  world_.each<Stint>([&](EntityId player, const Stint& /*any*/) {
    std::optional<ProfileShare> share =
        account_of(world_, player) == account ? share_of(world_, player) : std::nullopt;
    if (share) report_.shares.push_back(std::move(*share));
  });
  send();
  profiles_->want_loaded_for(account);
}

void MatchReporter::update_profiles(std::vector<WorldCommand>& commands) {
  if (!profiles_) return;
  profile_commands_.clear();
  profiles_->update(profile_commands_);
  commands.insert(commands.begin(), profile_commands_.begin(), profile_commands_.end());
}

void MatchReporter::deliver_bests(std::vector<WorldCommand>& commands) {
  if (!bests_.valid() || !is_ready(bests_)) return;
  try {
    for (const results::Bests& bests : bests_.get()) commands.push_back(world_.game().command(bests));
  } catch (const std::future_error&) {
    return;  // The database has logged why.
  }
}

void MatchReporter::ask_for_bests() {
  std::vector<PlayerId> team = accounts_of_people(world_);
  const bool is_wanted = world_.game().commands().find(description_of<results::Bests>().name).has_value();
  if (!is_wanted || team.empty() || team.size() > results::max_people_in_team) return;
  report_.bests = BestsRequest{std::move(team)};
  bests_ = report_.bests->answer.get_future();
}

bool MatchReporter::stage_for_join(PlayerId seat, std::vector<WorldCommand>& commands) {
  return !profiles_ || profiles_->stage_for_join(seat, commands);
}

void MatchReporter::send() {
  if (!report_.changes_anything() && report_.requests.empty()) return;
  report_.room = options_.name;
  report_.room_id = note_.name;
  report_.match_id = note_.match.id;
  report_.tick = world_.tick();
  sink_->submit(std::move(report_));
  report_ = {};
}

MatchReporter::Turn MatchReporter::after_step(const std::shared_ptr<const Stage>& stage, Scratch& scratch) {
  if (sink_ == nullptr) return Turn::None;
  for (ProfileShare& share : scratch.departed) {
    share.is_last = true;
    profiles_->want_loaded_for(share.account);
    report_.shares.push_back(std::move(share));
  }
  Turn turn = Turn::None;
  if (is_over() != has_reported_end_) turn = is_over() ? Turn::Ended : Turn::BeganAgain;
  const bool is_share_due = world_.tick() - shared_at_ >= share_interval_ticks && !sink_->is_stalled();
  if (turn == Turn::Ended || is_share_due) report_now(stage);
  send();
  if (turn == Turn::BeganAgain) name_match();
  if (turn != Turn::None && profiles_) profiles_->want_stints_checked();
  return turn;
}

void MatchReporter::report_now(const std::shared_ptr<const Stage>& stage) {
  if (sink_ == nullptr) return;
  const bool ends = is_over() && !has_reported_end_;
  if (ends) {
    add_result(stage);
    ask_for_bests();
  }
  add_shares([&](EntityId player) { return ends && !world_.get<Stint>(player).after_end; });
  shared_at_ = world_.tick();
  send();
}

void MatchReporter::report_resumption(const std::shared_ptr<const Stage>& stage) {
  report_.resumes = true;
  report_now(stage);
  report_.resumes = false;
}

void MatchReporter::add_shares(const std::function<bool(EntityId)>& is_last) {
  if (!profiles_) return;
  world_.each<Stint>([&](EntityId player, const Stint& /*any*/) {
    std::optional<ProfileShare> share = share_of(world_, player);
    if (!share) return;
    share->is_last = is_last(player);
    report_.shares.push_back(std::move(*share));
  });
}

void MatchReporter::add_result(const std::shared_ptr<const Stage>& stage) {
  const Game& game = world_.game();
  const auto* marked = has_column<MatchStart>(game) ? world_.find<MatchStart>(world_entity) : nullptr;
  const PlayTick began = marked != nullptr ? std::max(marked->at, note_.match.began) : note_.match.began;
  MatchResult result{.room = options_.name,
                     .stage = stage,
                     .mode = std::string(game.mode(world_.get<Setup>(world_entity).mode).name),
                     .outcome = world_.get<Progress>(world_entity).outcome,
                     .play_ticks = std::max<Tick>(world_.now() - began, 0),
                     .first_tick = note_.match.first_tick,
                     .from_save = note_.from_save};
  for (const TeamDefinition& team : teams::all(world_))
    result.teams.push_back(
        {std::string(team.name), teams::score(world_, static_cast<int>(result.teams.size()))});
  std::vector<Standing> standings;
  rank_players(world_, standings);
  for (Standing& player : standings) {
    result.players.push_back({std::move(player.name), account_of(world_, player.entity), player.server_bot,
                              player.team, player.points, figures_of(world_, player.entity)});
  }
  report_.result = std::move(result);
  has_reported_end_ = true;
}

}  // namespace mastaba
