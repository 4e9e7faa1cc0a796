#include "server/room/room.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "mastaba/sim/step.hpp"
#include "platform/threads/crash_note.hpp"
#include "record/migration/retuning.hpp"
#include "server/room/group_rules.hpp"
#include "server/storage/crash_site.hpp"
#include "sim/players.hpp"

namespace mastaba {

Room::Room(RoomOptions options, const BotSupport& bots)
    : options_(std::move(options)),
      game_(options_.rotation.at(0).stage->game()),
      seeds_{options_.seed},
      note_{.name = options_.file_id()},
      world_(game_),
      scratch_(game_),
      views_(game_),
      bots_(game_, bots, {.brain = options_.bots.brain}),
      recorder_(game_, nullptr) {
  match_bots_to_need();
  if (options_.startup.resumed) {
    adopt(std::move(*options_.startup.resumed));
    options_.startup.resumed.reset();
    // Recovery has given the match the room's own tuning.
    const auto limited = group().waits ? stage_ : with_limits(round_, group());
    if (limited != stage_) move_to_stage(limited);
    was_resumed_ = true;
  } else {
    follow_group();
    world_.set_tick(options_.startup.first_tick);
    begin_match(options_.rotation[0], 0);
  }
  if (options_.startup.records_unused || !is_unplayed()) start_recording();
  if (was_resumed_) reporter_.report_resumption(stage_);
}

Room::~Room() { stop_recording(); }

void Room::start_recording() {
  if (recorder_.has_sink() || !may_record_ || !options_.startup.open_recording) return;
  recorder_.set_sink(options_.startup.open_recording(note_.name));
  recorder_.begin(stage_, world_, note_);
}

void Room::stop_recording() {
  if (may_record_) reporter_.report_now(stage_);
  recorder_.finish(world_);
  may_record_ = false;
}

void Room::abandon_recording() {
  recorder_.fail({});
  may_record_ = false;
}

void Room::reconfigure(RoomOptions options) {
  const auto same_level = [](const Round& a, const Round& b) {
    return a.stage == b.stage || a.stage->level() == b.stage->level();
  };
  const bool rotation_differs = options.names_map != options_.names_map ||
                                !std::ranges::equal(options_.rotation, options.rotation, &Round::is_like);
  const bool levels_differ = !std::ranges::equal(options_.rotation, options.rotation, same_level);
  const bool endless_differs = options.endless != options_.endless;
  const bool id_differs = options.file_id() != options_.file_id();
  const bool seed_differs = options.seed != options_.seed;
  if (seed_differs) seeds_ = {options.seed};
  rotation_.reconfigure(options);
  options.empty_ticks_to_sleep = options_.empty_ticks_to_sleep;
  options_ = std::move(options);
  follow_group();

  const bool has_left_rotation = rotation_differs && !rotation_.place_of(present_round());
  const bool should_end = has_left_rotation || (endless_differs && !options_.endless);
  const bool restarts =
      is_unplayed() && (rotation_differs || levels_differ || endless_differs || seed_differs);
  if (rotation_differs || restarts) rotation_.next = Rotation::Next::FirstRound;
  if (restarts || (should_end && world_.get<Setup>(world_entity).endless)) wants_next_match_now_ = true;

  if (!id_differs) return;
  note_.name = options_.file_id();
  if (!recorder_.has_sink()) return;
  recorder_.finish(world_);
  start_recording();
}

void Room::change_group(const std::function<void(GroupNote&)>& change) {
  change(note_.group);
  follow_group();
}

void Room::follow_group() {
  fit_group(note_.group, options_);
  bots_.set_skill(bot_skill());
  recorder_.set_note(note_);
  ++revision_;
}

Skill Room::bot_skill() const {
  return group().bot_skill ? static_cast<Skill>(*group().bot_skill) : options_.bots.brain.skill;
}

bool Room::is_unplayed() const {
  return seats() == 0 && bots() == 0 && note_.former_players.empty() && !note_.from_save;
}

int Room::wanted_bots() const {
  const int filling = seats() == 0 ? 0 : options_.bot_fill - static_cast<int>(seats());
  const int unseated = std::max(most_players() - static_cast<int>(seats()), 0);
  // The owner's bots must not keep an empty room awake.
  const int chosen = seats() == 0 && options_.opened_by_player ? options_.bots.count : chosen_bots();
  return std::min(std::max(chosen, filling), unseated);
}

int Room::most_players() const {
  return game_.most_players(world_.alive(world_entity) ? mode() : options_.rotation[0].mode);
}

void Room::match_bots_to_need() {
  const int wanted = wanted_bots();
  while (bots() < wanted) bots_.add(seats_.names().claim(BotTeam::name_of(bots()).view()));
  while (bots() > wanted) seats_.names().release(bots_.remove_last(world_, pending_));
}

// Nobody is sent away between matches, so the room admits no more than its smallest mode holds.
int Room::places() const {
  int least = std::min({options_.max_players, group().places.value_or(INT_MAX), most_players()});
  if (options_.is_owned()) return least;
  for (const Round& round : options_.rotation) least = std::min(least, game_.most_players(round.mode));
  return least;
}

bool Room::is_idle() const {
  if (!pending_.empty() || wants_next_match_now_) return false;
  if (seats() == 0) return bots() == 0 && wanted_bots() == 0;
  return world_.get<Clock>(world_entity).held && seats_.kept_by_save() == static_cast<int>(seats());
}

// The players of a save may never come, so their seats keep nobody out.
int Room::free_places() const { return places() - static_cast<int>(seats()) + seats_.kept_by_save(); }

// An endless match belongs to nobody, and one that an admin has paused is waiting on purpose.
bool Room::waits_for_anyone() const {
  const bool is_paused = world_.get<Clock>(world_entity).paused && !world_.get<Progress>(world_entity).over;
  return is_paused || world_.get<Setup>(world_entity).endless;
}

bool Room::keeps_match() const {
  return note_.from_save || (waits_for_anyone() && (seats() > 0 || !note_.former_players.empty()));
}

bool Room::is_abandoned_to(const Person& person) const {
  const std::vector<PlayerId>& former = note_.former_players;
  const auto is_person = [&](PlayerId id) { return id == person.account || id == person.id; };
  return seats() == 0 && !former.empty() && std::ranges::none_of(former, is_person) && !waits_for_anyone();
}

PlayerName Room::seat(const Person& person, std::string_view typed_name) {
  note_leavers();
  if (is_abandoned_to(person)) {
    wants_next_match_now_ = true;
    if (rotation_.next == Rotation::Next::FollowingRound) rotation_.next = Rotation::Next::SameRound;
  }
  reporter_.note_seated(person.id);
  return seats_.take(person, typed_name);
}

EntityId Room::entity_of(PlayerId id) const {
  const Seat* seat = seats_.find(id);
  return seat == nullptr ? EntityId{} : seat->entity;
}

void Room::note_leavers() {
  const std::vector<PlayerId> leavers = seats_.take_leavers();
  if (leavers.empty()) return;
  // For an endless match it only matters that someone has played it, so one account is enough.
  const std::size_t most = world_.get<Setup>(world_entity).endless ? 1 : RoomNote::max_former_players;
  std::vector<PlayerId>& former = note_.former_players;
  for (const PlayerId account : leavers) {
    std::erase(former, account);
    if (former.size() >= most) former.erase(former.begin());
    former.push_back(account);
  }
  recorder_.set_note(note_);
}

void Room::prefetch_world() const {
  // A larger world would push its own start out of the cache.
  constexpr std::size_t max_slots = 512;
  if (world_.slots().size() > max_slots) return;
  for (std::size_t index = 0; index < world_.slots().size(); ++index) world_.prefetch(index);
}

void Room::step_and_record() {
  try {
    step(*stage_, world_, commands_, events_, scratch_);
  } catch (...) {
    recorder_.fail(commands_);
    may_record_ = false;
    throw;
  }
  const MatchReporter::Turn turn = reporter_.after_step(stage_, scratch_);
  // No recording may hold the new match under the id of the last, so this tick is kept only as a keyframe.
  if (turn == MatchReporter::Turn::BeganAgain) {
    recorder_.begin(stage_, world_, note_);
    return;
  }
  recorder_.add_tick(world_, commands_, events_);
  if (turn == MatchReporter::Turn::Ended) recorder_.flush();
}

void Room::tick() {
  const CrashSite site = CrashSite::of(note_, world_.tick(), world_.now());
  const CrashNote crash_note(site.bytes(), options_.name);
  reporter_.update_profiles(pending_);
  reporter_.deliver_bests(pending_);
  seats_.shed_unclaimed(most_players(), world_, pending_);
  seats_.match_world(world_, pending_,
                     [this](PlayerId id) { return reporter_.stage_for_join(id, pending_); });
  reporter_.send();
  note_leavers();
  match_bots_to_need();
  const bool awaits_players = seats_.wait_for_returning_players();
  const bool holds = awaits_players || held_by_host_ || group().waits || group().paused_until > world_.tick();
  if (holds != world_.get<Clock>(world_entity).held) submit(game_.command(Hold{holds}));
  if (bots_.size() > 0) bots_.act(stage(), world_, views(), pending_);
  if (!pending_.empty()) start_recording();
  commands_.swap(pending_);
  pending_.clear();
  events_ = edit_events_;
  edit_events_.clear();
  step_and_record();
  views_are_stale_ = true;
  seats_.find_entities(world_);
}

ViewIndex& Room::views() {
  if (std::exchange(views_are_stale_, false)) views_.rebuild(world_, stage_.get());
  return views_;
}

bool Room::wants_next_level() const {
  return wants_next_match_now_ || world_.get<Progress>(world_entity).wants_next_level;
}

void Room::next_level() {
  if (options_.is_owned() && rotation_.next != Rotation::Next::FirstRound) {
    restart(Start::InLobby);
    return;
  }
  const std::uint32_t place = rotation_.next_place(present_round());
  begin_match(rotation_.rounds()[place], place);
}

void Room::restart(Start start) { begin_match(round_, rotation_.place_of(round_), start); }

void Room::play(const Round& round) {
  begin_match(round, rotation_.place_of(round));
  start_recording();
}

void Room::begin_match(Round round, std::optional<std::uint32_t> place, Start start) {
  const CrashSite site = CrashSite::of(note_, world_.tick(), {});
  const CrashNote crash_note(site.bytes(), options_.name);
  const Setup setup{.mode = round.mode, .endless = options_.endless};
  const int staying_bots = std::min(bots(), game_.most_players(round.mode) - static_cast<int>(seats()));
  const bool waits = start == Start::InLobby && options_.has_lobby();
  std::shared_ptr<const Stage> stage = waits ? round.stage : with_limits(round, group());
  const auto stays = [&](PlayerId id) {
    return seats_.find(id) != nullptr || (id.high == 0 && std::cmp_less_equal(id.low, staying_bots));
  };
  // An owner may have made the teams uneven on purpose.
  const bool evens_teams = !options_.is_owned() || !world_.alive(world_entity) || mode() != round.mode;
  WorldState next = create_next_world(world_, *stage, setup, seeds_.next(), stays, evens_teams);
  reporter_.leave_world();
  world_ = std::move(next);
  stage_ = std::move(stage);
  rotation_.move_to(round, place);
  round_ = std::move(round);
  note_.group.waits = waits;
  note_.group.ready.clear();
  note_.group.paused_until = 0;
  // A vote on the last match says nothing of this one.
  if (group().ballot && group().ballot->question != Ballot::Question::Kick) note_.group.ballot.reset();
  note_.from_save = false;
  note_.former_players.clear();
  wants_next_match_now_ = false;
  pending_.clear();
  seats_.begin_match(world_);
  reporter_.begin_match();
  begin_epoch();
}

void Room::adopt(Checkpoint match) {
  stage_ = std::move(match.stage);
  world_ = std::move(match.world);
  note_ = std::move(match.room);
  note_.name = options_.file_id();
  round_ = present_round();
  fit_group(note_.group, options_);
  bots_.set_skill(bot_skill());
  rotation_.resume(round_);
  // With the same seeds, the matches after this one would repeat those that led up to it.
  seeds_.state ^= world_.hash();
  wants_next_match_now_ = false;
  pending_.clear();
  seats_.adopt(world_, note_.from_save);
  reporter_.adopt_match();
  // The match may have had more bots than the room wants.
  const PlayerId last_bot = BotTeam::id_of(std::max(bots(), wanted_bots()) - 1);
  world_.each<Player, PlayerId>([&](EntityId entity, const Player& player, const PlayerId& id) {
    if (player.server_bot && id > last_bot) submit(game_.command(Leave{}, entity));
  });
}

void Room::load(Checkpoint save) {
  // Epochs only rise, so that what is still on its way from the old world is not taken for the new.
  save.room.epoch = note_.epoch;
  // These say which --load has been honoured, so that a restart with that flag does not undo this load.
  save.room.loaded_save = note_.loaded_save;
  save.room.loaded_save_hash = note_.loaded_save_hash;
  save.room.from_save = true;
  save.room.match.id.clear();
  save.room.group = group();
  save.room.group.waits = false;
  shift_deadlines(save.room.group, world_.tick(), save.world.tick());
  reporter_.leave_world();
  adopt(std::move(save));
  begin_epoch();
  start_recording();
}

std::vector<std::string> Room::retune(std::shared_ptr<const Stage> stage) {
  const Round retuned{std::move(stage), mode()};
  std::vector<std::string> dropped =
      move_to_stage(group().waits ? retuned.stage : with_limits(retuned, group()));
  round_ = retuned;
  begin_epoch();
  return dropped;
}

std::vector<std::string> Room::move_to_stage(std::shared_ptr<const Stage> stage) {
  const CrashSite site = CrashSite::of(note_, world_.tick(), world_.now());
  const CrashNote crash_note(site.bytes(), options_.name);
  Checkpoint match = checkpoint();
  std::vector<std::string> dropped = retune_match(match, std::move(stage));
  stage_ = std::move(match.stage);
  world_ = std::move(match.world);
  return dropped;
}

void Room::begin_epoch() {
  ++note_.epoch;
  ++revision_;
  recorder_.begin(stage_, world_, note_);
  // Without a newer recording, the next start would resume a match that is over.
  if (was_resumed_) start_recording();
  views_are_stale_ = true;
}

}  // namespace mastaba
