#include "server/storage/start_decision.hpp"

namespace mastaba {
namespace {

// The file may have been replaced since it was loaded: by this room, as --save does, or with another match.
bool descends_from(const StartFacts::Match& match, const StartFacts::Save& save) {
  if (match.loaded_name != save.name) return false;
  if (match.loaded_hash == 0 || save.hash == 0 || match.loaded_hash == save.hash) return true;
  return match.loaded_hash == save.loaded_hash && match.at > save.at;
}

}  // namespace

StartDecision decide_start(const StartFacts& facts) {
  using enum StartDecision::Action;
  const StartDecision::Action begin = facts.save ? Load : StartAnew;
  if (facts.fresh) return {begin, "--fresh is given"};
  if (!facts.last) return {begin, "it has no match to go on with"};

  const StartFacts::Match& last = *facts.last;
  if (last.crashes >= crashes_to_start_anew) return {begin, "its last match keeps crashing the server"};
  if (facts.save && !descends_from(last, *facts.save))
    return {Load, "its last match did not come from that save"};
  if (last.from_save && (facts.save || !facts.asks_otherwise)) return {GoOn, "it is the match of a save"};
  if (last.endless && !facts.endless) return {begin, "its last match was endless, and it is not"};
  if (!facts.asks_otherwise) return {GoOn, "its map, mode and endless are as they were"};
  if (!last.endless && facts.endless) return {begin, "it is now endless"};
  if (facts.save) return {GoOn, "it has played on from that save"};
  if (last.is_in_rotation) return {GoOn, "its match is in its rotation"};
  if (!facts.names_match && !last.endless) return {GoOn, "no map or mode is asked for"};
  return {StartAnew, "another map or mode is asked for"};
}

}  // namespace mastaba
