#pragma once

#include "server/host/group/group_context.hpp"
#include "server/host/group/members.hpp"

// Votes in a room. The first two throw InputError with words for the client.

namespace mastaba {

// `target` is for a kick.
void call_vote(const GroupContext& context, const PeerConnection& caller, Ballot::Question question,
               const Member& target = {});
void answer_vote(const PeerConnection& voter, Ballot::Answer answer);
// Ends a vote that is decided or out of time, and does what it has decided. Also ends a voted pause in time.
void settle_vote(const GroupContext& context, HostedRoom& hosted);

}  // namespace mastaba
