#include "server/host/group/ballots.hpp"

#include <algorithm>

namespace mastaba {
namespace {

bool is_carried(const Ballot& ballot, bool counts_silence_as_yes) {
  struct Count {
    int yes = 0;
    int all = 0;

    void add(bool agrees) {
      yes += agrees ? 1 : 0;
      ++all;
    }
    bool is_majority() const { return 2 * yes > all; }
  };
  Count accounts;
  std::map<int, Count> by_network;
  for (const auto& [account, voter] : ballot.voters) {
    const bool agrees = voter.answer == Ballot::Answer::Yes ||
                        (voter.answer == Ballot::Answer::None && counts_silence_as_yes);
    accounts.add(agrees);
    by_network[voter.network].add(agrees);
  }
  Count networks;
  for (const auto& [network, count] : by_network) networks.add(count.is_majority());
  return accounts.is_majority() && networks.is_majority();
}

}  // namespace

Tally tally_of(const Ballot& ballot) {
  Tally tally{.has_passed = is_carried(ballot, /*counts_silence_as_yes=*/false),
              .can_pass = is_carried(ballot, /*counts_silence_as_yes=*/true)};
  for (const auto& [account, voter] : ballot.voters) {
    tally.yes += voter.answer == Ballot::Answer::Yes ? 1 : 0;
    tally.no += voter.answer == Ballot::Answer::No ? 1 : 0;
  }
  tally.needed =
      std::max(static_cast<int>(ballot.voters.size()) / 2 + 1, tally.has_passed ? 0 : tally.yes + 1);
  return tally;
}

std::string question_of(const Ballot& ballot) {
  switch (ballot.question) {
    case Ballot::Question::NextMap:
      return "Go on to the next map?";
    case Ballot::Question::Restart:
      return "Restart the match?";
    case Ballot::Question::Pause:
      return "Pause for two minutes?";
    case Ballot::Question::Resume:
      return "End the pause?";
    case Ballot::Question::Kick:
      break;
  }
  return "Kick " + ballot.target_name + "?";
}

}  // namespace mastaba
