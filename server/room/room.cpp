#include "server/room/room.hpp"

#include <algorithm>

#include "mastaba/sim/step.hpp"
#include "platform/threads/crash_note.hpp"
#include "record/migration/footing.hpp"
#include "server/storage/crash_site.hpp"

namespace mastaba {
namespace {

// The place in its rotation of a room that stays on the map of a save.
constexpr std::uint32_t place_of_saved_round = UINT32_MAX;

}  // namespace

Room::Room(RoomOptions options, const BotSupport& bots)
    : options_(std::move(options)),
      game_(options_.rotation.at(0).stage->game()),
      seeds_{options_.seed},
      note_{.name = options_.file_id()},
      world_(game_),
      scratch_(game_),
      views_(game_),
      bots_(game_, bots, {.brain = options_.bots.brain}) {
  match_bots_to_need();
  std::optional<Checkpoint> match = std::exchange(options_.resumed, std::nullopt);
  if (match) {
    adopt(std::move(*match));
    views_.rebuild(world_);
    has_earlier_recording_ = true;
  } else {
    world_.set_tick(options_.first_tick);
    begin_match(options_.rotation[0], 0);
  }
  if (options_.records_unused || !is_unplayed()) start_recording();
}

Room::~Room() { stop_recording(); }

void Room::start_recording() {
  if (recording_ != Recording::NotYet || !options_.open_recording) return;
  recording_ = Recording::Running;
  recorder_.emplace(game_, options_.open_recording(note_.name));
  recorder_->begin(stage_, world_, note_);
}

void Room::rest() {
  if (recorder_) recorder_->rest(world_);
}

void Room::stop_recording() {
  if (recorder_) recorder_->finish(world_);
  recorder_.reset();
  recording_ = Recording::Ended;
}

void Room::abandon_recording() {
  if (recorder_) recorder_->fail({});
  recorder_.reset();
  recording_ = Recording::Ended;
}

std::vector<Round> Room::rotation() const {
  if (saved_round_) return {*saved_round_};
  return options_.rotation;
}

// A map may stand in a rotation twice, so the room's own place comes first.
std::optional<std::uint32_t> Room::place_in(const std::vector<Round>& rotation, const Stage& stage,
                                            ModeId mode) const {
  for (std::size_t ahead = 0; ahead < rotation.size(); ++ahead) {
    const std::size_t place = (note_.round + ahead) % rotation.size();
    if (rotation[place].is_like(stage, mode)) return static_cast<std::uint32_t>(place);
  }
  return std::nullopt;
}

void Room::reconfigure(RoomOptions options) {
  const auto same_match = [](const Round& a, const Round& b) { return a.is_like(*b.stage, b.mode); };
  const auto same_level = [](const Round& a, const Round& b) {
    return a.stage == b.stage || a.stage->level() == b.stage->level();
  };
  const bool rotation_differs = options.names_map != options_.names_map ||
                                !std::ranges::equal(options_.rotation, options.rotation, same_match);
  const bool levels_differ = !std::ranges::equal(options_.rotation, options.rotation, same_level);
  const bool endless_differs = options.endless != options_.endless;
  const bool id_differs = options.file_id() != options_.file_id();
  const bool seed_differs = options.seed != options_.seed;
  if (seed_differs) seeds_ = {options.seed};
  const Tuning& tuning = options.rotation.at(0).stage->tuning();
  if (saved_round_ && tuning != options_.rotation.at(0).stage->tuning())
    saved_round_->stage = std::make_shared<const Stage>(game_, saved_round_->stage->level(), tuning);
  if (options.names_map) saved_round_.reset();
  options.empty_ticks_to_sleep = options_.empty_ticks_to_sleep;
  options_ = std::move(options);
  bots_.set_skill(options_.bots.brain.skill);

  if (rotation_differs) next_match_ = NextMatch::FirstRound;
  const bool is_endless = world_.get<Setup>(world_entity).endless;
  const bool has_left_rotation = rotation_differs && !place_in(rotation(), *stage_, mode());
  if (is_endless && (has_left_rotation || (endless_differs && !options_.endless)))
    wants_next_match_now_ = true;
  if (is_unplayed() && (rotation_differs || levels_differ || endless_differs || seed_differs)) {
    next_match_ = NextMatch::FirstRound;
    wants_next_match_now_ = true;
  }

  if (!id_differs) return;
  note_.name = options_.file_id();
  if (recording_ != Recording::Running) return;
  stop_recording();
  recording_ = Recording::NotYet;
  start_recording();
}

bool Room::is_unplayed() const {
  return seats() == 0 && bots() == 0 && note_.former_players.empty() && !note_.from_save;
}

int Room::wanted_bots() const {
  const int filling = seats() == 0 ? 0 : options_.bot_fill - static_cast<int>(seats());
  return std::max(options_.bots.count, filling);
}

void Room::match_bots_to_need() {
  const int wanted = wanted_bots();
  while (bots() < wanted) bots_.add(seats_.names().claim(BotTeam::name_of(bots()).view()));
  while (bots() > wanted) seats_.names().release(bots_.remove_last(world_, pending_));
}

bool Room::is_idle() const {
  if (!pending_.empty() || wants_next_match_now_) return false;
  if (seats() == 0) return bots() == 0 && options_.bots.count == 0;
  return world_.get<Clock>(world_entity).held && seats_.kept_by_save() == static_cast<int>(seats());
}

// Those of a save may never come, so they keep nobody out.
bool Room::has_place_for(PlayerId id) const {
  return seats_.find(id) != nullptr ||
         static_cast<int>(seats()) - seats_.kept_by_save() < options_.max_players;
}

// An endless match belongs to nobody, and one that an admin has paused is waiting on purpose.
bool Room::is_abandoned_to(const Person& person) const {
  const std::vector<PlayerId>& former = note_.former_players;
  const auto is_person = [&](PlayerId id) { return id == person.account || id == person.id; };
  const bool is_paused = world_.get<Clock>(world_entity).paused && !world_.get<Progress>(world_entity).over;
  return seats() == 0 && !former.empty() && std::ranges::none_of(former, is_person) &&
         !world_.get<Setup>(world_entity).endless && !is_paused;
}

PlayerName Room::seat(const Person& person, std::string_view typed_name) {
  note_leavers();
  if (is_abandoned_to(person)) {
    wants_next_match_now_ = true;
    if (next_match_ == NextMatch::FollowingRound) next_match_ = NextMatch::SameRound;
  }
  return seats_.take(person, typed_name);
}

EntityId Room::entity_of(PlayerId id) const {
  const Seat* seat = seats_.find(id);
  return seat == nullptr ? EntityId{} : seat->entity;
}

void Room::note_leavers() {
  const std::vector<PlayerId> leavers = seats_.take_leavers();
  if (leavers.empty()) return;
  // Of an endless match it only matters that someone has played it.
  const std::size_t most = world_.get<Setup>(world_entity).endless ? 1 : RoomNote::max_former_players;
  std::vector<PlayerId>& former = note_.former_players;
  for (const PlayerId account : leavers) {
    std::erase(former, account);
    if (former.size() >= most) former.erase(former.begin());
    former.push_back(account);
  }
  if (recorder_) recorder_->set_note(note_);
}

void Room::hold_for_returning_players() {
  bool holds = false;
  if (others_waited_ticks_ < max_wait_for_others_ticks) {
    holds = std::ranges::any_of(seats_, [](const auto& seat) { return seat.second.awaited; });
    const auto plays = [](const auto& seat) { return seat.second.presence == Seat::Presence::Playing; };
    if (std::ranges::any_of(seats_, plays)) ++others_waited_ticks_;
  }
  holds = holds || held_by_host_;
  if (holds != world_.get<Clock>(world_entity).held) submit(game_.command(Hold{holds}));
}

void Room::step_and_record() {
  try {
    step(*stage_, world_, commands_, events_, scratch_);
  } catch (...) {
    if (recorder_) recorder_->fail(commands_);
    throw;
  }
  if (recorder_) recorder_->add_tick(world_, commands_, events_);
}

void Room::tick() {
  const CrashSite site = CrashSite::of(note_, world_.tick(), world_.now());
  const CrashNote crash_note(site.bytes(), options_.name);
  seats_.match_world(world_, pending_);
  note_leavers();
  match_bots_to_need();
  hold_for_returning_players();
  bots_.act(stage(), world_, views_, pending_);
  if (!pending_.empty()) start_recording();
  commands_.swap(pending_);
  pending_.clear();
  events_.clear();
  step_and_record();
  views_.rebuild(world_);
  seats_.find_entities(world_);
}

bool Room::wants_next_level() const {
  return wants_next_match_now_ || world_.get<Progress>(world_entity).wants_next_level;
}

void Room::next_level() {
  const std::vector<Round> rounds = rotation();
  const std::optional<std::uint32_t> present = place_in(rounds, *stage_, mode());
  std::uint32_t place = (present.value_or(note_.round) + 1) % static_cast<std::uint32_t>(rounds.size());
  if (next_match_ == NextMatch::SameRound && present) place = *present;
  if (next_match_ == NextMatch::FirstRound) place = 0;
  begin_match(rounds[place], place);
  next_match_ = NextMatch::FollowingRound;
}

void Room::play(const Round& round) {
  const std::optional<std::uint32_t> place = place_in(rotation(), *round.stage, round.mode);
  begin_match(round, place.value_or(note_.round == place_of_saved_round ? 0 : note_.round));
  if (place) next_match_ = NextMatch::FollowingRound;
  start_recording();
}

void Room::begin_match(const Round& round, std::uint32_t place) {
  const CrashSite site = CrashSite::of(note_, world_.tick(), {});
  const CrashNote crash_note(site.bytes(), options_.name);
  const Setup setup{.mode = round.mode, .endless = options_.endless};
  world_ = create_world(*round.stage, setup, seeds_.next(), world_.tick());
  stage_ = round.stage;
  note_.round = saved_round_ && saved_round_->is_like(*stage_, round.mode) ? place_of_saved_round : place;
  note_.from_save = false;
  note_.former_players.clear();
  wants_next_match_now_ = false;
  pending_.clear();
  seats_.begin_match();
  begin_epoch();
}

void Room::adopt(Checkpoint match) {
  stage_ = std::move(match.stage);
  world_ = std::move(match.world);
  note_ = std::move(match.room);
  note_.name = options_.file_id();
  saved_round_.reset();
  if (!options_.names_map && (note_.from_save || note_.round == place_of_saved_round))
    saved_round_ = Round{stage_, mode()};
  // With the same seeds, the matches after this one would repeat those that led up to it.
  seeds_.state ^= world_.hash();
  wants_next_match_now_ = false;
  others_waited_ticks_ = 0;
  pending_.clear();
  seats_.adopt(world_, note_.from_save);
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
  adopt(std::move(save));
  begin_epoch();
  start_recording();
}

std::vector<std::string> Room::retune(std::shared_ptr<const Stage> stage) {
  const CrashSite site = CrashSite::of(note_, world_.tick(), world_.now());
  const CrashNote crash_note(site.bytes(), options_.name);
  Checkpoint match = checkpoint();
  std::vector<std::string> dropped = change_footing(match, std::move(stage));
  stage_ = std::move(match.stage);
  world_ = std::move(match.world);
  begin_epoch();
  return dropped;
}

void Room::begin_epoch() {
  ++note_.epoch;
  if (recorder_) recorder_->begin(stage_, world_, note_);
  // Otherwise the next start would bring back a match that is over.
  if (has_earlier_recording_) start_recording();
  views_.rebuild(world_);
}

}  // namespace mastaba
