#include "client/overlay/overlay.hpp"

#include <gmock/gmock.h>
#include <imgui_internal.h>

#include <numeric>

#include "client/gui/imgui_mouse.hpp"
#include "client/overlay/inspection.hpp"
#include "client/overlay/panels.hpp"
#include "tests/client/lobby/loopback_server.hpp"
#include "tests/support/seed.hpp"

namespace mastaba::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(NetHistory, TurnsTotalsIntoRatesAndStartsAnewWithASession) {
  NetHistory history;
  for (std::uint64_t frame = 1; frame <= 4000; ++frame) {
    history.record(
        frame * 10ms,
        {.snapshots = 3 * frame, .lost_snapshots = frame, .corrections = frame, .round_trip = 80ms},
        {.sent_bytes = 20 * frame, .received_bytes = 50 * frame});
  }
  ASSERT_EQ(history.samples().size(), NetHistory::max_samples);
  const auto [round_trip, loss, down, up, corrections] = history.samples().back();
  EXPECT_EQ((std::array{round_trip, loss, down, up, corrections}), (std::array<float, 5>{80, 25, 5, 2, 100}));
  history.record(41s, {.snapshots = 1}, {});
  EXPECT_TRUE(history.samples().empty());
  history.record(42s, {.snapshots = 1}, {});
  EXPECT_EQ(history.samples().at(0).loss_percent, 100);
}

template <class T>
std::vector<FieldText> text_of(const T& value) {
  return record_text(description_of<T>(), reinterpret_cast<const std::byte*>(&value));
}

TEST(Inspection, WordsEachKindOfField) {
  EXPECT_THAT(text_of(Position{{3, Fixed(-1) / 2}, {4, 2}}),
              ElementsAre(FieldText{"local", "3, -0.5"}, FieldText{"parent", "4.2"}));
  EXPECT_EQ(text_of(Position{})[1].value, "none");
  EXPECT_EQ(text_of(Progress{.outcome = Outcome::Lost})[1].value, "lost");
  EXPECT_EQ(text_of(PlayerId{.high = ~0ULL})[0].value, "18446744073709551615");
  EXPECT_THAT(text_of(Player{PlayerName::of("Zoë\n%s")}),
              ElementsAre(FieldText{"name", R"("Zoë\n%s")"}, FieldText{"server_bot", "no"},
                          FieldText{"connected", "yes"}));
  Parts parts;
  EXPECT_THAT(text_of(parts), ElementsAre(FieldText{"entities", "empty"}));
  parts.entities.push({5, 1});
  parts.entities.push({6, 1});
  EXPECT_EQ(text_of(parts)[0].value, "5.1, 6.1");
}

// The overlay in ImGui without a window, on a real session over loopback.
class OverlayInPlay : public testing::Test {
 protected:
  OverlayInPlay() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    imgui_mouse::prepare();
    io.IniFilename = nullptr;
    io.DisplaySize = {1280, 800};  // twice the view, with a bar above and below
    io.Fonts->Build();
    run(ticks_per_second);
    overlay.toggle();
    run(3);
  }
  ~OverlayInPlay() override { ImGui::DestroyContext(); }

  void run(int count) {
    for (int step = 0; step < count; ++step) {
      ++ticks;
      const Time now = time_of_tick(ticks);
      host.server.tick(now);
      session.update(now, [&] { return Payload::of(input); });
      overlay.record(now, session, *transport);
      if (session.has_world()) {
        drawn = &session.drawn_world(now);
        corner = FinePoint::of(drawn->position(session.self())) - FinePoint{320, 180};
        overlay.note_picture(*drawn, corner);
      }
      frame();
    }
  }
  void frame() {
    ImGui::NewFrame();
    overlay.show(session);
    ImGui::Render();
  }
  void click(ImVec2 place) {
    imgui_mouse::move(place);
    for (const bool down : {false, true, false, false}) {
      imgui_mouse::set_button(down);
      frame();
    }
  }
  // Moves the mouse down the panel, at this share of its width, until it is over the widget.
  void click(const char* panel, ImGuiID widget, float across) {
    const ImRect area = ImGui::FindWindowByName(panel)->Rect();
    for (ImVec2 at{area.Min.x + across * area.GetWidth(), area.Min.y}; at.y < area.Max.y; at.y += 8) {
      imgui_mouse::move(at);
      frame();
      if (GImGui->HoveredId == widget) {
        click(at);
        return;
      }
    }
    FAIL() << "no such widget";
  }
  void click(const char* label, float across) {
    click("Network", ImGui::FindWindowByName("Network")->GetID(label), across);
  }

  ImVec2 in_window(Vec2 place) const {
    const FinePoint in_view = FinePoint::of(place) - corner;
    return {static_cast<float>(std::round(2 * in_view.x)),
            static_cast<float>(std::round(40 + 2 * in_view.y))};
  }
  bool is_marked(const Box& box) const {
    return std::ranges::all_of(std::array{in_window(box.min), in_window(box.max)}, [](ImVec2 at) {
      return std::ranges::any_of(ImGui::GetBackgroundDrawList()->VtxBuffer, [&](const ImDrawVert& vertex) {
        return vertex.pos.x == at.x && vertex.pos.y == at.y;
      });
    });
  }

  LoopbackServer host;
  Room& room = host.add_room("main");
  std::shared_ptr<LinkConditions> link = std::make_shared<LinkConditions>();
  std::unique_ptr<Transport> transport = make_adjustable_enet_client(link, seed());
  ClientSession session{tomb::game(), *transport, host.port.address, {.name = "Ada##%s"}};
  Overlay overlay{link};
  tomb::Input input;
  const WorldState* drawn = nullptr;
  FinePoint corner;
  std::int64_t ticks = 0;
};

TEST_F(OverlayInPlay, TheSlidersDelayAndDropRealDatagramsUntilCleared) {
  const SessionStats& stats = session.stats();
  EXPECT_LT(stats.round_trip, 40ms);
  click("Lag", 0.4F);
  ASSERT_GT(link->delay, 100ms);
  run(5 * ticks_per_second);
  EXPECT_LT(std::chrono::abs(stats.round_trip - 2 * link->delay), 50ms);
  EXPECT_EQ(stats.lost_snapshots, 0U);

  click("Loss", 0.25F);
  ASSERT_GT(link->loss, 0.15);
  const std::uint64_t before = stats.snapshots;
  run(10 * ticks_per_second);
  const auto lost = static_cast<double>(stats.lost_snapshots);
  EXPECT_NEAR(lost / (lost + static_cast<double>(stats.snapshots - before)), link->loss, 0.12);

  overlay.toggle();
  run(2);
  EXPECT_TRUE(ImGui::FindWindowByName("Simulated")->Active);
  overlay.toggle();
  run(2);
  click("Clear", 0.1F);
  run(5 * ticks_per_second);
  EXPECT_LT(stats.round_trip, 40ms);
}

TEST_F(OverlayInPlay, MarksTheHeroWhereItIsDrawnAndWhereTheServerHasIt) {
  link->delay = 100ms;
  run(2 * ticks_per_second);
  input.jump_held = input.jump_pressed = true;
  run(8);
  const Box predicted = drawn->box(session.self());
  const Box confirmed = session.received_world().box(session.self());
  ASSERT_GT(confirmed.min.y - predicted.min.y, 4);
  EXPECT_TRUE(is_marked(predicted));
  EXPECT_TRUE(is_marked(confirmed));
  click("Hit boxes", 0.2F);
  EXPECT_FALSE(is_marked(predicted));
  click("Server's positions", 0.2F);
  EXPECT_FALSE(is_marked(confirmed));
}

TEST_F(OverlayInPlay, AWhipHasAHitBoxOnlyWhileItStrikes) {
  const EntityId whip = session.world().get<Parts>(session.self()).entities.items[0];
  input.whip_pressed = true;
  run(2);
  input = {};
  int striking_ticks = 0;
  for (int tick = 0; tick < ticks_per_second; ++tick) {
    run(1);
    if (has_hit_box(*drawn, whip) && is_marked(drawn->box(whip))) ++striking_ticks;
  }
  EXPECT_GT(striking_ticks, 0);
  EXPECT_FALSE(is_marked(drawn->box(whip)));
}

TEST_F(OverlayInPlay, AClickPicksWhatIsUnderItAndAClickOnNothingLetsGo) {
  const Box hero = drawn->box(session.self());
  click(in_window(hero.centre()));
  imgui_mouse::move({640, 100});
  frame();
  EXPECT_TRUE(is_marked(hero.grown({2, 2})));
  click({640, 100});
  EXPECT_FALSE(is_marked(hero.grown({2, 2})));
}

TEST_F(OverlayInPlay, APanelFadesWhileTheHeroIsBehindItAndTheMouseIsNot) {
  const auto opacity = [] {
    return ImGui::FindWindowByName("Network")->DrawList->VtxBuffer[0].col >> IM_COL32_A_SHIFT;
  };
  EXPECT_GT(opacity(), 200U);
  overlay.note_picture(*drawn, corner + FinePoint{270, 100});
  click({640, 100});
  EXPECT_LT(opacity(), 100U);
  click({100, 100});
  EXPECT_GT(opacity(), 200U);
}

TEST_F(OverlayInPlay, NothingIsMarkedOnTheBarsAroundTheView) {
  overlay.note_picture(*drawn, corner + FinePoint{0, 170});  // the view's top edge cuts the hero
  frame();
  const auto& marks = ImGui::GetBackgroundDrawList()->VtxBuffer;
  ASSERT_FALSE(marks.empty());
  EXPECT_EQ(std::ranges::min(marks, {}, [](const ImDrawVert& vertex) { return vertex.pos.y; }).pos.y, 40);
}

TEST(Inspection, ASpectatorPredictsWhatEveryClientDoesButNoHero) {
  Harness harness(endless_room(tomb_level("crypt")));
  const Client& player = harness.join();
  const Client& watcher = harness.join({.spectate = true});
  const Client& unpredicting = harness.join({.name = "Ben", .predict = false});
  ASSERT_TRUE(harness.all_play());
  harness.run(30);
  EXPECT_TRUE(player->predicts(player->self()));
  EXPECT_FALSE(unpredicting->predicts(unpredicting->self()));
  const WorldState& seen = watcher->world();
  int predicted = 0;
  seen.each<Behaviour>([&](EntityId entity, const Behaviour& /*behaviour*/) {
    predicted += watcher->predicts(entity) ? 1 : 0;
    EXPECT_EQ(watcher->predicts(entity), archetype_of(seen, entity).predicted);
  });
  EXPECT_GT(predicted, 0);
}

// What the panel writes, with every component opened.
template <class Show>
std::string logged(Show show) {
  ImGui::NewFrame();
  ImGui::SetNextWindowSize({600, 600});
  ImGui::Begin("Log");
  ImGui::LogToBuffer(9);
  show();
  std::string text = GImGui->LogBuffer.c_str();
  ImGui::End();
  ImGui::Render();
  return text;
}

TEST_F(OverlayInPlay, TheInspectorShowsStateComponentsAndChannels) {
  input.stick_y = tomb::Input::full_tilt;
  run(30);
  const std::string hero = logged([&] { show_entity(session, session.self()); });
  for (const char* part : {"Ducking for ", "Predicted", "on the server", "stick_y", "\"Ada##%s\""})
    EXPECT_THAT(hero, HasSubstr(part));
  EXPECT_THAT(logged([&] { show_own_channels(session); }), testing::ContainsRegex("stick[ |]+0, 1"));
  EXPECT_THAT(logged([&] { show_entity(session, world_entity); }), HasSubstr("endless"));
  EXPECT_THAT(logged([&] { show_entity(session, {900, 1}); }), HasSubstr("gone"));
}

TEST_F(OverlayInPlay, BytesAreCountedOnlyWhileItIsOpen) {
  EXPECT_FALSE(session.stats().snapshot_costs.expired());
  overlay.toggle();
  run(1);
  EXPECT_TRUE(session.stats().snapshot_costs.expired());
}

TEST_F(OverlayInPlay, TheByteRatesComeLargestFirstAndAddUpToWhatTheServerSent) {
  RoomOptions options = endless_room(tomb_level("crypt"));
  options.bots.count = 3;
  Harness harness(std::move(options));
  Client& client = harness.join();
  harness.let_play(client, BrainKind::Play);
  ASSERT_TRUE(harness.all_play());
  harness.run(5 * ticks_per_second);

  ByteRates rates;
  rates.record(0s, *client.session);
  EXPECT_THAT(logged([&] { show_byte_rates(rates); }), HasSubstr("Counting"));
  const std::uint64_t bytes_before = harness.server->stats().snapshot_bytes;
  harness.run(2 * ticks_per_second);
  rates.record(2s, *client.session);

  std::vector<double> totals;
  for (const ByteRates::Group& group : rates.groups()) {
    totals.push_back(group.total.bytes_per_s);
    EXPECT_TRUE(std::ranges::is_sorted(group.components, std::greater{}, &ByteRates::Rate::bytes_per_s));
  }
  EXPECT_TRUE(std::ranges::is_sorted(totals, std::greater{}));
  EXPECT_EQ(2 * std::accumulate(totals.begin(), totals.end(), 0.0),
            harness.server->stats().snapshot_bytes - bytes_before);
  const std::string text = logged([&] { show_byte_rates(rates); });
  for (const char* part : {"hero", "position", "Headers and events"}) EXPECT_THAT(text, HasSubstr(part));
}

}  // namespace
}  // namespace mastaba::test
