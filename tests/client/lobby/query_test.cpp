#include "net/protocol/query.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "tests/client/lobby/loopback_server.hpp"
#include "tests/support/property.hpp"

namespace mastaba::test {
namespace {

using Datagram = std::vector<std::byte>;

RoomListing arbitrary_listing() {
  const auto text = [] {
    return *rc::gen::container<std::string>(*rc::gen::inRange<std::size_t>(0, 65),
                                            rc::gen::inRange('a', 'z'));
  };
  const auto count = [] { return *rc::gen::arbitrary<std::uint16_t>(); };
  return {text(), text(), text(), text(), count(), count(), count(), *rc::gen::arbitrary<bool>()};
}

Datagram page_of(const std::vector<RoomListing>& rooms, std::size_t first = 0,
                 std::size_t max_bytes = long_query_bytes) {
  const RoomPage page{.nonce = 1,
                      .protocol_version = 1,
                      .game = std::string(64, 'g'),
                      .asks_password = true,
                      .total_rooms = static_cast<std::uint32_t>(rooms.size()),
                      .first_room = static_cast<std::uint32_t>(first),
                      .opens_rooms = true};
  return page.encode([&](std::size_t index) { return rooms.at(index); }, max_bytes);
}

TEST(Query, ReadsBackAndFillsADatagram) {
  check_property([] {
    const auto nonce = *rc::gen::arbitrary<std::uint32_t>();
    const auto first_room = *rc::gen::arbitrary<std::uint32_t>();
    const Datagram bytes = RoomQuery{nonce, first_room}.encode();
    RC_ASSERT(bytes.size() == max_datagram_bytes);
    RC_ASSERT(RoomQuery::decode(bytes).value() == (RoomQuery{nonce, first_room}));
    const std::size_t cut = *rc::gen::inRange<std::size_t>(0, bytes.size());
    RC_ASSERT(RoomQuery::decode(Bytes(bytes).first(cut)).has_value() == (cut == short_query_bytes));
    RC_ASSERT(!RoomPage::decode(bytes));
  });
}

TEST(Query, PagesGiveEveryRoomOnceAndNoneIsLongerThanAQuery) {
  check_property([] {
    std::vector<RoomListing> rooms(*rc::gen::inRange<std::size_t>(1, 30));
    std::ranges::generate(rooms, arbitrary_listing);
    const std::size_t query_bytes = *rc::gen::element(short_query_bytes, long_query_bytes);
    std::vector<RoomListing> read;
    while (read.size() < rooms.size()) {
      const Datagram bytes = page_of(rooms, read.size(), query_bytes);
      RC_ASSERT(bytes.size() <= query_bytes);
      const RoomPage page = RoomPage::decode(bytes).value();
      RC_ASSERT(!page.rooms.empty());
      read.insert(read.end(), page.rooms.begin(), page.rooms.end());
    }
    RC_ASSERT(read == rooms);
  });
}

TEST(Query, TheLargestRoomFitsAShortPage) {
  const auto text = [](char letter) { return std::string(RoomListing::max_text_bytes, letter); };
  const Datagram bytes =
      page_of({{text('a'), text('b'), text('c'), text('d'), 1, 2, 3, true}}, 0, short_query_bytes);
  EXPECT_LE(bytes.size(), short_query_bytes);
  EXPECT_EQ(RoomPage::decode(bytes).value().rooms.size(), 1U);
}

TEST(Query, MapPagesGiveEveryNameWholeAndNoneIsLongerThanAQuery) {
  check_property([] {
    const std::size_t query_bytes = *rc::gen::element(short_query_bytes, long_query_bytes);
    const std::size_t longest = *rc::gen::element(std::size_t{3}, MapPage::max_name_bytes);
    std::vector<std::string> names(64);
    for (std::string& name : names)
      name.resize(*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, longest + 1)), 'm');
    const std::vector<std::string_view> views(names.begin(), names.end());
    std::vector<std::string> read;
    while (read.size() < names.size()) {
      const Datagram bytes =
          MapPage::encode({1, static_cast<std::uint32_t>(read.size())}, views, query_bytes);
      RC_ASSERT(bytes.size() <= query_bytes);
      const MapPage page = MapPage::decode(bytes).value();
      RC_ASSERT(!page.names.empty());
      read.insert(read.end(), page.names.begin(), page.names.end());
    }
    RC_ASSERT(read == names);
  });
}

TEST(Query, ADamagedPageIsRefusedOrStaysWithinItsLimits) {
  check_property([] {
    Datagram bytes = page_of({arbitrary_listing(), arbitrary_listing()});
    for (int flips = *rc::gen::inRange(1, 5); flips > 0; --flips) {
      bytes[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bytes.size()))] =
          std::byte{*rc::gen::arbitrary<std::uint8_t>()};
    }
    for (const RoomListing& room : RoomPage::decode(bytes).value_or(RoomPage{}).rooms)
      RC_ASSERT(std::max(room.name.size(), room.map.size()) <= RoomListing::max_text_bytes);
  });
}

TEST(Query, AFullPageOfTheSmallestRoomsIsStillRead) {
  const RoomPage page = RoomPage::decode(page_of(std::vector<RoomListing>(500))).value();
  EXPECT_GT(page.rooms.size(), 20U);
}

TEST(Query, ALongTextIsCutBetweenLetters) {
  const RoomPage page = RoomPage::decode(page_of({{.map = std::string(63, 'm') + "é and more"}})).value();
  EXPECT_EQ(page.rooms.at(0).map, std::string(63, 'm'));
}

class QueryPort : public testing::Test {
 protected:
  std::vector<Datagram> answers_to(const Datagram& sent) {
    asker.send(host.port.address, sent);
    host.server.tick(time_of_tick(++ticks));
    std::vector<Datagram> answers;
    while (const auto answer = asker.receive()) answers.push_back(answer->bytes);
    return answers;
  }
  int answered(int queries, std::uint8_t from) {
    int count = 0;
    for (int sent = 0; sent < queries; ++sent)
      count += host.server.answer_query(Address::ipv4({127, 0, 1, from}, 9), query).empty() ? 0 : 1;
    return count;
  }

  LoopbackServer host{{.password = "sesame"}};
  UdpSocket asker{any_loopback_port};
  Datagram query = RoomQuery{77}.encode();
  std::int64_t ticks = 0;
};

TEST_F(QueryPort, TellsOfTheListedRoomsWithoutAConnection) {
  host.add_room("hidden", true);
  host.peaceful.max_players = 9;
  host.peaceful.bots.count = 2;
  host.add_room("hall");
  const RoomPage page = RoomPage::decode(answers_to(query).at(0)).value();
  EXPECT_EQ(page.nonce, 77U);
  EXPECT_EQ(page.game, "tomb");
  EXPECT_EQ(page.protocol_version, protocol_version);
  EXPECT_TRUE(page.asks_password);
  EXPECT_EQ(page.total_rooms, 1U);
  const RoomListing& hall = page.rooms.at(0);
  EXPECT_EQ(std::tie(hall.name, hall.map, hall.mode, hall.players, hall.places, hall.bots),
            std::make_tuple("hall", "arena", "arena", 0, 9, 2));
  EXPECT_EQ(host.server.connections(), 0U);
  EXPECT_TRUE(RoomPage::decode(answers_to(RoomQuery{1, 0xFFFFFFFF}.encode()).at(0)).value().rooms.empty());
}

TEST_F(QueryPort, AnswersNothingShortOrMalformedAndNoAnswer) {
  host.add_room("main");
  Datagram answer = answers_to(query).at(0);
  EXPECT_TRUE(answers_to(answer).empty());
  answer.resize(max_datagram_bytes);
  EXPECT_TRUE(answers_to(answer).empty());
  EXPECT_TRUE(answers_to({query.begin(), query.end() - 1}).empty());
  std::fill(query.begin() + 8, query.end(), std::byte{0xFF});
  EXPECT_TRUE(answers_to(query).empty());
  EXPECT_EQ(host.port.transport->traffic().dropped_datagrams, 4U);
}

TEST_F(QueryPort, TheTransportItselfSendsNothingLongerThanWhatCame) {
  std::size_t extra_bytes = 0;
  host.port.answer_queries(
      [&](const Address& /*from*/, Bytes asked) { return Datagram(asked.size() + extra_bytes); });
  query.resize(100);
  EXPECT_EQ(answers_to(query).size(), 1U);
  extra_bytes = 1;
  EXPECT_TRUE(answers_to(query).empty());
}

TEST_F(QueryPort, IsRateLimitedForEachAddressAndInAll) {
  host.add_room("main");
  EXPECT_EQ(answered(500, 1), 60);
  query = MapQuery{77}.encode();
  EXPECT_EQ(answered(1, 1), 0) << "both kinds share the limit";
  EXPECT_EQ(answered(1, 2), 1) << "one address used up the share of all";
  int in_all = 61;
  for (std::uint8_t from = 3; from < 20; ++from) in_all += answered(20, from);
  EXPECT_EQ(in_all, 120);

  int to_one = 0;
  while (ticks < ticks_per_second) {
    host.server.tick(time_of_tick(++ticks));
    to_one += answered(5, 1);
  }
  EXPECT_EQ(to_one, 30);
}

}  // namespace
}  // namespace mastaba::test
