#include "server/host/group/ballots.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace mastaba {
namespace {

// How many more must say yes, or nothing if too few are left.
std::optional<int> missing_yeses(const Ballot& ballot) {
  struct Count {
    int all = 0;
    int yes = 0;
    int open = 0;
  };
  std::map<int, Count> by_network;
  for (const auto& [account, voter] : ballot.voters) {
    Count& count = by_network[voter.network];
    ++count.all;
    count.yes += voter.answer == Ballot::Answer::Yes ? 1 : 0;
    count.open += voter.answer == Ballot::Answer::None ? 1 : 0;
  }
  std::vector<int> missing;  // in each network that can still agree
  for (const auto& [network, count] : by_network) {
    const int lacks = std::max(count.all / 2 + 1 - count.yes, 0);
    if (lacks <= count.open) missing.push_back(lacks);
  }
  const auto majority = static_cast<std::ptrdiff_t>(by_network.size() / 2 + 1);
  if (std::ssize(missing) < majority) return std::nullopt;
  std::ranges::sort(missing);
  return std::accumulate(missing.begin(), missing.begin() + majority, 0);
}

}  // namespace

Tally tally_of(const Ballot& ballot) {
  const std::optional<int> missing = missing_yeses(ballot);
  Tally tally{.has_passed = missing == 0, .can_pass = missing.has_value()};
  for (const auto& [account, voter] : ballot.voters) {
    tally.yes += voter.answer == Ballot::Answer::Yes ? 1 : 0;
    tally.no += voter.answer == Ballot::Answer::No ? 1 : 0;
  }
  tally.needed = tally.yes + missing.value_or(1);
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
