#pragma once

#include <deque>

#include "mastaba/sim/random.hpp"
#include "server/test_match/linked_host.hpp"

namespace mastaba::test_match {

// Advances a test's match on either host, and turns whatever goes wrong into a TestError.
class MatchDriver {
 public:
  // Long enough for the server to give up the seat of a player whose link is cut.
  static constexpr Tick max_wait_ticks = 2 * Room::resume_ticks;
  static constexpr int max_bots = 1000;

  MatchDriver(const Game& of_game, BotSupport bots, const TestOptions& options);

  TestPlayer join(std::string_view name);
  void leave(Participant& player);
  std::vector<EntityId> add_bots(int count);
  void next_match(std::string_view map, std::string_view mode);
  void edit(const std::function<void(ServerContext)>& change);
  void tick();
  // `awaited` is the subject of the sentence "... did not happen".
  Tick run_until(const std::function<bool()>& done, Tick max_ticks, std::string_view awaited);
  void clear_events();
  std::unique_ptr<Brain> make_brain();

  // These refuse once the match has failed.
  Room& room();
  LinkedHost& linked_host();
  Participant& participant(TestPlayer player);
  // It also refuses one who has left.
  Participant& present_participant(TestPlayer player);
  EntityId entity_of(TestPlayer player);

  [[noreturn]] void refuse(std::string_view cause) const;
  // For work that checks what the test has given, and changes nothing if it throws.
  void refuse_if_thrown(const std::function<void()>& work) const;

  const Game& game;
  const std::uint64_t seed;
  EventLog events;

 private:
  void require_alive() const;
  void require_between_ticks() const;
  // For work that runs the game's code. If it throws, the world may be half changed, so the match ends.
  void fail_if_thrown(const std::function<void()>& work);

  BotSupport bots_;
  Skill skill_;
  Random brain_seeds_;
  std::deque<Participant> participants_;
  std::unique_ptr<MatchHost> host_;
  LinkedHost* linked_ = nullptr;  // the host, if it has a link
  Tick tick_ = 0;                 // that is running or has last run; the room may be gone when it is wanted
  bool is_in_game_code_ = false;
  std::optional<std::string> failure_;
};

}  // namespace mastaba::test_match
