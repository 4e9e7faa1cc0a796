#include "bots/swarm.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace mastaba {
namespace {

bool has_failed(const NetworkBot& bot) { return bot.session().status().state == SessionState::Failed; }

double rounded_ratio(std::uint64_t amount, double per) {
  return per > 0 ? std::round(static_cast<double>(amount) / per * 1000) / 1000 : 0;
}

}  // namespace

Swarm::Swarm(const Game& game, const BotSupport& support, SwarmOptions options, MakeTransport make_transport)
    : game_(game),
      support_(support),
      options_(std::move(options)),
      make_transport_(std::move(make_transport)),
      stages_(std::make_shared<StageCache>(game)),
      seeds_{options_.brain.seed} {}

void Swarm::start_bot() {
  BrainOptions brain = options_.brain;
  brain.seed = seeds_.next();
  bots_.emplace_back(game_, support_, brain, make_transport_(seeds_.next()), options_.server,
                     SessionOptions{.name = options_.name_prefix + std::to_string(bots_.size() + 1),
                                    .room = options_.room,
                                    .predict = brain.kind == BrainKind::Play,
                                    .password = options_.password,
                                    .token = options_.tokens.empty() ? "" : options_.tokens.at(bots_.size()),
                                    .stages = stages_,
                                    .unpacks_others = brain.kind == BrainKind::Play});
}

bool Swarm::update(Time now) {
  now_ = now;
  for (int i = 0; i < starts_per_update && std::ssize(bots_) < options_.count; ++i) start_bot();
  for (NetworkBot& bot : bots_) bot.update(now);
  if (!measuring_since_) start_measuring_once_joined();
  if (!measuring_since_) return true;
  if (std::ranges::none_of(bots_, [](const NetworkBot& bot) { return bot.has_joined() && !has_failed(bot); }))
    return false;
  return !options_.play_time || now - *measuring_since_ < *options_.play_time;
}

void Swarm::start_measuring_once_joined() {
  const std::ptrdiff_t joined = std::ranges::count_if(bots_, &NetworkBot::has_joined);
  if (joined != joined_ || !last_join_) last_join_ = now_;
  joined_ = joined;
  const auto settled =
      std::ranges::count_if(bots_, [](const NetworkBot& bot) { return bot.has_joined() || has_failed(bot); });
  if (settled < options_.count && now_ - *last_join_ < join_timeout) return;
  measuring_since_ = now_;
  counts_at_start_ = total();
}

void Swarm::leave() {
  for (NetworkBot& bot : bots_) bot.session().leave();
}

bool Swarm::all_playing() const {
  return std::ranges::count_if(bots_, &NetworkBot::playing) == options_.count;
}

BotCounts Swarm::total() const {
  BotCounts sum;
  for (const NetworkBot& bot : bots_) {
    if (bot.has_joined()) sum += bot.counts();
  }
  return sum;
}

Json Swarm::report() const {
  const BotCounts after = total();
  const auto joined = std::ranges::count_if(bots_, &NetworkBot::has_joined);
  const double seconds = std::chrono::duration<double>(now_ - measuring_since_.value_or(now_)).count();
  const auto each_second = [&](std::uint64_t BotCounts::*count) {
    return rounded_ratio(after.*count - counts_at_start_.*count, seconds * static_cast<double>(joined));
  };
  const auto each_sample = [&](std::uint64_t BotCounts::*count) {
    return rounded_ratio(after.*count - counts_at_start_.*count,
                         static_cast<double>(after.samples - counts_at_start_.samples));
  };
  return {
      {"joined", joined},
      {"connected_at_end", std::ranges::count_if(bots_, &NetworkBot::playing)},
      {"resumed",
       std::ranges::count_if(bots_, [](const NetworkBot& bot) { return bot.session().stats().resumed > 0; })},
      {"tick_hz", each_second(&BotCounts::server_ticks)},
      {"snapshot_hz", each_second(&BotCounts::snapshots)},
      {"down_bytes_per_client_s", each_second(&BotCounts::down_bytes)},
      {"up_bytes_per_client_s", each_second(&BotCounts::up_bytes)},
      {"visible_players", each_sample(&BotCounts::players_seen)},
      {"moving_share", each_sample(&BotCounts::samples_moving)},
      {"attacks_per_player_s", each_second(&BotCounts::attacks)},
      {"decode_errors", after.decode_errors},
      {"corrections_per_player_s", each_second(&BotCounts::corrections)},
      {"snaps_per_player_s", each_second(&BotCounts::snaps)},
      {"matched_spawns", after.matched_spawns},
      {"rejected_spawns", after.rejected_spawns},
  };
}

}  // namespace mastaba
