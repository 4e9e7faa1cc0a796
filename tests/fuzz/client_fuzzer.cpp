// What a server can say to a session, which then predicts and makes its world to draw.

#include "codec/game_description.hpp"
#include "net/protocol/group_messages.hpp"
#include "net/secure/secure_transport.hpp"
#include "sim/input_error.hpp"
#include "tests/fuzz/forged_snapshot.hpp"
#include "tests/fuzz/fuzz_server.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/fuzz/packing.hpp"
#include "tests/fuzz/scripted_wire.hpp"
#include "tests/support/worlds.hpp"
#include "tomb/rules/commands/commands.hpp"
#include "tomb/rules/tomb.hpp"

namespace mastaba::fuzz::server_messages {
namespace {

enum class Action : std::uint8_t {
  Message,
  MessageAndFrame,
  Description,  // before compression, for the next Welcome
  Level,        // the same
  Welcome,      // with that description and that level's hash, and then the level
  ForgedSnapshot,
  Wait,
  HangUp,
  Count,
};

struct Offer {
  std::vector<std::byte> description;
  std::vector<std::byte> level;
  LevelHash hash;
};

const Offer& honest_offer() {
  const Stage& stage = *small_stage();
  static const Offer offer{encode_description(GameDescription::of(stage.game(), stage.tuning())),
                           encode_level(stage.level()), LevelHash::of(stage.level())};
  return offer;
}

// Skips the encryption, which the wire fuzzer covers.
class PlainClient final : public SecureClient {
 public:
  explicit PlainClient(ScriptedWire& wire) : SecureClient(wire, {}) {}

  PeerId connect(const Address& server) override { return inner().connect(server); }
  std::optional<TransportEvent> poll() override { return inner().poll(); }
};

// Shared among runs, because most of them have the same description and reading it is slow.
std::shared_ptr<StageCache> shared_stages() {
  static const auto stages = std::make_shared<StageCache>(tomb::game());
  return stages;
}

class ClientRun {
 public:
  explicit ClientRun(const Script& script) {
    frame();
    frame();
    for (const Step& step : script) take(step);
  }

  void take(const Step& step) {
    const auto action = static_cast<Action>(step.action % static_cast<int>(Action::Count));
    switch (action) {
      case Action::Description:
        offer_.description = compressed(step.bytes);
        return;
      case Action::Level:
        offer_level(step.bytes);
        return;
      case Action::Welcome:
        welcome();
        break;
      case Action::ForgedSnapshot:
        ++forged_;
        wire_.deliver(forged_snapshot(writer_, forged_, step.bytes));
        break;
      case Action::Wait:
        now_ += 10 * tick_time;
        break;
      case Action::HangUp:
        wire_.hang_up();
        now_ += std::chrono::seconds{1};
        frame();
        break;
      default:
        wire_.deliver(step.bytes);
    }
    if (action != Action::Message) frame();
  }

  void frame() {
    now_ += 2 * tick_time;
    session_.update(now_, [&] { return busy_input(static_cast<Tick>(session_.stats().ticks) + 1); });
    require(session_.status().state != SessionState::Failed || !session_.status().message.empty(),
            "the session failed without saying why");
    session_.send(tomb::game().command(tomb::VotePause{}));
    std::vector<WorldEvent> events;
    session_.take_events(events);
    for (const WorldEvent& event : events)
      require(tomb::game().events().types.at(event.type).valid(event.payload.bytes.data()),
              "an event is out of its range");
    if (!session_.has_world()) return;
    const WorldState& drawn = session_.drawn_world(now_);
    drawn.each<>([&](EntityId entity) {
      drawn.box(entity);
      require(!state_of(drawn, entity).name.empty() && !archetype_of(drawn, entity).name.empty(),
              "a name is empty");
      session_.drawn_play_ticks(entity);
    });
  }

  const ClientSession& session() const { return session_; }

 private:
  void offer_level(Bytes plain) {
    offer_.level = compressed(plain);
    try {
      offer_.hash = LevelHash::of(decode_level(offer_.level));
    } catch (const InputError&) {
      offer_.hash = {};
    }
  }

  void welcome() {
    auto& builder = writer_.builder();
    const auto name = builder.CreateString("small");
    const auto hash = add_bytes(builder, std::as_bytes(std::span(offer_.hash.bytes)));
    const auto description = add_bytes(builder, offer_.description);
    wire_.deliver(writer_.finish(wire::Type::Welcome,
                                 wire::CreateWelcome(builder, 1, 0, false, name, hash, description)));
    wire_.deliver(writer_.finish(wire::Type::LevelData,
                                 wire::CreateLevelData(builder, add_bytes(builder, offer_.level))));
  }

  Offer offer_ = honest_offer();
  MessageWriter writer_;
  ScriptedWire wire_;
  PlainClient transport_{wire_};
  ClientSession session_{tomb::game(), transport_, {}, {.stages = shared_stages()}};
  Time now_{};
  int forged_ = 0;
};

void play(const Script& script) {
  ClientRun run(script);
  run.frame();
  require(test::invalid_component(run.session().received_world()).empty(), "a component is out of its range");
}

void require_plays(const Script& script) {
  ClientRun run(script);
  require(run.session().status().state == SessionState::Playing && run.session().stats().decode_errors == 0,
          "a seed does not get the session to play");
}

void record(std::string_view mode, std::vector<Script>& scripts) {
  const Step welcome = step_of(Action::Welcome);
  Script whole;
  Script after_joining{welcome};
  for (const CapturedMessage& heard : capture_session(mode, FuzzServer::with_password())) {
    if (heard.from_client) continue;
    const wire::Type type = type_of(heard.message);
    const Step& step = whole.emplace_back(step_of(Action::MessageAndFrame, heard.message));
    if (type == wire::Type::Part || type == wire::Type::Welcome || type == wire::Type::LevelData) continue;
    after_joining.push_back(step);
    if (type != wire::Type::Snapshot) scripts.push_back({welcome, step});
    if (after_joining.size() == 5) scripts.push_back(after_joining);
  }
  for (const Script& script : {whole, after_joining}) {
    require_plays(script);
    scripts.push_back(script);
  }
}

std::vector<Script> seeds() {
  std::vector<Script> scripts;
  record("arena", scripts);
  record("raid", scripts);

  const Step welcome = step_of(Action::Welcome);
  const Step wait = step_of(Action::Wait);
  const Step honest = step_of(Action::ForgedSnapshot);
  Random random{1};
  for (int i = 0; i < 16; ++i) {
    const std::array<std::uint64_t, 2> forgeries{random.next(), random.next()};
    scripts.push_back({welcome, step_of(Action::ForgedSnapshot, std::as_bytes(std::span(forgeries))), wait});
  }
  for (const Step& first :
       {step_of(Action::Description, decompressed(honest_offer().description)),
        step_of(Action::Level, decompressed(honest_offer().level)), step_of(Action::HangUp)}) {
    require_plays(scripts.emplace_back(Script{first, welcome, honest, wait, honest}));
  }

  MessageWriter writer;
  auto& builder = writer.builder();
  const auto add = [&](Bytes message) { scripts.push_back({step_of(Action::Message, message)}); };
  const Standing standing{.rank = 1, .name = "Ada"};
  const auto standings = builder.CreateVector(std::vector{writer.add(standing)});
  add(writer.finish(wire::Type::Leaders, wire::CreateLeaders(builder, 1, standings)));
  add(writer.finish(wire::Type::OwnStanding, wire::CreateOwnStanding(builder, writer.add(standing))));
  add(writer.notice("Ada has joined."));
  add(write_roster(writer, {{.tag = 1, .name = "Ada"}, {.tag = 3, .name = "Eve", .spectator = true}}));
  add(write_room_status(
      writer,
      {.vote = RoomStatus::Vote{"Kick Ada?"}, .choices = {{"map", "Map", {"crypt"}}}, .maps = {"crypt"}}));
  scripts.push_back({welcome, step_of(Action::Message, writer.farewell(wire::Reason::NowWatching, "idle"))});
  const ServerPlace other{Address::ipv4({192, 0, 2, 7}, 27600), "http://192.0.2.7:27600/"};
  scripts.push_back({welcome, step_of(Action::Message, writer.fleet_servers("main", std::array{other})),
                     step_of(Action::HangUp)});
  add(writer.farewell(wire::Reason::Elsewhere, "moved", other));
  add(writer.finish(wire::Type::Screening, wire::CreateScreening(builder)));
  const auto rows =
      builder.CreateVector(std::vector{wire::CreateRankingRow(builder, 1, builder.CreateString("Ada"))});
  const auto title = builder.CreateString("Wins");
  add(writer.finish(wire::Type::Ranking, wire::CreateRanking(builder, 0, 1, title, title, false, 1, rows)));
  scripts.push_back(
      {welcome, step_of(Action::Message, writer.farewell(wire::Reason::ShuttingDown, "goodbye"))});
  return scripts;
}

const Fuzzer fuzzer("client", seeds, play);

}  // namespace
}  // namespace mastaba::fuzz::server_messages
