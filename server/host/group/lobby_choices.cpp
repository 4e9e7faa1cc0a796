#include "server/host/group/lobby_choices.hpp"

#include <fmt/format.h>

#include "server/room/group_rules.hpp"
#include "sim/lobby/lobby_limits.hpp"
#include "sim/map/placement.hpp"

namespace mastaba {
namespace {

// A choice, and what choosing its value of some index does.
struct LobbyRow {
  RoomStatus::Choice choice;
  std::function<void(std::size_t)> apply;
};

class LobbyRows {
 public:
  LobbyRows(HostedRoom& hosted, std::span<const Round> offered, const Log& log)
      : hosted_(hosted), room_(hosted.room), game_(room_.world().game()), offered_(offered), log_(log) {}

  std::vector<LobbyRow> all() {
    std::vector<LobbyRow> rows{maps(), modes()};
    for (const LobbyLimit& limit : game_.definition().lobby_limits) {
      if (is_offered_in(limit, game_.mode(room_.mode()))) rows.push_back(limits(limit));
    }
    rows.push_back(bots());
    if (room_.chosen_bots() > 0 || room_.options().bot_fill > 1) rows.push_back(skills());
    rows.push_back(places());
    return rows;
  }

 private:
  bool holds_everyone(ModeId mode) const {
    return std::cmp_greater_equal(game_.most_players(mode), room_.seats());
  }

  LobbyRow rounds_row(RoomStatus::Choice choice, std::vector<Round> rounds) {
    return {std::move(choice),
            [this, all = std::move(rounds)](std::size_t index) { hosted_.play(all[index], log_); }};
  }

  LobbyRow maps() {
    const std::string& present = room_.stage()->level().name;
    const auto is_present = [&](const Round& round) { return round.stage->level().name == present; };
    std::vector<Round> rounds;
    if (std::ranges::none_of(offered_, is_present)) rounds.push_back(room_.round());
    for (const Round& round : offered_) {
      if (is_present(round) || holds_everyone(round.mode)) rounds.push_back(round);
    }
    RoomStatus::Choice choice{"map", "Map"};
    for (const Round& round : rounds) choice.values.push_back(round.stage->level().name);
    choice.chosen = std::ranges::find(choice.values, present) - choice.values.begin();
    return rounds_row(std::move(choice), std::move(rounds));
  }

  const std::vector<ModeId>& playable_modes() {
    Attendance& known = hosted_.attendance;
    if (known.checked_stage == room_.round().stage) return known.playable_modes;
    known.checked_stage = room_.round().stage;
    known.playable_modes.clear();
    for (std::size_t index = 0; index < game_.definition().modes.size(); ++index) {
      const auto mode = static_cast<ModeId>(index);
      if (mode == room_.mode() ||
          std::ranges::none_of(check_map(*known.checked_stage, mode), &MapProblem::fatal))
        known.playable_modes.push_back(mode);
    }
    return known.playable_modes;
  }

  LobbyRow modes() {
    RoomStatus::Choice choice{"mode", "Mode"};
    std::vector<Round> rounds;
    for (const ModeId mode : playable_modes()) {
      if (mode != room_.mode() && !holds_everyone(mode)) continue;
      if (mode == room_.mode()) choice.chosen = rounds.size();
      rounds.push_back({room_.round().stage, mode, room_.round().prepared});
      choice.values.emplace_back(game_.mode(mode).name);
    }
    if (rounds.empty())
      return rounds_row({"mode", "Mode", {std::string(game_.mode(room_.mode()).name)}}, {room_.round()});
    return rounds_row(std::move(choice), std::move(rounds));
  }

  // The present number is always among the values.
  LobbyRow numbers_row(RoomStatus::Choice choice, std::set<std::int64_t> numbers, std::int64_t present,
                       const std::function<void(GroupNote&, std::int64_t)>& set) {
    numbers.insert(present);
    const bool is_time = choice.key.ends_with("_ticks");
    for (const std::int64_t number : numbers) {
      if (number == present) choice.chosen = choice.values.size();
      const std::int64_t seconds = number / ticks_per_second;
      choice.values.push_back(is_time ? fmt::format("{}:{:02}", seconds / 60, seconds % 60)
                                      : std::to_string(number));
    }
    return {std::move(choice),
            [this, set, all = std::vector(numbers.begin(), numbers.end())](std::size_t index) {
              room_.change_group([&](GroupNote& group) { set(group, all[index]); });
            }};
  }

  static std::set<std::int64_t> numbers_within(std::initializer_list<int> usual, int least, int most) {
    std::set<std::int64_t> numbers;
    for (const int number : usual) numbers.insert(std::clamp(number, least, std::max(least, most)));
    return numbers;
  }

  LobbyRow limits(const LobbyLimit& limit) {
    const std::string key(limit.key);
    const std::int64_t tuned = room_.round().stage->tuning().get(*find_tuning_key(game_, key));
    std::set<std::int64_t> numbers(limit.values.begin(), limit.values.end());
    numbers.insert(tuned);
    const auto chosen = room_.group().limits.find(key);
    return numbers_row({key, std::string(limit.label)}, std::move(numbers),
                       chosen != room_.group().limits.end() ? chosen->second : tuned,
                       [key](GroupNote& group, std::int64_t number) { group.limits[key] = number; });
  }

  LobbyRow bots() {
    int most = game_.most_players(room_.mode()) - 1;
    if (room_.options().opened_by_player) most = std::min(most, max_bots_in_private_room);
    return numbers_row({"bots", "Bots"}, numbers_within({0, 1, 2, 3, 4, 5, 7, 11, 15, 31, 63}, 0, most),
                       room_.chosen_bots(),
                       [](GroupNote& group, std::int64_t number) { group.bots = static_cast<int>(number); });
  }

  LobbyRow skills() {
    return {
        {"bot_skill", "Their skill", {"Easy", "Normal", "Hard"}, static_cast<std::size_t>(room_.bot_skill())},
        [this](std::size_t index) {
          room_.change_group([&](GroupNote& group) { group.bot_skill = static_cast<int>(index); });
        }};
  }

  LobbyRow places() {
    const int most = std::min(room_.options().max_players, game_.most_players(room_.mode()));
    return numbers_row(
        {"places", "Places"}, numbers_within({2, 3, 4, 6, 8, 12, 16, 32, 64, most}, 1, most), room_.places(),
        [](GroupNote& group, std::int64_t number) { group.places = static_cast<int>(number); });
  }

  HostedRoom& hosted_;
  Room& room_;
  const Game& game_;
  std::span<const Round> offered_;
  const Log& log_;
};

}  // namespace

std::vector<RoomStatus::Choice> lobby_choices(HostedRoom& hosted, std::span<const Round> offered) {
  const Log unused;
  std::vector<RoomStatus::Choice> choices;
  for (LobbyRow& row : LobbyRows(hosted, offered, unused).all()) choices.push_back(std::move(row.choice));
  return choices;
}

void choose_in_lobby(HostedRoom& hosted, std::span<const Round> offered, std::string_view key,
                     std::string_view value, const Log& log) {
  LobbyRows lobby(hosted, offered, log);
  for (const LobbyRow& row : lobby.all()) {
    if (row.choice.key != key) continue;
    const std::vector<std::string>& values = row.choice.values;
    auto found = std::ranges::find(values, value);
    if (found == values.end())
      found = std::ranges::find_if(values, [&](const std::string& one) { return same_name(one, value); });
    if (found == values.end())
      throw InputError(fmt::format("{} can be {}.", row.choice.label, fmt::join(values, ", ")));
    row.apply(found - values.begin());
    return;
  }
  throw InputError("The lobby has no such choice.");
}

}  // namespace mastaba
