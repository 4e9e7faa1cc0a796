#include "tests/support/duneball/four_bots.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include "level/load.hpp"
#include "net/session/snap_meter.hpp"
#include "platform/clock.hpp"
#include "sim/prediction/marks.hpp"

namespace mastaba::test {
namespace {

double in_px(Fixed value) { return static_cast<double>(value.raw()) / Fixed::raw_one; }

std::set<EntityId> bullets_of(EntityId player, const WorldState& world) {
  std::set<EntityId> found;
  world.each<Owner>([&](EntityId entity, const Owner& owner) {
    if (owner.player == player && entity != player) found.insert(entity);
  });
  return found;
}

// One bot, whose frames are compared with the server's world once that has caught up with them.
class WatchedBot {
 public:
  WatchedBot(Harness& harness, DuneballFigures& figures)
      : harness_(harness),
        figures_(figures),
        client_(harness.join({}, &duneball::game())),
        brain_(duneball::bots().make_brain({.seed = harness.seed * 4 + harness.clients.size()})) {}

  // Until then, the harness updates the client.
  void start() {
    client_.frame_ticks = 0;
    traffic_ = client_.transport->traffic();
  }

  void frame(Time now) {
    client_.transport->network_time = now;
    Time thinking{};
    const Time started = monotonic_now();
    client_->update(now, [&] {
      const Time thought = monotonic_now();
      const Payload input = think();
      thinking += monotonic_now() - thought;
      return input;
    });
    const WorldState& drawn = client_->drawn_world(now);
    figures_.frame_ms.push_back(
        std::chrono::duration<double, std::milli>(monotonic_now() - started - thinking).count());
    if (!client_.playing()) throw std::runtime_error("a bot has lost its server");
    snaps_.note_frame(drawn);
    follow_bullets(drawn);
    note_frame(drawn);
    for (; !frames_.empty() && frames_.front().tick <= harness_.world().tick(); frames_.pop_front())
      compare(frames_.front());
  }

  void finish() {
    const Traffic traffic = client_.transport->traffic();
    const auto per_second = [&](std::uint64_t bytes) {
      return static_cast<double>(bytes) / figures_.seconds;
    };
    figures_.most_up_bytes_per_s =
        std::max(figures_.most_up_bytes_per_s, per_second(traffic.sent_bytes - traffic_.sent_bytes));
    figures_.down_bytes_per_s += per_second(traffic.received_bytes - traffic_.received_bytes) / 4;
    figures_.matched_spawns += client_->stats().matched_spawns;
    figures_.rejected_spawns += client_->stats().rejected_spawns;
    figures_.snaps += snaps_.snaps();
  }

 private:
  struct Frame {
    Tick tick = 0;
    double fraction = 0;  // of the way from the tick before
    EntityId ball;
    Vec2 ball_at;
    std::set<EntityId> players;
    EntityId beamed;  // the enemy that a beam of this tick hit on the screen
  };

  Payload think() {
    const BotView view{client_->stage(), client_->world(), client_->self()};
    const Payload input = brain_->think(view);
    for (const WorldCommand& command : brain_->commands(view)) client_->send(command);
    return input;
  }

  void follow_bullets(const WorldState& drawn) {
    std::vector<SpawnOutcome> outcomes;
    client_->take_spawn_outcomes(outcomes);
    for (const SpawnOutcome& outcome : outcomes) {
      if (vanished_.contains(outcome.provisional) && outcome.entity) vanished_.insert(outcome.entity);
      if (last_drawn_.erase(outcome.provisional) > 0 && outcome.entity) last_drawn_.insert(outcome.entity);
    }
    const std::set<EntityId> predicted = bullets_of(client_->self(), client_->world());
    std::set<EntityId> shown = bullets_of(client_->self(), drawn);
    // A bullet under both its ids would show as two with one serial number.
    std::set<std::uint16_t> serials;
    for (const EntityId bullet : shown) serials.insert(drawn.get<SpawnMark>(bullet).serial);
    if (shown.size() > predicted.size() || shown.size() > serials.size()) ++figures_.doubles;
    if (!std::ranges::includes(shown, predicted)) ++figures_.gaps;
    for (const EntityId bullet : shown) figures_.gaps += static_cast<int>(vanished_.erase(bullet));
    std::ranges::set_difference(last_drawn_, shown, std::inserter(vanished_, vanished_.end()));
    last_drawn_ = std::move(shown);
  }

  // The first enemy on the line of the client's own beam, as the frame draws them.
  EntityId beam_target(const WorldState& drawn) const {
    const EntityId self = client_->self();
    const Vec2 from = drawn.box(self).centre();
    const Vec2 to = from + drawn.get<duneball::Arms>(self).aim * duneball::beam_reach_px;
    std::optional<rays::Hit> nearest = rays::cast(client_->stage()->terrain(), from, to);
    drawn.each<circles::Round>([&](EntityId entity, const circles::Round& round) {
      const Box box = drawn.box(entity);
      const auto hit = rays::cast(rays::Circle{box.centre(), box.size().x / 2}, from, to);
      if (entity == self || round.sensor || !hit || (nearest && nearest->distance_px < hit->distance_px))
        return;
      nearest = hit;
      nearest->entity = entity;
    });
    const bool is_enemy =
        nearest && drawn.has<Player>(nearest->entity) && !teams::allied(drawn, self, nearest->entity);
    return is_enemy ? nearest->entity : EntityId{};
  }

  void note_frame(const WorldState& drawn) {
    Frame frame{.tick = drawn.tick(),
                .fraction = client_->drawn_play_ticks(client_->self()) -
                            static_cast<double>(client_->world().now().count)};
    drawn.each<duneball::Ball>([&](EntityId ball, const duneball::Ball& /*any*/) {
      frame.ball = ball;
      frame.ball_at = drawn.position(ball);
    });
    drawn.each<Player>([&](EntityId player, const Player& /*any*/) { frame.players.insert(player); });
    std::vector<WorldEvent> events;
    client_->take_events(events);
    for (const WorldEvent& event : events) {
      if (event.subject == client_->self() &&
          event.payload.as<duneball::Effect>().deed == duneball::Deed::Beam)
        frame.beamed = beam_target(drawn);
    }
    frames_.push_back(std::move(frame));
  }

  void compare(const Frame& frame) {
    const WorldState& before = harness_.world_at(frame.tick - 1);
    const WorldState& world = harness_.world_at(frame.tick);
    if (before.alive(frame.ball) && world.alive(frame.ball)) {
      const Vec2 true_place = blend(before.position(frame.ball), world.position(frame.ball), frame.fraction);
      figures_.ball_errors_px.push_back(in_px(length(frame.ball_at - true_place)));
    }
    const EntityId self = client_->self();
    world.each<Player>([&](EntityId enemy, const Player& /*any*/) {
      if (teams::allied(world, self, enemy)) return;
      const bool is_withheld = !frame.players.contains(enemy);
      if (is_withheld) ++figures_.frames_with_enemy_withheld;
      // A kick-off moves everyone, which no client can foresee.
      const bool has_kicked_off = !world.alive(frame.ball);
      if (has_kicked_off ||
          !in_sight(client_->stage()->terrain(), world.box(self).centre(), world.box(enemy).centre()))
        return;
      ++figures_.frames_with_enemy_in_sight;
      if (is_withheld) ++figures_.frames_with_enemy_late;
    });
    if (!frame.beamed) return;
    ++figures_.beams_hit_on_screen;
    if (&state_of(world, frame.beamed) == &duneball::stunned &&
        world.get<Behaviour>(frame.beamed).since == world.now())
      ++figures_.beams_hit_on_both;
  }

  Harness& harness_;
  DuneballFigures& figures_;
  Client& client_;
  std::unique_ptr<Brain> brain_;
  Traffic traffic_;
  SnapMeter snaps_;
  std::set<EntityId> last_drawn_;
  std::set<EntityId> vanished_;
  std::deque<Frame> frames_;
};

}  // namespace

RoomOptions duneball_room() {
  const Game& game = duneball::game();
  return {.rotation = {round_on(load_level("dunes", game.definition().maps), {}, &game)}, .endless = true};
}

DuneballFigures play_four_bots(int seconds) {
  DuneballFigures figures{.seconds = static_cast<double>(seconds)};
  Harness harness(duneball_room(), duneball_link());
  std::deque<WatchedBot> bots;
  for (int i = 0; i < 4; ++i) bots.emplace_back(harness, figures);
  if (!harness.all_play()) throw std::runtime_error("the bots did not join");
  harness.run(ticks_per_second);
  for (WatchedBot& bot : bots) bot.start();
  Time now{};
  harness.tick_server = [&](Time at) {
    now = at;
    harness.server->tick(at);
  };
  for (int tick = 0; tick < seconds * ticks_per_second; ++tick) {
    harness.tick();
    harness.events.clear();
    for (WatchedBot& bot : bots) bot.frame(now);
  }
  for (WatchedBot& bot : bots) bot.finish();
  figures.goals = teams::score(harness.world(), 0) + teams::score(harness.world(), 1);
  std::ranges::sort(figures.ball_errors_px);
  std::ranges::sort(figures.frame_ms);
  return figures;
}

}  // namespace mastaba::test
