#include "bots/swarm.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "sim/prefetch.hpp"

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

// The decoders are spread evenly, so that their figures stand for all places and rooms.
bool Swarm::is_decoder(std::size_t number) const {
  const int decoders = std::min(options_.decoders.value_or(options_.count), options_.count);
  return std::cmp_less(number * decoders % options_.count, decoders);
}

void Swarm::start_bot() {
  BrainOptions brain = options_.brain;
  brain.seed = seeds_.next();
  Unpacks unpacks = brain.kind == BrainKind::Play ? Unpacks::All : Unpacks::AllButKeepsCore;
  if (!is_decoder(bots_.size())) unpacks = Unpacks::Core;
  bots_.emplace_back(game_, support_, brain, make_transport_(seeds_.next()), options_.server,
                     SessionOptions{.name = options_.name_prefix + std::to_string(bots_.size() + 1),
                                    .room = options_.room,
                                    .predict = brain.kind == BrainKind::Play,
                                    .password = options_.password,
                                    .token = options_.tokens.empty() ? "" : options_.tokens.at(bots_.size()),
                                    .stages = stages_,
                                    .unpacks = unpacks});
}

bool Swarm::update(Time now) {
  now_ = now;
  for (int i = 0; i < starts_per_update && std::ssize(bots_) < options_.count; ++i) start_bot();
  for (std::size_t number = 0; number < bots_.size(); ++number) {
    if (number + 2 < bots_.size()) prefetch(bots_[number + 2]);
    if (number + 1 < bots_.size()) bots_[number + 1].prefetch_parts();
    bots_[number].update(now);
  }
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
  const auto each = [&](std::uint64_t BotCounts::*count, std::uint64_t BotCounts::*per) {
    return rounded_ratio(after.*count - counts_at_start_.*count,
                         static_cast<double>(after.*per - counts_at_start_.*per));
  };
  const auto decoders = std::ranges::count_if(
      bots_, [](const NetworkBot& bot) { return bot.has_joined() && bot.is_decoder(); });
  return {
      {"joined", joined},
      {"connected_at_end", std::ranges::count_if(bots_, &NetworkBot::playing)},
      {"resumed",
       std::ranges::count_if(bots_, [](const NetworkBot& bot) { return bot.session().stats().resumed > 0; })},
      {"tick_hz", each_second(&BotCounts::server_ticks)},
      {"snapshot_hz", each_second(&BotCounts::snapshots)},
      {"down_bytes_per_client_s", each_second(&BotCounts::down_bytes)},
      {"up_bytes_per_client_s", each_second(&BotCounts::up_bytes)},
      {"visible_players", each(&BotCounts::players_seen, &BotCounts::decoded_samples)},
      {"moving_share", each(&BotCounts::samples_moving, &BotCounts::samples)},
      {"attacks_per_player_s",
       rounded_ratio(after.attacks - counts_at_start_.attacks, seconds * static_cast<double>(decoders))},
      {"decode_errors", after.decode_errors},
      {"corrections_per_player_s", each_second(&BotCounts::corrections)},
      {"snaps_per_player_s", each_second(&BotCounts::snaps)},
      {"matched_spawns", after.matched_spawns},
      {"rejected_spawns", after.rejected_spawns},
  };
}

}  // namespace mastaba
