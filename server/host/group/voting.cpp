#include "server/host/group/voting.hpp"

#include <fmt/core.h>

#include "server/host/group/ballots.hpp"
#include "server/host/group/places.hpp"

namespace mastaba {
namespace {

// The players who are neither idle nor programs, also those who are about to come back. Whom a kick is about
// always counts, and against it.
std::map<PlayerId, Ballot::Voter> electorate(const GroupContext& context, const PeerConnection& caller,
                                             const Member& target) {
  std::map<PlayerId, Ballot::Voter> voters;
  std::map<std::string, std::uint16_t> networks;
  const auto add = [&](const Person& person, Ballot::Answer answer) {
    const std::string address = person.address ? person.address->ip_text() : "";
    const auto network =
        networks.try_emplace(address, static_cast<std::uint16_t>(networks.size())).first->second;
    voters.try_emplace(person.account, Ballot::Voter{network, answer});
  };
  add(caller.person, Ballot::Answer::Yes);
  if (target.person.account != PlayerId{}) add(target.person, Ballot::Answer::No);
  const HostedRoom& hosted = *caller.hosted;
  for (const auto& [id, seat] : hosted.room.all_seats()) {
    const auto peer = hosted.players.find(id);
    const PeerConnection* player =
        peer != hosted.players.end() ? &context.connections.at(peer->second) : nullptr;
    if (player != nullptr && (is_idle(*player) || !player->attendee.needs_lobby)) continue;
    // The players of a save have a say in what becomes of their match, but they may never come.
    if (seat.kept_by_save && target.person.account != PlayerId{}) continue;
    add({id, seat.person.account_or_id(), seat.person.address}, Ballot::Answer::None);
  }
  return voters;
}

void require_may_call(const PeerConnection& caller, Ballot::Question question) {
  const Room& room = caller.hosted->room;
  const GroupNote& group = room.group();
  if (!room.options().has_votes())
    throw InputError(room.options().is_owned() ? "This room has no votes: its owner decides."
                                               : "This room has no votes.");
  if (!caller.link->player()) throw InputError("Only players vote.");
  if (group.ballot) throw InputError("A vote is under way.");
  if (question == Ballot::Question::NextMap || question == Ballot::Question::Restart) {
    // Both may hold what people who are not here want to find again.
    if (room.world().get<Setup>(world_entity).endless) throw InputError("No vote ends an endless match.");
    const bool is_paused =
        room.world().get<Clock>(world_entity).paused && !room.world().get<Progress>(world_entity).over;
    if (is_paused) throw InputError("No vote ends a match that is paused.");
  }
  Tick allowed_at = group.next_ballot_at;
  const auto own = group.next_call_at.find(caller.person.account);
  if (own != group.next_call_at.end() && question != Ballot::Question::Resume)
    allowed_at = std::max(allowed_at, own->second);
  if (const Tick wait_ticks = allowed_at - room.world().tick(); wait_ticks > 0)
    throw InputError(fmt::format("You can call a vote in {} s.", (wait_ticks - 1) / ticks_per_second + 1));
}

void carry_out(const GroupContext& context, HostedRoom& hosted, const Ballot& ballot) {
  const Tick now = hosted.room.world().tick();
  switch (ballot.question) {
    case Ballot::Question::NextMap:
      hosted.next_level(context.log);
      break;
    case Ballot::Question::Restart:
      hosted.restart(Room::Start::AtOnce, context.log);
      break;
    case Ballot::Question::Pause:
      hosted.room.change_group([&](GroupNote& group) { group.paused_until = now + voted_pause_ticks; });
      break;
    case Ballot::Question::Resume:
      hosted.room.change_group([](GroupNote& group) { group.paused_until = 0; });
      break;
    case Ballot::Question::Kick:
      expel(hosted, context.connections, ballot.target, "the other players have voted to remove you");
      break;
  }
}

}  // namespace

void call_vote(const GroupContext& context, const PeerConnection& caller, Ballot::Question question,
               const Member& target) {
  require_may_call(caller, question);
  HostedRoom& hosted = *caller.hosted;
  const Tick now = hosted.room.world().tick();
  const Ballot ballot{question, target.person.account, target.name, now + ballot_ticks,
                      electorate(context, caller, target)};
  if (!tally_of(ballot).can_pass) throw InputError("Too few others are here for that vote to pass.");
  hosted.room.change_group([&](GroupNote& group) {
    std::erase_if(group.next_call_at, [&](const auto& call) { return call.second <= now; });
    group.next_call_at[caller.person.account] = now + ticks_between_calls;
    group.ballot = ballot;
  });
  context.connections.log_about(caller, fmt::format("calls the vote {:?}", question_of(ballot)));
  context.connections.notify_room(hosted,
                                  fmt::format("{} calls a vote: {}", caller.name(), question_of(ballot)));
}

void answer_vote(const PeerConnection& voter, Ballot::Answer answer) {
  Room& room = voter.hosted->room;
  const std::optional<Ballot>& ballot = room.group().ballot;
  if (!ballot) throw InputError("No vote is under way.");
  const auto own = ballot->voters.find(voter.person.account);
  if (own == ballot->voters.end()) throw InputError("Only those vote who were playing when it was called.");
  if (own->second.answer != Ballot::Answer::None) throw InputError("Your vote is counted already.");
  room.change_group(
      [&](GroupNote& group) { group.ballot.value().voters[voter.person.account].answer = answer; });
}

void settle_vote(const GroupContext& context, HostedRoom& hosted) {
  Room& room = hosted.room;
  const Tick now = room.world().tick();
  if (room.group().paused_until != 0 && room.group().paused_until <= now)
    room.change_group([](GroupNote& group) { group.paused_until = 0; });
  const std::optional<Ballot>& open = room.group().ballot;
  if (!open) return;
  const Tally tally = tally_of(*open);
  if (!tally.has_passed && tally.can_pass && now < open->ends_at) return;

  const Ballot ballot = *open;
  room.change_group([&](GroupNote& group) {
    group.ballot.reset();
    group.next_ballot_at = now + ticks_between_ballots;
  });
  const std::string outcome = fmt::format("{} {}, {} to {}.", question_of(ballot),
                                          tally.has_passed ? "Passed" : "Failed", tally.yes, tally.no);
  context.log(LogLevel::Info, fmt::format("room {:?} has voted: {:?}", hosted.name(), outcome));
  context.connections.notify_room(hosted, outcome);
  if (tally.has_passed) carry_out(context, hosted, ballot);
}

}  // namespace mastaba
