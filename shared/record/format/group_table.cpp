#include "record/format/group_table.hpp"

#include "record/format/bytes.hpp"

namespace mastaba {
namespace {

using StoredPeople = flatbuffers::Vector<flatbuffers::Offset<recording_format::Person>>;

constexpr int max_stored_count = 4000;

auto add_people(flatbuffers::FlatBufferBuilder& builder, const auto& ids) {
  std::vector<flatbuffers::Offset<recording_format::Person>> people;
  people.reserve(ids.size());
  for (const PlayerId id : ids) people.push_back(recording_format::CreatePerson(builder, id.high, id.low));
  return builder.CreateVector(people);
}

auto add_deadlines(flatbuffers::FlatBufferBuilder& builder, const std::map<PlayerId, Tick>& deadlines) {
  std::vector<flatbuffers::Offset<recording_format::Person>> people;
  people.reserve(deadlines.size());
  for (const auto& [id, until] : deadlines)
    people.push_back(recording_format::CreatePerson(builder, id.high, id.low, until));
  return builder.CreateVector(people);
}

auto add_ballot(flatbuffers::FlatBufferBuilder& builder, const Ballot& ballot) {
  std::vector<flatbuffers::Offset<recording_format::Person>> voters;
  voters.reserve(ballot.voters.size());
  for (const auto& [id, voter] : ballot.voters) {
    voters.push_back(recording_format::CreatePerson(builder, id.high, id.low, 0, voter.network,
                                                    static_cast<std::uint8_t>(voter.answer)));
  }
  return recording_format::CreateBallotDirect(builder, static_cast<std::uint8_t>(ballot.question),
                                              ballot.target.high, ballot.target.low,
                                              ballot.target_name.c_str(), ballot.ends_at, &voters);
}

Tick stored_tick(Tick tick) {
  expect_well_formed(tick >= 0 && tick <= INT64_MAX / 4);
  return tick;
}

std::optional<int> stored_choice(int number, int most) {
  expect_well_formed(number <= most);
  return number < 0 ? std::nullopt : std::optional(number);
}

std::set<PlayerId> read_people(const StoredPeople& people) {
  std::set<PlayerId> ids;
  for (const recording_format::Person* person : people) ids.insert({person->high(), person->low()});
  return ids;
}

std::map<PlayerId, Tick> read_deadlines(const StoredPeople& people) {
  std::map<PlayerId, Tick> deadlines;
  for (const recording_format::Person* person : people)
    deadlines[{person->high(), person->low()}] = stored_tick(person->until());
  return deadlines;
}

Ballot read_ballot(const recording_format::Ballot& stored) {
  Ballot ballot{static_cast<Ballot::Question>(stored.question()),
                {stored.target_high(), stored.target_low()},
                std::string(PlayerName::of(stored.target_name()->string_view()).view()),
                stored_tick(stored.ends_at())};
  expect_well_formed(ballot.question <= Ballot::Question::Kick);
  for (const recording_format::Person* person : *stored.voters()) {
    const auto answer = static_cast<Ballot::Answer>(person->answer());
    expect_well_formed(answer <= Ballot::Answer::No);
    ballot.voters[{person->high(), person->low()}] = {person->network(), answer};
  }
  return ballot;
}

}  // namespace

flatbuffers::Offset<recording_format::Group> add_group(flatbuffers::FlatBufferBuilder& builder,
                                                       const GroupNote& group) {
  if (group == GroupNote{}) return {};
  const auto ready = add_people(builder, group.ready);
  const auto admitted = add_people(builder, group.admitted);
  const auto queue = add_people(builder, group.queue);
  const auto kicked = add_deadlines(builder, group.kicked_until);
  const auto callers = add_deadlines(builder, group.next_call_at);
  std::vector<flatbuffers::Offset<recording_format::Limit>> each_limit;
  each_limit.reserve(group.limits.size());
  for (const auto& [key, value] : group.limits)
    each_limit.push_back(recording_format::CreateLimitDirect(builder, key.c_str(), value));
  const auto limits = builder.CreateVector(each_limit);
  flatbuffers::Offset<recording_format::Ballot> ballot;
  if (group.ballot) ballot = add_ballot(builder, *group.ballot);
  return recording_format::CreateGroup(builder, group.waits, ready, group.owner.high, group.owner.low,
                                       group.locked, admitted, kicked, group.bots.value_or(-1),
                                       group.bot_skill.value_or(-1), group.places.value_or(-1), limits,
                                       ballot, group.next_ballot_at, callers, group.paused_until, queue);
}

GroupNote read_group(const recording_format::Group* stored) {
  if (stored == nullptr) return {};
  GroupNote group{.waits = stored->waits(),
                  .ready = read_people(*stored->ready()),
                  .owner = {stored->owner_high(), stored->owner_low()},
                  .locked = stored->locked(),
                  .admitted = read_people(*stored->admitted()),
                  .kicked_until = read_deadlines(*stored->kicked()),
                  .bots = stored_choice(stored->bots(), max_stored_count),
                  .bot_skill = stored_choice(stored->bot_skill(), 2),
                  .places = stored_choice(stored->places(), max_stored_count),
                  .next_ballot_at = stored_tick(stored->next_ballot_at()),
                  .next_call_at = read_deadlines(*stored->callers()),
                  .paused_until = stored_tick(stored->paused_until())};
  for (const recording_format::Limit* limit : *stored->limits())
    group.limits[limit->key()->str()] = limit->value();
  if (stored->queue() != nullptr) {
    for (const recording_format::Person* person : *stored->queue())
      group.queue.push_back({person->high(), person->low()});
  }
  if (stored->ballot() != nullptr) group.ballot = read_ballot(*stored->ballot());
  return group;
}

}  // namespace mastaba
