#include "client/replay/replay_player.hpp"

#include <algorithm>

#include "net/session/interpolation.hpp"

namespace mastaba {

ReplayPlayer::ReplayPlayer(const Game& game, Recording recording)
    : recording_(std::move(recording)),
      playback_(game, recording_),
      shown_{nullptr, WorldState(game)},
      next_(shown_),
      views_(game),
      drawn_(game) {
  seek(first_tick());
}

void ReplayPlayer::seek(Tick tick) {
  playback_.seek(tick);
  shown_.stage = playback_.stage();
  shown_.world = playback_.world();
  read_next();
  ticks_past_shown_ = 0;
  has_sought_ = true;
  events_.clear();
  find_players();
}

void ReplayPlayer::skip_to(Tick tick) {
  seek(tick);
  if (has_next_ && !next_.follows) seek(next_.world.tick());
}

void ReplayPlayer::read_next() {
  next_.events.clear();
  do {
    const Tick before = playback_.tick();
    has_next_ = playback_.advance();
    if (!has_next_) return;
    next_.follows = playback_.tick() == before + 1 && playback_.tick() != playback_.segment().first_tick;
    next_.events.insert(next_.events.end(), playback_.events().begin(), playback_.events().end());
  } while (playback_.world().tick() != playback_.tick());
  next_.stage = playback_.stage();
  next_.world = playback_.world();
}

void ReplayPlayer::show_next() {
  std::swap(shown_, next_);
  events_.insert(events_.end(), shown_.events.begin(), shown_.events.end());
  read_next();
}

void ReplayPlayer::update(double seconds) {
  constexpr double longest_frame_seconds = 0.1;
  if (paused_) return;
  ticks_past_shown_ += std::min(seconds, longest_frame_seconds) * speed_ * ticks_per_second;
  while (has_next_) {
    const auto apart = static_cast<double>(next_.follows ? next_.world.tick() - tick() : 0);
    if (ticks_past_shown_ < apart) break;
    ticks_past_shown_ -= apart;
    show_next();
  }
  paused_ = !has_next_;
  if (paused_) ticks_past_shown_ = 0;
  find_players();
}

void ReplayPlayer::toggle_pause() {
  if (paused_ && !has_next_) seek(first_tick());
  paused_ = !paused_;
}

void ReplayPlayer::scale_speed(double factor) {
  speed_ = std::clamp(speed_ * factor, slowest_speed, fastest_speed);
}

std::size_t ReplayPlayer::match() const {
  const auto later = std::ranges::upper_bound(match_starts_, tick(), {}, &Segment::first_tick);
  return std::max<std::ptrdiff_t>(later - match_starts_.begin(), 1) - 1;
}

void ReplayPlayer::skip_match(int direction) {
  constexpr Tick still_at_start_ticks = Tick{2} * ticks_per_second;
  const std::size_t shown = match();
  if (direction > 0) {
    seek(shown + 1 < match_starts_.size() ? match_starts_[shown + 1]->first_tick : last_tick());
    return;
  }
  const bool is_at_start = tick() - match_starts_[shown]->first_tick < still_at_start_ticks;
  seek(match_starts_[is_at_start && shown > 0 ? shown - 1 : shown]->first_tick);
}

void ReplayPlayer::step_forward() {
  paused_ = true;
  ticks_past_shown_ = 0;
  if (has_next_) show_next();
  find_players();
}

void ReplayPlayer::step_back() {
  paused_ = true;
  seek(tick() - 1);
}

void ReplayPlayer::find_players() {
  std::vector<Standing>& players = leaderboard_.leaders;
  rank_players(shown_.world, players);
  leaderboard_.player_count = static_cast<int>(players.size());
  auto followed = std::ranges::find(players, followed_name_, &Standing::name);
  if (followed == players.end()) {
    // The default must not change with the scores, and is a person before a bot.
    followed = std::ranges::min_element(
        players, {}, [](const Standing& one) { return std::pair(one.server_bot, one.entity); });
  }
  leaderboard_.own = followed == players.end() ? std::nullopt : std::optional(*followed);
  focus_ = leaderboard_.own ? followed->entity : EntityId{};
}

void ReplayPlayer::follow(EntityId player) {
  followed_name_ = shown_.world.get<Player>(player).name.view();
  find_players();
}

void ReplayPlayer::take_events(std::vector<WorldEvent>& events) {
  events.insert(events.end(), events_.begin(), events_.end());
  events_.clear();
}

// How far the picture is from the shown frame to the next, from 0 to 1.
double ReplayPlayer::fraction() const {
  return has_next_ && next_.follows ? ticks_past_shown_ / static_cast<double>(next_.world.tick() - tick())
                                    : 0;
}

Scene ReplayPlayer::scene(Time /*now*/) {
  views_.rebuild(shown_.world);
  views_.fill({.focus = focus_, .spectates = true}, drawn_);
  auto play_ticks = static_cast<double>(shown_.world.now().count);
  if (fraction() > 0) {
    blend_positions(drawn_, next_.world, next_.world.tick() - tick(), fraction());
    play_ticks += fraction() * static_cast<double>(next_.world.now() - shown_.world.now());
  }
  return {.stage = shown_.stage,
          .world = drawn_,
          .leaderboard = leaderboard_,
          .play_ticks = [play_ticks](EntityId /*entity*/) { return play_ticks; },
          .focus = focus_,
          .seconds = (static_cast<double>(tick()) + ticks_past_shown_) / ticks_per_second,
          .is_replay = true};
}

}  // namespace mastaba
