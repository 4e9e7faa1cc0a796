#include "server/host/group/group_reports.hpp"

#include "mastaba/tools/teams.hpp"
#include "net/protocol/group_messages.hpp"
#include "server/host/group/ballots.hpp"
#include "server/host/group/lobby_choices.hpp"
#include "server/host/group/members.hpp"

namespace mastaba {
namespace {

// What is the same for all of a room's clients, with all that an owner or a moderator gets.
RoomStatus common_status(const GroupContext& context, HostedRoom& hosted) {
  const RoomOptions& options = hosted.room.options();
  const GroupNote& group = hosted.room.group();
  RoomStatus status{.waits = group.waits,
                    .is_owned = options.is_owned(),
                    .is_locked = group.locked,
                    .has_votes = options.has_votes(),
                    .may_watch = options.spectator_places() > 0,
                    .paused_until = group.paused_until};
  if (group.ballot) {
    const Tally tally = tally_of(*group.ballot);
    status.vote = {question_of(*group.ballot), tally.yes, tally.no, tally.needed, group.ballot->ends_at};
  }
  if (group.waits) status.choices = lobby_choices(hosted, context.rooms.offered_in(hosted));
  return status;
}

RoomStatus status_for(const GroupContext& context, const PeerConnection& client, RoomStatus status) {
  const HostedRoom& hosted = *client.hosted;
  status.own_tag = client.attendee.tag;
  status.is_owner = is_owner(hosted, client.person);
  status.is_moderator = context.is_moderator(client.person);
  status.is_ready = status.waits && is_ready(client);
  status.queue_place = hosted.attendance.queue_place(client.peer);
  if (const std::optional<Ballot>& ballot = hosted.room.group().ballot; ballot && status.vote) {
    const auto own = ballot->voters.find(client.person.account);
    status.vote->may_answer = own != ballot->voters.end() && own->second.answer == Ballot::Answer::None;
  }
  if (status.is_moderator) status.maps = maps_for_moderators(hosted.room);
  if (status.is_owner) return status;
  for (RoomStatus::Choice& choice : status.choices) {
    choice.values = {choice.values[choice.chosen]};
    choice.chosen = 0;
  }
  return status;
}

std::vector<RosterEntry> roster_of(const GroupContext& context, const HostedRoom& hosted) {
  std::vector<RosterEntry> roster;
  std::size_t spectators = 0;
  for (Member& one : members_of(hosted, context.connections)) {
    if (one.is_spectator ? spectators == RosterEntry::max_spectators
                         : roster.size() == RosterEntry::max_players)
      continue;
    if (one.is_spectator) ++spectators;
    const PeerConnection* client = one.client;
    roster.push_back({.tag = client != nullptr ? client->attendee.tag : hosted.tag_of(one.person.id),
                      .voice = client != nullptr ? client->attendee.voice : hosted.tag_of(one.person.account),
                      .entity = one.entity,
                      .name = std::move(one.name),
                      .team = teams::of(hosted.room.world(), one.entity),
                      .ping_ms = client != nullptr ? client->link->round_trip_ms() : -1,
                      .queue_place = client != nullptr ? hosted.attendance.queue_place(client->peer) : 0,
                      .spectator = one.is_spectator,
                      .bot = one.is_bot,
                      .ready = one.is_bot || (client != nullptr && is_ready(*client)),
                      .owner = is_owner(hosted, one.person),
                      .moderator = context.is_moderator(one.person)});
  }
  return roster;
}

// Pings, teams and who is there change without notice, so it is also made anew twice a second.
const SharedMessage& roster_message(const GroupContext& context, HostedRoom& hosted, std::uint64_t revision,
                                    MessageWriter& writer) {
  Attendance& known = hosted.attendance;
  if (known.roster && known.roster_revision == revision &&
      context.now() - known.roster_made_at < ticks_per_second / 2)
    return known.roster;
  known.roster_revision = revision;
  known.roster_made_at = context.now();
  const Bytes fresh = write_roster(writer, roster_of(context, hosted));
  if (!known.roster || !std::ranges::equal(*known.roster, fresh)) known.roster = share_message(fresh);
  return known.roster;
}

}  // namespace

std::vector<std::string> maps_for_moderators(const Room& room) {
  std::vector<std::string> maps;
  const auto add = [&](std::string_view name) {
    if (!name.empty() && std::ranges::count(maps, name) == 0) maps.emplace_back(name);
  };
  for (const Round& round : room.options().rotation) add(round.stage->level().name);
  for (const EmbeddedFile& file : room.world().game().definition().maps) add(map_name(file));
  return maps;
}

void tell_group(const GroupContext& context, HostedRoom& hosted, MessageWriter& writer) {
  Attendance& attendance = hosted.attendance;
  const std::uint64_t revision = attendance.revision + hosted.room.revision();
  if (!attendance.has_untold && attendance.told_revision == revision) return;
  attendance.has_untold = false;
  attendance.told_revision = revision;
  const RoomStatus common = common_status(context, hosted);
  for (const auto& link : hosted.links) {
    PeerConnection& client = context.connections.of(*link);
    Attendee& told = client.attendee;
    // A welcome drops what was still to be sent.
    if (std::exchange(told.told_epoch, hosted.room.epoch()) != hosted.room.epoch()) {
      told.told_status = nullptr;
      told.told_roster = nullptr;
    }
    if (told.told_revision != revision) {
      const SharedMessage status =
          share_message(write_room_status(writer, status_for(context, client, common)));
      const bool is_told = (told.told_status && *told.told_status == *status) || link->send_when_idle(status);
      if (is_told) {
        told.told_status = status;
        told.told_revision = revision;
      }
    }
    if (told.wants_roster) {
      const SharedMessage& roster = roster_message(context, hosted, revision, writer);
      if (roster != told.told_roster && link->send_when_idle(roster)) told.told_roster = roster;
    }
    if (told.wants_roster || told.told_revision != revision) attendance.has_untold = true;
  }
}

}  // namespace mastaba
